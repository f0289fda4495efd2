"""The last day in figures, from the ledger alone."""

from sqlalchemy import Connection

from ...common.units import DAY, format_duration
from ...ledger import reports, turns, waits
from ...roster.loading import Roster

NOTICE_REASON = "digest"

_ANSWERED = ("answered", "silent", "cut_off")
_STOPPED = ("stopped", "budget", "loop")
_WAITS_LISTED = 5
_NOT_COUNTED = ("withdrawn", "found")


def write(db: Connection, roster: Roster, now: float) -> str:
    late_after = roster.file.watchdog.nudge_after
    lines = [
        f"📊 The last 24 hours. Late is an answer after more than {format_duration(late_after)}.\n"
    ]
    for agent in roster.select([]):
        pubkey = roster.pubkey_of(agent)
        ended = [
            e for e in reports.ended_since(db, pubkey, now - DAY) if e.outcome not in _NOT_COUNTED
        ]
        answered = [each for each in ended if each.outcome in _ANSWERED and each.delivered]
        late = sum(each.took > late_after for each in answered)
        stopped = sum(each.outcome in _STOPPED for each in ended)
        lines.append(
            f"- **{agent.name}**: {len(answered)} answered, {late} late, "
            f"{len(ended) - len(answered) - stopped} failed, {stopped} stopped, "
            f"{len(reports.open_requests(db, pubkey))} open. "
            f"Spent: {turns.spent_between(db, pubkey, now - DAY, now)}."
        )
        if waiting := waits.of_agent(db, pubkey, now):
            # Without titles, since they may be from private channels.
            each = (f"{w} ({format_duration(now - w.since)})" for w in waiting[:_WAITS_LISTED])
            lines.append(f"  - {len(waiting)} waiting for a person: {', '.join(each)}.")
    return "\n".join(lines)
