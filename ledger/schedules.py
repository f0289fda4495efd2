"""How far each schedule has been run."""

from sqlalchemy import Connection, select

from ..relay.events import Event
from . import requests
from .rows import upsert
from .schema import outbox, schedules


def checked_at(db: Connection, name: str) -> float | None:
    return next(iter(db.scalars(select(schedules.c.checked_at).filter_by(name=name)).all()), None)


def note(db: Connection, name: str, now: float, post: int | None = None) -> None:
    upsert(db, schedules, {"name": name}, checked_at=now, **({"post": post} if post else {}))


def is_still_open(db: Connection, name: str, agent: str) -> bool:
    """Say whether its last run has yet to be delivered or to end."""
    query = select(outbox.c.event, outbox.c.state).join(schedules, schedules.c.post == outbox.c.seq)
    if (last := db.execute(query.where(schedules.c.name == name)).first()) is None:
        return False
    request = requests.find(db, agent, Event.from_stored(last.event).id)
    return last.state == "pending" or (request is not None and request[1] in requests.OPEN)
