"""The watchdog's own small store. A frozen bridge may hold the ledger's write lock."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DatabaseError, NoResultFound

from ..common.errors import BusyError, ConfigError
from ..common.locks import try_lock
from ..common.logs import log
from ..ledger.database import Database
from ..ledger.sqlite import Sqlite
from .case import Case

FILE_NAME = "watchdog.db"
FORMAT = 1


@dataclass
class Letter:
    """A message to the owners that the relay has yet to take."""

    reason: str
    text: str
    signed: str | None = None


@dataclass
class Memory:
    cases: dict[str, Case] = field(default_factory=dict)
    letters: list[Letter] = field(default_factory=list)
    looked_at: float | None = None
    """When a round last read the relay for every agent."""


_CODEC = TypeAdapter(Memory)


class Store:
    def __init__(self, database: Database | None) -> None:
        self._database = database

    async def save(self, memory: Memory) -> None:
        if self._database:
            await self._database.write(_save, _CODEC.dump_json(memory).decode())


@asynccontextmanager
async def open_store(state_dir: Path, *, dry_run: bool) -> AsyncIterator[Store]:
    """Be the one watchdog that acts. A dry run takes no lock, and its store keeps nothing."""
    if dry_run:
        yield Store(None)
        return
    state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = try_lock(state_dir / "locks" / "watchdog")
    if lock is None:
        remedy = "Stop that one, or add --dry-run to see what it would do"
        raise BusyError("Another watchdog is watching this team", remedy=remedy)
    database = Database(Sqlite(state_dir / FILE_NAME))
    try:
        with lock:
            yield Store(database)
    finally:
        database.close()


async def recall(state_dir: Path, *, mend: bool = False) -> Memory:
    """A damaged store counts as empty, since the relay shows again what is open."""
    path = state_dir / FILE_NAME
    if not path.exists():
        return Memory()
    database = Database(Sqlite(path))
    try:
        return await database.read(_load, path)
    except (DatabaseError, NoResultFound, ValidationError):
        if mend:
            log.error(
                "watch.store_damaged", kept_as=str(path.replace(path.with_suffix(".damaged")))
            )
        return Memory()
    finally:
        database.close()


def _load(db: Connection, path: Path) -> Memory:
    if not inspect(db).has_table("memory"):
        return Memory()
    version, document = db.execute(text("SELECT format, document FROM memory")).one()
    if version > FORMAT:
        raise ConfigError(f"A newer beekeep wrote {path}", remedy="Upgrade beekeep")
    return _CODEC.validate_json(document)


def _save(db: Connection, document: str) -> None:
    db.execute(text("CREATE TABLE IF NOT EXISTS memory (id INTEGER PRIMARY KEY, format, document)"))
    row = {"format": FORMAT, "document": document}
    db.execute(text("REPLACE INTO memory VALUES (1, :format, :document)"), row)
