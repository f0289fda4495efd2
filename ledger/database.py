"""Opens the ledger and runs transactions on it."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import anyio
from sqlalchemy import Connection, Engine, Table, create_engine, inspect, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.pool import QueuePool

from ..common.errors import ConfigError
from ..common.locks import locked
from ..common.logs import log
from ..common.waiting import backoff
from .schema import REVISION

FILE_NAME = "ledger.db"

_BUSY_TIMEOUT_S = 1
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PROTOCOL")

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    """A SQLite file in WAL mode, whose every commit has reached the disk."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self.engine = _engine(path, read_only=read_only)
        self._writer = anyio.CapacityLimiter(1)
        self._readers = anyio.CapacityLimiter(2)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commit all of `work` or none. If the file is busy or the disk full, wait that out."""
        return await self._run(
            "BEGIN IMMEDIATE", self._writer, lambda db: work(db, *args, **kwargs)
        )

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run("BEGIN", self._readers, lambda db: work(db, *args, **kwargs))

    async def _run(
        self, begin: str, limiter: anyio.CapacityLimiter, work: Callable[[Connection], T]
    ) -> T:
        failures = 0
        while True:
            try:
                transaction = partial(self._transact, begin, work)
                return await anyio.to_thread.run_sync(transaction, limiter=limiter)
            except OperationalError as error:
                code = getattr(error.orig, "sqlite_errorname", "")
                if not code.startswith(_PASSING):
                    raise
                failures += 1
                log.warning("ledger.waiting", problem=code, tries=failures)
                await anyio.sleep(backoff(failures, first=0.05, longest=5))

    def _transact(self, begin: str, work: Callable[[Connection], T]) -> T:
        with self.engine.begin() as db:
            db.exec_driver_sql(begin)
            return work(db)


class Ledger(Database):
    @classmethod
    @asynccontextmanager
    async def open(cls, state_dir: Path, *, read_only: bool = False) -> AsyncIterator["Ledger"]:
        """Create or upgrade the ledger if need be. A current one is opened without any lock."""
        ledger = cls(state_dir / FILE_NAME, read_only=read_only)
        try:
            await anyio.to_thread.run_sync(_prepare, ledger.path)
            yield ledger
        finally:
            ledger.engine.dispose()

    @classmethod
    @asynccontextmanager
    async def peek(cls, state_dir: Path) -> AsyncIterator["Ledger | None"]:
        """Open the ledger to read, without making, upgrading or locking it. None if we cannot."""
        ledger = cls(state_dir / FILE_NAME, read_only=True)
        try:
            current = ledger.path.exists() and await anyio.to_thread.run_sync(
                _is_current, ledger.engine
            )
            yield ledger if current else None
        finally:
            ledger.engine.dispose()


def insert(table: Table) -> sqlite.Insert:
    """Start an INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table)


def upsert(db: Connection, table: Table, key: Mapping[str, object], /, **values: object) -> None:
    row = insert(table).values(**key, **values)
    db.execute(row.on_conflict_do_update(index_elements=list(key), set_=values))


def copy(source: Path, target: Path) -> None:
    """Write a consistent copy of a database while others go on writing to it."""
    target.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as kept:
        live.backup(kept)


def _engine(path: Path, *, read_only: bool) -> Engine:
    def connect() -> sqlite3.Connection:
        # With no isolation level the driver leaves BEGIN to us, which makes DDL atomic too.
        connection = sqlite3.connect(
            path, timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA query_only = ON" if read_only else "PRAGMA synchronous = FULL")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, hide_parameters=True)


def _is_current(engine: Engine) -> bool:
    try:
        with engine.connect() as db:
            return _revision(db) == REVISION
    except DatabaseError:
        return False  # it may be new, or half made by another process
    finally:
        engine.dispose()


def _prepare(path: Path) -> None:
    engine = _engine(path, read_only=False)
    if _is_current(engine):
        return
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(path.parent / "locks" / "migrate"), engine.begin() as db:
            path.chmod(0o600)
            db.exec_driver_sql("PRAGMA busy_timeout = 60000")
            db.exec_driver_sql("PRAGMA journal_mode = WAL")
            db.exec_driver_sql("BEGIN IMMEDIATE")
            _upgrade(db, path)
    except (OSError, DatabaseError) as error:
        raise ConfigError(
            f"Cannot open the ledger {path}: {getattr(error, 'orig', error)}",
            remedy="Check `state_dir`, its owner and its disk; if the file is damaged, restore it",
        ) from None
    finally:
        engine.dispose()


def _revision(db: Connection) -> str | None:
    if not inspect(db).has_table("alembic_version"):
        return None
    return str(db.scalar(text("SELECT version_num FROM alembic_version")) or "")


def _upgrade(db: Connection, path: Path) -> None:
    # Alembic takes longer to import than the rest of a start.
    from alembic import command
    from alembic.config import Config

    if (_revision(db) or "") > REVISION:
        raise ConfigError(
            f"The ledger {path} was written by a newer beekeep",
            remedy="Upgrade beekeep, or restore a backup from before the upgrade",
        )
    config = Config(attributes={"connection": db})
    scripts = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, REVISION)
