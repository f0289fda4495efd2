"""Reads one agent's channels with that agent's key, which shows DMs and private channels."""

from collections.abc import Mapping

from ..chat.addressing import Addressee
from ..relay import history
from ..relay.channels import Channel, discover
from ..relay.errors import Refused, Unreachable
from ..relay.events import DELETION_KINDS, MESSAGE_KINDS, Kind
from ..relay.link import Link
from ..roster.loading import Agent, Roster
from .case import Case

_KINDS = (*MESSAGE_KINDS, Kind.REACTION, *DELETION_KINDS)


async def read_channels(
    link: Link, roster: Roster, agent: Agent, case: Case, known: Mapping[str, Channel], now: float
) -> dict[str, Channel]:
    """Bring the case up to date, and return the channels. Raise if any read is in doubt."""
    table = agent.table
    me = Addressee(
        link.identity.key.pubkey,
        table.respond_to,
        table.listen,
        case.history_start,
        roster.team,
        link.dialect,
    )
    before = [known.get(id_) or Channel(id_, id_) for id_ in case.read_from]
    channels = await discover(link, roster.channels, before)
    read_from = {}
    for channel in channels.values():
        oldest = max(case.history_start, int(now - agent.limits.catch_up))
        since = max(oldest, case.read_from.get(channel.id, 0))
        # An ending can be dated long ago: it waited out an outage, or the asker's clock was fast.
        asked = [owed.asked_at for owed in case.owed.values() if owed.channel == channel.id]
        reach = int(min([*asked, since])) - history.CLOCK_TOLERANCE_S
        queries = [{"kinds": _KINDS, "since": since}]
        if asked or channel.id not in case.read_from:
            queries.append(
                {"kinds": _KINDS, "authors": [me.pubkey], "since": reach, "until": since}
            )
        try:
            pages = [await history.read_all(link, channel.id, query) for query in queries]
        except Refused as refusal:
            if refusal.prefix == "restricted":
                continue
            raise
        if not all(page.certain for page in pages):
            raise Unreachable(f"its history of #{channel.name} may be incomplete")
        case.take((event for page in pages for event in page.events), channel, me, now)
        read_from[channel.id] = max(since, int(now) - history.CLOCK_TOLERANCE_S)
    case.read_from = read_from
    return channels
