"""Reviews and builds: those that a thread waits for, and the results of all."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select

from ..relay.events import Event
from . import rows
from .schema import jobs, results
from .wakeups import Topic, announce


@dataclass(frozen=True)
class Job:
    id: str
    agent: str
    thread: str
    request: Event
    origin: str
    """The message that the request descends from."""
    task: str
    asked_at: float
    starts: int = 0
    approval: str | None = None
    """Once it has one, its work is over."""
    ended_at: float | None = None


class Stored(NamedTuple):
    kind: Literal["review", "build", "task"]
    body: str


def add(db: Connection, job: Job) -> None:
    rows.append(db, jobs, [{**vars(job), "request": job.request.to_json()}])
    announce(db, Topic.JOBS, job.agent)


def unfinished(db: Connection, agent: str) -> list[Job]:
    return _find(db, jobs.c.agent == agent, jobs.c.ended_at.is_(None))


def descending_from(db: Connection, agent: str, origin: str) -> list[Job]:
    return _find(db, jobs.c.agent == agent, jobs.c.origin == origin)


def change(db: Connection, job: str, /, **values: object) -> None:
    rows.change(db, jobs, {"id": job}, **values)


def store_result(db: Connection, name: str, result: Stored, now: float) -> None:
    rows.upsert(db, results, {"id": name}, **result._asdict(), stored_at=now)


def result(db: Connection, name: str) -> Stored | None:
    row = rows.first(db, results, id=name)
    return Stored(row.kind, row.body) if row else None


def results_of(db: Connection, kind: str) -> list[str]:
    query = select(results.c.body).filter_by(kind=kind).order_by(results.c.stored_at)
    return list(db.scalars(query))


def prune(db: Connection, before: float) -> None:
    db.execute(delete(jobs).where(jobs.c.ended_at < before))
    unused = results.c.id.not_in(select(jobs.c.id))
    db.execute(delete(results).where(results.c.stored_at < before, unused))


def _find(db: Connection, *conditions: ColumnElement[bool]) -> list[Job]:
    found = db.execute(select(jobs).where(*conditions).order_by(jobs.c.asked_at))
    return [Job(**{**row._asdict(), "request": Event.from_stored(row.request)}) for row in found]
