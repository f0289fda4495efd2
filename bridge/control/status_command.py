"""`!status`: the team for an owner, and for anyone the requests that they have open."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from ...chat.threads import Thread
from ...common.units import format_duration
from ...ledger import reports, requests, transcripts, turns, waits
from ...ledger.reports import OpenRequest
from ...ledger.requests import State
from ...ledger.status import team_status
from ...roster.loading import Agent, Roster
from ...runner.transcript import item_of
from ...runner.work_summary import WorkSummary
from ..posts.replier import Replier
from ..progress import wording

_STATUS_CHARS = 12_000
_LATEST_ENTRIES = 50
_LISTED = 10


def reply(
    db: Connection,
    roster: Roster,
    replier: Replier,
    agents: Sequence[Agent],
    now: float,
    *,
    is_owner: bool,
) -> str:
    team = "\n".join(_team(db, roster, agents, now)) if is_owner else ""
    own = [line for agent in agents for line in _own(db, roster, replier, agent, now)][:_LISTED]
    theirs = "\n".join(["Your requests in this channel:\n", *own]) if own else ""
    text = "\n\n".join(filter(None, (theirs, team)))
    return text[:_STATUS_CHARS] or "ℹ️ You have no open request in this channel."


def _team(db: Connection, roster: Roster, agents: Sequence[Agent], now: float) -> Iterator[str]:
    names = {agent.name for agent in agents}
    for status in team_status(db, roster, lambda roster, agent: None, now):
        if status.name in names:
            yield f"- **{status.name}** is {status.state}. Today: {status.today}."
            # A problem can name private channels, so it is shown only on the host.
            yield from (f"  - {each}" for each in status.remarks(now) if each != status.problem)


def _own(
    db: Connection, roster: Roster, replier: Replier, agent: Agent, now: float
) -> Iterator[str]:
    """Only those in this channel, since all its members read the reply."""
    key, asker = roster.pubkey_of(agent), replier.requests[0].pubkey
    for request in reports.open_requests(db, key):
        if Thread.from_key(request.thread).channel != replier.thread.channel:
            continue
        stored = requests.find(db, key, request.id)
        if asker in (stored and stored[0].pubkey, turns.asker_behind(db, key, request.id)):
            age = format_duration(now - request.received_at)
            state = _state(db, key, request, now)
            yield f"- `{request.id[:12]}`, asked {age} ago: {agent.name} {state}"


def _state(db: Connection, agent: str, request: OpenRequest, now: float) -> str:
    for wait in waits.of_agent(db, agent, now):
        if wait.thread == request.thread and wait.holds_up_work:
            return f"is waiting for {wait}."
    if request.state is State.DELIVERING:
        return "is posting its answer."
    running = [
        t for t in transcripts.turns_in(db, request.thread) if t.agent == agent and not t.ended_at
    ]
    if request.state is State.QUEUED or not running:
        return "is paused, and has kept it." if request.held else "has it in its queue."
    work = WorkSummary()
    for entry in transcripts.latest(db, running[-1].id, _LATEST_ENTRIES):
        work.add(item_of(entry))
    calls = running[-1].spend.describe("tool_calls")
    return f"is working on it, with {calls} so far. {wording.current_step(work)}".rstrip()
