"""Threads that a person has taken over with `beekeep attach`.

The command renews its hold while it runs, so one that was killed frees the thread by itself.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, delete

from .rows import change, find, upsert
from .schema import thread_holds
from .wakeups import Topic, announce

RENEW_EVERY_S = 10
LASTS_S = 60


@dataclass(frozen=True)
class Hold:
    agent: str
    thread: str
    id: str
    by: str
    since: float
    alive_at: float
    granted: bool = False
    """The bridge has no turn and no session left in the thread."""


def current(db: Connection, agent: str, now: float) -> list[Hold]:
    rows = find(db, thread_holds, agent=agent)
    return [Hold(*row) for row in rows if abs(now - row.alive_at) < LASTS_S]


def take(db: Connection, hold: Hold, now: float) -> Hold:
    """Take or renew a hold. Return the one in force, which may be someone else's."""
    found = next((h for h in current(db, hold.agent, now) if h.thread == hold.thread), None)
    if found and found.id != hold.id:
        return found
    values = {"id": hold.id, "by": hold.by, "since": hold.since, "alive_at": now}
    key, granted = {"agent": hold.agent, "thread": hold.thread}, bool(found and found.granted)
    upsert(db, thread_holds, key, **values, granted=granted)
    if not found:
        announce(db, Topic.ORDERS, hold.agent)
    return found or hold


def grant(db: Connection, hold: Hold) -> None:
    change(db, thread_holds, {"id": hold.id}, granted=True)


def release(db: Connection, hold: Hold) -> None:
    db.execute(delete(thread_holds).filter_by(id=hold.id))
    announce(db, Topic.ORDERS, hold.agent)
