"""Model accounts that are out of quota or logged out. All agents on one wait together."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, select

from .database import insert
from .schema import pauses


@dataclass(frozen=True)
class Pause:
    account: str
    reason: str
    advice: str
    since: float
    until: float
    """When one turn may try again."""
    tries: int


def current(db: Connection, account: str) -> Pause | None:
    row = db.execute(select(pauses).filter_by(account=account)).first()
    return Pause(**row._mapping) if row else None


def put(db: Connection, pause: Pause) -> None:
    values = asdict(pause)
    row = insert(pauses).values(**values)
    db.execute(row.on_conflict_do_update(index_elements=["account"], set_=values))


def lift(db: Connection, account: str, worked_since: float) -> None:
    """A turn that began before the pause proves nothing about the account now."""
    db.execute(delete(pauses).filter_by(account=account).where(pauses.c.since <= worked_since))
