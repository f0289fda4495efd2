"""What Buzz Desktop needs from others to offer an agent's name: its owner's record, and a role.

The owner's record (kind 30177) displaces the agent's own directory entry, even if it is malformed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..common import clock
from .channels import Channel
from .directory import fields_of
from .events import Draft, Event, Kind, compact
from .link import Link

BOT_ROLE = "bot"

Flaw = Literal["missing", "malformed", "people", "name"]


@dataclass(frozen=True)
class Listing:
    """What the record should say."""

    agent: str
    name: str
    parallelism: int
    allowed: frozenset[str] | None
    """None allows anyone."""


async def find(link: Link, owner: str, agent: str) -> Event | None:
    kind = Kind.OWNED_AGENT_RECORD
    records = await link.query({"kinds": [kind], "authors": [owner], "#d": [agent]})
    wanted = (kind, owner, agent)
    return next((r for r in reversed(records) if (r.kind, r.pubkey, r.value("d")) == wanted), None)


def flaw_of(record: Event | None, listing: Listing) -> Flaw | None:
    if record is None:
        return "missing"
    match {"respond_to_allowlist": [], **fields_of(record)}:
        case {
            "name": str(name),
            "parallelism": int(parallelism),
            "respond_to": "anyone" | "allowlist" | "owner-only" as mode,
            "respond_to_allowlist": list(keys),
        } if parallelism >= 0 and all(isinstance(key, str) for key in keys):
            offered = {"allowlist": {key.lower() for key in keys}, "owner-only": {record.pubkey}}
            if offered.get(mode) != listing.allowed:
                return "people"
            return None if name == listing.name else "name"
    return "malformed"


async def publish(link: Link, listing: Listing) -> None:
    """Sign as the link's key, and keep the other fields: Desktop may have written them."""
    old = await find(link, link.identity.key.pubkey, listing.agent)
    if flaw_of(old, listing) is None:
        return
    fields = fields_of(old) | {
        "name": listing.name,
        "parallelism": listing.parallelism,
        "respond_to": "anyone" if listing.allowed is None else "allowlist",
        "respond_to_allowlist": sorted(listing.allowed or ()),
    }
    draft = Draft(Kind.OWNED_AGENT_RECORD, (("d", listing.agent),), compact(fields))
    # Of two records in one second, relays keep the lower id, which may be the old one.
    at = max(clock.now(), old.created_at + 1 if old else 0)
    await link.publish(draft.sign(link.identity.key, at))


async def other_roles(link: Link, agent: str, channels: Iterable[Channel]) -> dict[Channel, str]:
    """Return the agent's role in each of these channels where it is a member but no `bot`."""
    by_id = {channel.id: channel for channel in channels if not channel.direct}
    query = {"kinds": [Kind.MEMBERS], "#p": [agent], "limit": link.dialect.page_size}
    roles = {
        channel: tag[3] if len(tag) > 3 else "member"
        for members in await link.query(query)
        if link.dialect.relay_key in (None, members.pubkey)
        and (channel := by_id.get(members.value("d") or ""))
        for tag in members.tags_named("p")
        if tag[1] == agent
    }
    return {channel: role for channel, role in roles.items() if role != BOT_ROLE}


async def make_bot(link: Link, agent: str, channel: Channel) -> None:
    """The relay refuses unless the link's key is an owner or admin of the channel."""
    tags = (("h", channel.id), ("p", agent), ("role", BOT_ROLE))
    await link.publish(Draft(Kind.PUT_USER, tags).sign(link.identity.key))
