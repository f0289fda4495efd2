"""Groups a month's spend by agent, person, channel or day, under names that people know."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection

from ..common.spend import Spend
from ..common.units import month_start
from ..ledger import agents, daily_spend
from ..ledger.daily_spend import Account
from ..roster.loading import Roster

COMMAND_LINE = "(command line)"
"""The person and the channel of work that a command began, such as a task."""
UNKNOWN = "(unknown)"


@dataclass(frozen=True)
class Line:
    name: str
    id: str
    """A public key or a channel's id, if there is one. Two lines may have the same name."""
    spend: Spend


def report(db: Connection, roster: Roster, month: float, by: str) -> list[Line]:
    """Days come in order. Anything else comes with the highest cost first."""
    sums: defaultdict[str, Spend] = defaultdict(Spend)
    for account, spend in daily_spend.between(db, month, month_start(month, 1)).items():
        sums[_id_of(account, by)] += spend
    names = _names(db, roster, by)
    lines = [Line(names.get(id_, id_), id_, spend) for id_, spend in sums.items()]
    if by == "day":
        return sorted(lines, key=lambda line: line.id)
    return sorted(lines, key=lambda line: (-(line.spend.cost or 0), -line.spend.turns, line.name))


def _id_of(account: Account, by: str) -> str:
    return {
        "agent": account.agent,
        "person": account.asker or (UNKNOWN if account.channel else COMMAND_LINE),
        "channel": account.channel or COMMAND_LINE,
        "day": datetime.fromtimestamp(account.day, UTC).date().isoformat(),
    }[by]


def _names(db: Connection, roster: Roster, by: str) -> Mapping[str, str]:
    """The ledger also knows the names of agents that have left the roster."""
    known, team = agents.names(db), roster.team
    if by != "channel":
        return known | {member.pubkey: member.name for member in team.members}
    names = {}
    for channel in (each for pubkey in known for each in agents.known_channels(db, pubkey)):
        members = ", ".join(sorted(map(team.name_of, channel.members or ())))
        names[channel.id] = f"DM: {members}" if channel.direct else channel.name or channel.id
    return names
