"""Finds the channels that a key belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..common.text import one_line
from .errors import Refused
from .events import Event, Filter, Kind
from .link import Link

_IDS_PER_QUERY = 100


@dataclass(frozen=True)
class Channel:
    id: str
    name: str
    direct: bool = False
    members: frozenset[str] | None = None
    """None where the relay does not say."""


async def discover(
    link: Link, named: Mapping[str, str], known: Iterable[Channel] = ()
) -> dict[str, Channel]:
    """Return, by id, the channels that list us and those that the roster names.

    A failed query can look like an empty one, so a `known` channel stays until the relay shows that
    we have left it.
    """
    if link.dialect.name == "bare" and named:
        # Such a relay takes a channel's records from anyone, so only the roster can be believed.
        return {channel: Channel(channel, name) for name, channel in named.items()}
    me = link.identity.key.pubkey
    before = {channel.id: channel for channel in known}
    lists = _by_channel(link, await _ask(link, {"kinds": [Kind.MEMBERS], "#p": [me]}))
    lists |= await records_of(link, Kind.MEMBERS, before.keys() - lists.keys())
    member = dict.fromkeys(before, True)
    member |= {channel: me in members.values("p") for channel, members in lists.items()}
    if link.dialect.name == "nip29":
        member |= await _latest_changes(link, me)
    names = {channel: name for name, channel in named.items()}
    ids = sorted({channel for channel, belongs in member.items() if belongs} | names.keys())
    metadata = await records_of(link, Kind.CHANNEL, ids)

    channels = {}
    for channel in ids:
        about, members = metadata.get(channel), lists.get(channel)
        if about is None and channel in before:
            channels[channel] = before[channel]
        elif about is None and link.dialect.name == "buzz" and channel not in names:
            continue  # it may be a DM, whose messages we would misjudge
        elif not (about and about.value("archived") == "true"):
            channels[channel] = Channel(
                channel,
                one_line(names.get(channel) or (about and about.value("name")) or channel, 80),
                direct=bool(about and link.dialect.is_direct(about)),
                members=frozenset(members.values("p")) if members else None,
            )
    return channels


def find_channel(channels: Iterable[Channel], name_or_id: str) -> Channel | None:
    """Match an id or, failing that, the name of exactly one channel."""
    channels = list(channels)
    name = name_or_id.removeprefix("#").casefold()
    found = [channel for channel in channels if channel.id == name_or_id]
    found = found or [channel for channel in channels if channel.name.casefold() == name]
    return found[0] if len(found) == 1 else None


async def _latest_changes(link: Link, me: str) -> dict[str, bool]:
    """Member lists are optional in NIP-29, and may be partial. The latest put or remove tells."""
    changes = await _ask(link, {"kinds": [Kind.PUT_USER, Kind.REMOVE_USER], "#p": [me]})
    return {
        channel: change.kind == Kind.PUT_USER
        for change in changes
        if (channel := change.value("h")) and me in change.values("p")
    }


async def records_of(link: Link, kind: Kind, channels: Iterable[str]) -> dict[str, Event]:
    """Return, by channel, the relay's own records of one kind, where it gives them."""
    ids, records = sorted(channels), []
    for start in range(0, len(ids), _IDS_PER_QUERY):
        records += await _ask(link, {"kinds": [kind], "#d": ids[start : start + _IDS_PER_QUERY]})
    return _by_channel(link, records)


async def _ask(link: Link, query: Filter) -> list[Event]:
    try:
        events = await link.query({**query, "limit": link.dialect.page_size})
    except Refused as refusal:
        if refusal.passing:
            raise
        return []
    return [event for event in events if event.kind in query["kinds"]]


def _by_channel(link: Link, records: list[Event]) -> dict[str, Event]:
    """Keep each channel's newest record, of those that the relay itself signed."""
    return {
        channel: record
        for record in records
        if (channel := record.value("d")) and link.dialect.relay_key in (None, record.pubkey)
    }
