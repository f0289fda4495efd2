"""The messages that an agent has seen, with its verdict on each and what happened next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Integer, bindparam, func, literal_column, select

from ..chat.addressing import Verdict
from ..chat.follow_ups import NOBODY
from ..relay.events import Event
from .prepared import fetch
from .rows import append, change, first, insert_new, upsert
from .schema import partners, sightings, steps

_IDS_PER_QUERY = 50  # each length of list is a statement of its own, which the driver keeps
_LATEST = (
    select(sightings.c.event_id)
    .filter_by(agent=bindparam("agent"), thread=bindparam("thread"))
    .order_by(sightings.c.created_at.desc())
    .limit(bindparam("limit", type_=Integer))
)
_BY_OTHERS = _LATEST.where(sightings.c.verdict != Verdict.OWN_MESSAGE).subquery()
# As one row, since the driver gives up the GIL for each and the event loop waits to get it back.
_NEWS = select(func.aggregate_strings(_BY_OTHERS.c.event_id, literal_column("' '")))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Sighting:
    event: Event
    thread: str
    verdict: Verdict
    from_person: bool
    meant_for: str = NOBODY


def record(db: Connection, agent: str, seen: Sighting, now: float) -> bool:
    """Return False if the agent has seen this message before: a verdict is given once."""
    row = {
        "event_id": seen.event.id,
        "agent": agent,
        "thread": seen.thread,
        "author": seen.event.pubkey,
        "from_person": seen.from_person,
        "created_at": seen.event.created_at,
        "seen_at": now,
        "verdict": seen.verdict,
        "meant_for": seen.meant_for,
    }
    return insert_new(db, sightings, row) is not None


def overrule(db: Connection, agent: str, seen: Sighting) -> None:
    change(db, sightings, {"event_id": seen.event.id, "agent": agent}, verdict=seen.verdict)


def by_anyone(db: Connection, event_id: str) -> tuple[str, str] | None:
    """Return a message's author and whom it was meant for, if any agent has seen it."""
    row = first(db, sightings, event_id=event_id)
    return (row.author, row.meant_for) if row else None


def partner(db: Connection, thread: str, person: str) -> str:
    row = first(db, partners, thread=thread, person=person)
    return str(row.agent) if row else NOBODY


def set_partners(db: Connection, thread: str, agents: Mapping[str, str], now: float) -> None:
    for person, agent in agents.items():
        upsert(db, partners, {"thread": thread, "person": person}, agent=agent, since=now)


def unseen(db: Connection, agent: str, events: Sequence[Event]) -> list[Event]:
    seen: set[str] = set()
    for start in range(0, len(events), _IDS_PER_QUERY):
        ids = [event.id for event in events[start : start + _IDS_PER_QUERY]]
        query = select(sightings.c.event_id).filter_by(agent=agent)
        seen.update(db.scalars(query.where(sightings.c.event_id.in_(ids))))
    return [event for event in events if event.id not in seen]


def thread_of(db: Connection, agent: str, event_id: str) -> str | None:
    row = first(db, sightings, event_id=event_id, agent=agent)
    return str(row.thread) if row else None


def verdict_on(db: Connection, agent: str, event_id: str) -> Verdict | None:
    row = first(db, sightings, event_id=event_id, agent=agent)
    return Verdict(row.verdict) if row else None


def latest_in(db: Connection, agent: str, thread: str, limit: int) -> list[str]:
    return [
        id_ for (id_,) in fetch(db, _LATEST, {"agent": agent, "thread": thread, "limit": limit})
    ]


def news_in(db: Connection, agent: str, thread: str, limit: int) -> set[str]:
    """Return the latest events that the agent has seen in the thread, apart from its own words."""
    wanted = {"agent": agent, "thread": thread, "limit": limit}
    return set((fetch(db, _NEWS, wanted)[0][0] or "").split())


def person_since(db: Connection, agent: str, thread: str, origin: str) -> str | None:
    """Return the last message that a listed person wrote in the thread after `origin`, if any."""
    # By our own clock: a message dated next week would otherwise follow everything until then.
    mine = select(sightings.c.seen_at).filter_by(event_id=origin, agent=agent)
    query = select(sightings.c.event_id).filter_by(agent=agent, thread=thread, from_person=True)
    query = query.where(sightings.c.seen_at > mine.scalar_subquery())
    return next(iter(db.scalars(query.order_by(sightings.c.seen_at.desc()).limit(1)).all()), None)


def add_step(
    db: Connection, agent: str, event_ids: Iterable[str], step: str, detail: str, now: float
) -> None:
    rows = [
        {"event_id": event_id, "agent": agent, "at": now, "step": step, "detail": detail}
        for event_id in event_ids
    ]
    append(db, steps, rows)


def record_invalid(db: Connection, agent: str, problems: Mapping[str, str], now: float) -> None:
    """Note events that failed verification. No sighting: a forgery must not shadow the real one."""
    for claimed_id, problem in problems.items():
        noted = select(steps.c.seq).filter_by(event_id=claimed_id, agent=agent, step="invalid")
        if db.scalar(noted) is None:
            add_step(db, agent, [claimed_id], "invalid", f"a copy was dropped: {problem}", now)


def any_thread_of(db: Connection, event_id: str) -> str | None:
    """Return a message's thread, as the first agent to be found has it."""
    query = select(sightings.c.thread).filter_by(event_id=event_id).where(sightings.c.thread != "")
    return next(iter(db.scalars(query.limit(1)).all()), None)
