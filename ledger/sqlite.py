"""A SQLite file in WAL mode, whose commits wait for the disk."""

import socket
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import anyio
from anyio.abc import SocketAttribute
from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.pool import QueuePool

from ..common.errors import BusyError, ConfigError, OperatorError
from ..common.locks import locked, registered, registrations
from . import backups, file_faults
from .backend import upgrade
from .file_faults import LedgerGone
from .held_file import HeldFile
from .prepared import drive

FILE_NAME = "ledger.db"

_LOOPBACK = "127.0.0.1"
_BUSY_TIMEOUT_S = 1
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PROTOCOL")

_Mode = tuple[str, ...]
_SYNCED = (
    "synchronous = FULL",
    f"busy_timeout = {_BUSY_TIMEOUT_S * 1000}",
    "wal_autocheckpoint = 1000",
)
_UNSYNCED = ("synchronous = NORMAL", "busy_timeout = 0", "wal_autocheckpoint = 0")

T = TypeVar("T")


class Sqlite:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        def connect() -> sqlite3.Connection:
            self.check()
            backups.adopt(path)
            # With no isolation level the driver leaves BEGIN to us, which makes DDL atomic too.
            connection = sqlite3.connect(
                path, timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
            )
            connection.execute(
                "PRAGMA query_only = ON" if read_only else "PRAGMA synchronous = FULL"
            )
            return connection

        self.path = path
        self._listeners = path.parent / "listeners"
        self._own_port: int | None = None
        self._held: HeldFile | None = None
        self._fault: OperatorError | None = None
        self._idle: list[Connection] = []
        """Kept out of the engine's pool, whose round trip takes longer than most reads."""
        self.engine = create_engine(
            "sqlite://",
            creator=connect,
            poolclass=QueuePool,
            pool_use_lifo=True,
            hide_parameters=True,
        )

    def read(self, work: Callable[[Connection], T]) -> T:
        return self._transact("BEGIN", _SYNCED, work)

    def write(self, work: Callable[[Connection], T]) -> T:
        return self._transact("BEGIN IMMEDIATE", _SYNCED, work)

    def write_unsynced(self, work: Callable[[Connection], T]) -> T:
        """Wait for neither the disk nor a lock. The next synced commit takes this one with it."""
        return self._transact("BEGIN IMMEDIATE", _UNSYNCED, work)

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """Hold the file against every other process. Raise BusyError if one has it open."""
        self._held = None  # closing the last connection removes the log
        self.disconnect()
        with self.engine.connect() as db:
            try:
                db.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
                db.exec_driver_sql("BEGIN EXCLUSIVE")
            except OperationalError:
                problem = "The team is running, or a command is using its ledger"
                raise BusyError(problem, remedy="Stop all of it first") from None
            yield db

    def passing_problem(self, error: DatabaseError) -> str | None:
        code = str(getattr(error.orig, "sqlite_errorname", ""))
        return code if code.startswith(_PASSING) else None

    def hold(self) -> None:
        with self._opening():  # a read opens the log
            _, [(schema,)] = self.read(lambda db: drive(db, "PRAGMA schema_version", {}))
        if not schema:  # SQLite has made an empty file in the ledger's place
            raise LedgerGone(self.path)
        self._held = HeldFile(self.path)

    def check(self) -> None:
        if self._held and self._held.is_gone():
            raise LedgerGone(self.path)
        if self._fault:
            raise self._fault

    def explain(self, error: BaseException) -> OperatorError | None:
        if self._held and self._held.is_gone():
            return LedgerGone(self.path)
        if found := self._fault or file_faults.explain(self.path, error):
            return found
        # A damaged page can also give wrong rows, which fail somewhere else.
        return file_faults.damaged(self.path) if file_faults.is_damaged(self.path) else None

    def close(self) -> None:
        held, self._held = self._held, None
        if held:
            held.is_gone()  # which protects a backup that was copied over the file just now
        self.disconnect()
        if held:
            held.close()

    def disconnect(self) -> None:
        """Close the connections that are not in use. The next transaction opens the file anew."""
        idle, self._idle = self._idle, []
        for db in idle:
            db.close()
        self.engine.dispose()

    def migrate(self) -> None:
        path, engine = self.path, Sqlite(self.path).engine
        self.disconnect()
        try:
            with self._opening():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with locked(path.parent / "locks" / "migrate"), engine.begin() as db:
                    path.chmod(0o600)
                    db.exec_driver_sql("PRAGMA busy_timeout = 60000")
                    db.exec_driver_sql("PRAGMA journal_mode = WAL")
                    db.exec_driver_sql("BEGIN IMMEDIATE")
                    upgrade(db, path)
        finally:
            engine.dispose()

    def notify(self, text: str) -> None:
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)
            names = (path.name for path in registrations(self._listeners))
            for port in set(map(int, filter(str.isdecimal, names))) - {self._own_port}:
                sender.sendto(text.encode(), (_LOOPBACK, port))

    async def listen(self, deliver: Callable[[str], None]) -> None:
        """SQLite has no LISTEN, so each process registers a UDP port beside the ledger."""
        async with await anyio.create_udp_socket(local_host=_LOOPBACK) as receiver:
            self._own_port = receiver.extra(SocketAttribute.local_port)
            with registered(self._listeners / str(self._own_port)):
                async for data, _ in receiver:
                    deliver(data.decode(errors="replace"))

    @contextmanager
    def _opening(self) -> Iterator[None]:
        """Give each failure to open the file its remedy."""
        try:
            yield
        except (OSError, DatabaseError) as error:
            if file_faults.was_deleted(self.path, error):
                raise LedgerGone(self.path) from None
            if explained := file_faults.explain(self.path, error):
                raise explained from None
            problem = f"Cannot open the ledger {self.path}: {getattr(error, 'orig', error)}"
            if isinstance(error, DatabaseError) and self.passing_problem(error):
                # Not a mistake in the set-up, after which systemd would leave us down.
                raise BusyError(problem, remedy="Check its disk, and try again") from None
            remedy = "Check `state_dir`, its owner and its disk; if the file is damaged, restore it"
            raise ConfigError(problem, remedy=remedy) from None

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        idle = self._idle
        try:
            db = idle.pop()
        except IndexError:
            db = self.engine.connect()
        try:
            yield db
        except BaseException:
            db.rollback()
            db.connection.rollback()
            raise
        finally:
            idle.append(db) if idle is self._idle else db.close()

    def _transact(self, begin: str, mode: _Mode, work: Callable[[Connection], T]) -> T:
        self.check()
        try:
            with self._connection() as db:
                _set_mode(db, mode)
                drive(db, begin, {})
                result = work(db)
                drive(db, "COMMIT", {})
                return result
        except DatabaseError as error:
            self.check()  # the file may have gone since the check above
            is_lasting = self._held and not self.passing_problem(error)
            if is_lasting and (fault := file_faults.explain(self.path, error)):
                self._fault = fault  # for every later caller, since this one may outlive it
                raise fault from None
            raise


def _set_mode(db: Connection, mode: _Mode) -> None:
    if db.info.get("mode", _SYNCED) is not mode:
        db.info["mode"] = None  # in case one of them fails
        for pragma in mode:
            drive(db, f"PRAGMA {pragma}", {})
        db.info["mode"] = mode


def copy(source: Path, target: Path) -> None:
    """Write a consistent copy of a database while others go on writing to it."""
    backups.write(source, target)
