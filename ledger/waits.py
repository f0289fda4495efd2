"""What an agent is waiting for from people, and which threads can have no turn until then."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from . import approvals, requests, thread_holds

ATTACH = "attach"


@dataclass(frozen=True)
class Wait:
    id: str
    kind: str
    """An approval's kind, or `ATTACH`."""
    thread: str
    since: float
    until: float | None

    @property
    def holds_up_work(self) -> bool:
        """A Jira draft, for one, does not: the agent has finished its part."""
        return self.kind in (*approvals.OF_TURNS, ATTACH)

    def __str__(self) -> str:
        if self.kind == ATTACH:
            return "someone to leave `beekeep attach`"
        return f"{'an answer to' if self.kind == 'question' else 'approval of'} {self.id}"


def of_agent(db: Connection, agent: str, now: float) -> list[Wait]:
    asked = [
        Wait(each.id, each.question.kind, each.thread, each.asked_at, each.question.expires_at)
        for each in approvals.live(db, agent)
        if each.state == "open"
    ]
    holds = thread_holds.current(db, agent, now)
    return asked + [Wait(each.id, ATTACH, each.thread, each.since, None) for each in holds]


def parked_among(db: Connection, agent: str, threads: Iterable[str]) -> set[str]:
    """Return the threads whose requests wait for a decision. A new request ends that wait."""
    return {
        thread
        for thread in threads
        if any(each.state == "open" for each in approvals.parked(db, agent, thread))
        and all(request.ran_before for request in requests.queued(db, agent, thread, None))
    }
