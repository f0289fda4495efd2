"""The watchdog's own small store. A frozen bridge may hold the ledger's write lock."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import anyio
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DatabaseError, MultipleResultsFound, NoResultFound

from ..common.errors import BusyError, ConfigError, OperatorError
from ..common.locks import try_lock
from ..common.logs import log
from ..ledger.database import Database
from ..ledger.sqlite import Sqlite
from .case import Case

FILE_NAME = "watchdog.db"
FORMAT = 1

_DAMAGE = (DatabaseError, OperatorError, NoResultFound, MultipleResultsFound, ValidationError)


@dataclass
class Letter:
    """A message to the owners that the relay has yet to take."""

    reason: str
    text: str
    signed: str | None = None
    agent: str = ""
    requests: list[str] = field(default_factory=list)
    """The overdue requests that a call is about."""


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
        self._saving = anyio.Lock()

    async def save(self, memory: Memory) -> None:
        """If the file has been damaged or deleted under us, write a new one."""
        if self._database is None:
            return
        async with self._saving:
            document = _CODEC.dump_json(memory).decode()
            try:
                await self._database.write(_save, document)
            except _DAMAGE:
                await _save_anew(self._database, document)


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
        version, document = await database.read(_load)
        if not (isinstance(version, int) and version > FORMAT):
            return _CODEC.validate_json(document)
    except _DAMAGE:
        if mend:
            _set_aside(path)
        return Memory()
    finally:
        database.close()
    raise ConfigError(f"A newer beekeep wrote {path}", remedy="Upgrade beekeep")


async def _save_anew(database: Database, document: str) -> None:
    assert isinstance(database.backend, Sqlite)
    path = database.backend.path
    database.backend.disconnect()
    _set_aside(path)
    try:
        await database.write(_save, document)
    except _DAMAGE:
        raise _unwritable(path) from None


def _set_aside(path: Path) -> None:
    kept = path.with_suffix(".damaged")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists():
            path.replace(kept)
            remedy = "Check its disk. The watchdog goes on with a new file"
            log.error("watch.store_damaged", kept_as=str(kept), remedy=remedy)
    except OSError:
        raise _unwritable(path) from None


def _unwritable(path: Path) -> ConfigError:
    return ConfigError(f"Cannot write {path}", remedy="Check `state_dir`, its owner and its disk")


def _load(db: Connection) -> tuple[object, str]:
    if not inspect(db).has_table("memory"):
        return FORMAT, "{}"
    version, document = db.execute(text("SELECT format, document FROM memory")).one()
    return version, document


def _save(db: Connection, document: str) -> None:
    db.execute(text("CREATE TABLE IF NOT EXISTS memory (id INTEGER PRIMARY KEY, format, document)"))
    row = {"format": FORMAT, "document": document}
    db.execute(text("REPLACE INTO memory VALUES (1, :format, :document)"), row)
