"""Reads one agent's channels with that agent's key, which shows DMs and private channels."""

from collections.abc import Collection, Mapping

import anyio

from ..chat.addressing import Addressee
from ..relay import history
from ..relay.channels import Channel, discover
from ..relay.dialects import Dialect
from ..relay.errors import Refused, RelayError, Unreachable
from ..relay.events import DELETION_KINDS, MESSAGE_KINDS, Event, Filter, Kind
from ..relay.link import Link
from ..relay.quota import Quota
from ..roster.loading import Agent, Roster
from .case import Case

_KINDS = (*MESSAGE_KINDS, Kind.REACTION, *DELETION_KINDS)
_CHANNELS_AT_ONCE = 8


def half_quota(dialect: Dialect) -> Quota:
    """The relay counts by key, so what the watchdog reads is taken from the agent's bridge."""
    return Quota(dialect.events_per_minute // 2)


async def read_channels(
    link: Link,
    roster: Roster,
    agent: Agent,
    case: Case,
    known: Mapping[str, Channel],
    now: float,
    *,
    skip: Collection[str] = (),
) -> dict[str, Channel]:
    """Bring the case up to date, and return the channels that the agent is in.

    A channel whose read is in doubt goes into `case.unreadable`. Raise only if all of them are.
    """
    table = agent.table
    # With no first start: the case decides which of the earlier messages count.
    me = Addressee(
        link.identity.key.pubkey, table.respond_to, table.listen, 0, roster.team, link.dialect
    )
    before = [known.get(id_) or Channel(id_, id_) for id_ in case.read_from]
    channels = await discover(link, roster.channels, before)
    problems: dict[str, RelayError] = {}
    places = anyio.Semaphore(_CHANNELS_AT_ONCE)

    async def read(channel: Channel) -> None:
        since = max(int(now - agent.limits.catch_up), case.read_from.get(channel.id, 0))
        try:
            async with places:
                events = await _read_channel(link, channel, _queries(case, channel, me, since))
        except RelayError as error:
            problems[channel.id] = error
            return
        if events is None:
            del channels[channel.id]
            return
        case.take(events, channel, me, now)
        case.read_from[channel.id] = max(since, int(now) - history.CLOCK_TOLERANCE_S)
        case.unreadable.pop(channel.id, None)

    async with anyio.create_task_group() as reading:
        for channel in channels.values():
            if channel.id not in skip:
                reading.start_soon(read, channel)
    case.keep_channels(channels)
    if problems and len(problems) == len(channels):
        raise next(iter(problems.values()))
    for channel_id, problem in problems.items():
        case.note_unreadable(channel_id, str(problem), now)
    return channels


def _queries(case: Case, channel: Channel, me: Addressee, since: int) -> list[Filter]:
    queries: list[Filter] = [{"kinds": _KINDS, "since": since}]
    asked = [owed.asked_at for owed in case.owed.values() if owed.channel == channel.id]
    if asked or channel.id not in case.read_from:
        # An ending can be dated long ago: it waited out an outage, or the asker's clock was fast.
        reach = int(min([*asked, since])) - history.CLOCK_TOLERANCE_S
        queries.append({"kinds": _KINDS, "authors": [me.pubkey], "since": reach, "until": since})
    return queries


async def _read_channel(link: Link, channel: Channel, queries: list[Filter]) -> list[Event] | None:
    """Return None if the agent is no longer in the channel. Raise if the read is in doubt."""
    try:
        pages = [await history.read_all(link, channel.id, query) for query in queries]
    except Refused as refusal:
        if refusal.prefix == "restricted" and not refusal.passing:
            return None
        raise
    if all(page.certain for page in pages):
        return [event for page in pages for event in page.events]
    if await _is_shut_out(link, channel):
        return None
    raise Unreachable(f"its history of #{channel.name} may be incomplete")


async def _is_shut_out(link: Link, channel: Channel) -> bool:
    """To a key that has left a private channel, Buzz shows just what a failed query shows.

    So ask for the channel's members, and then for any notice about the key's own memberships,
    which needs no channel. If the notice comes, the first filter ran.
    """
    me = link.identity.key.pubkey
    members = {"kinds": [Kind.MEMBERS], "#d": [channel.id]}
    found = await link.query(members, *link.dialect.membership_feeds(me))
    return bool(found) and not any(
        event.kind == Kind.MEMBERS and me in event.values("p") for event in found
    )
