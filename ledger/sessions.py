"""Which ACP session holds each thread, so that a restart can resume it."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete

from .rows import change, first, upsert
from .schema import sessions


@dataclass(frozen=True)
class Saved:
    id: str
    setup: str
    """A digest of the command and folder. A session does not carry over to others."""
    briefing: str = ""
    """A digest of the briefing that the session has been given."""
    shown: str = ""
    """The starts of the ids of the messages that it has been shown, separated by spaces."""
    cost: float = 0.0
    """The running total that the agent last reported."""


def load(db: Connection, agent: str, thread: str) -> Saved | None:
    row = first(db, sessions, agent=agent, thread=thread)
    return Saved(row.id, row.setup, row.briefing, row.shown, row.cost) if row else None


def save(db: Connection, agent: str, thread: str, saved: Saved, now: float) -> None:
    upsert(db, sessions, {"agent": agent, "thread": thread}, **vars(saved), used_at=now)


def set_cost(db: Connection, agent: str, thread: str, session: str, cost: float) -> None:
    """It changes nothing if the thread has been reset meanwhile."""
    change(db, sessions, {"agent": agent, "thread": thread, "id": session}, cost=cost)


def forget(db: Connection, agent: str, thread: str | None) -> None:
    """With no thread, forget all of the agent's sessions."""
    db.execute(delete(sessions).filter_by(agent=agent, **({"thread": thread} if thread else {})))
