"""Each version of each interface note that one agent has proposed to another. None is pruned."""

from sqlalchemy import ColumnElement, Connection, select, update

from ..owners.contracts import Contract
from .rows import append
from .schema import contracts


def propose(db: Connection, contract: Contract, thread: str) -> None:
    append(db, contracts, [{**contract.model_dump(), "thread": thread}])


def accept(db: Connection, contract: Contract, now: float) -> None:
    row = update(contracts).filter_by(name=contract.name, version=contract.version)
    db.execute(row.where(contracts.c.agreed_at.is_(None)).values(agreed_at=now))


def latest(db: Connection, name: str) -> Contract | None:
    """Return the newest version, agreed or not."""
    return next(iter(_newest(db, contracts.c.name == name)), None)


def in_force(db: Connection, party: str | None = None, thread: str | None = None) -> list[Contract]:
    """Return the newest agreed versions, for one agent, or of those that came up in one thread."""
    conditions: list[ColumnElement[bool]] = [contracts.c.agreed_at.is_not(None)]
    if party:
        conditions.append((contracts.c.proposer == party) | (contracts.c.partner == party))
    if thread:
        conditions.append(contracts.c.name.in_(select(contracts.c.name).filter_by(thread=thread)))
    return _newest(db, *conditions)


def _newest(db: Connection, *conditions: ColumnElement[bool]) -> list[Contract]:
    query = select(contracts).where(*conditions).order_by(contracts.c.name, contracts.c.version)
    by_name = {row.name: row for row in db.execute(query)}
    return [Contract.model_validate(row._asdict()) for row in by_name.values()]
