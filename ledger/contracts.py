"""Each version of each interface note that one agent has proposed to another. None is pruned."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints
from sqlalchemy import ColumnElement, Connection, select, update

from .. import prompts
from .rows import append
from .schema import contracts

FOLDER = ".beekeep/contracts"
MOST_CHARS = 8000

Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]{0,59}$")]
Terms = Annotated[str, StringConstraints(pattern=r"\S", max_length=MOST_CHARS)]


class Contract(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: Name
    version: int
    proposer: str
    partner: str
    terms: Terms

    @property
    def path(self) -> str:
        return f"{FOLDER}/{self.name}.md"

    @property
    def text(self) -> str:
        return prompts.render("contracts/file", **self.model_dump()).rstrip() + "\n"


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
