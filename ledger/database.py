"""Opens the ledger and runs transactions on it."""

import asyncio
import copy
import itertools
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any, Concatenate, Generic, NoReturn, ParamSpec, Self, TypeVar

import anyio
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from ..common import clock, steady_clock
from ..common.errors import OperatorError, first_cause, how_to_install
from ..common.logs import log
from ..common.waiting import Bell, backoff
from ..roster.loading import Roster
from . import file_faults, future_dates, wakeups
from .backend import Backend, Unconfirmed, is_current
from .leases import LeaseLost
from .sqlite import FILE_NAME, Sqlite
from .wakeups import Change, Topic, Watchers

P = ParamSpec("P")
T = TypeVar("T")

_MOST_IN_ONE_COMMIT = 50
_ASK_AGAIN_S = 0.5
_MEND_DATES_EVERY_S = 30
_KNOWN_TO_THE_RELAY = (Topic.REQUESTS, Topic.DELIVERIES)


class _MustBeSynced(Exception):
    pass


@dataclass(eq=False)
class _Write(Generic[T]):
    work: Callable[[Connection], T]
    result: list[T] = field(default_factory=list)
    doubt: Unconfirmed | None = None
    """While this is set, the result stands only if its commit turns out to have landed."""
    changes: set[Change] = field(default_factory=set)
    """What its transaction announced."""


class _Threads:
    """Always the same few. Each thread that ever runs SQLite keeps some megabytes from malloc."""

    def __init__(self, count: int) -> None:
        self._free = anyio.Semaphore(count, fast_acquire=True)
        self._pool = ThreadPoolExecutor(count, "ledger")

    async def run(self, work: Callable[[], T]) -> T:
        """Waiting for a thread can be cancelled. Work that has begun is seen through."""
        async with self._free:
            with anyio.CancelScope(shield=True):
                result = await asyncio.get_running_loop().run_in_executor(self._pool, work)
        return result

    def close(self) -> None:
        self._pool.shutdown(wait=False)


class Database:
    """Runs transactions on worker threads, and wakes those who wait for their changes."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._check: Callable[[Connection], None] = lambda db: None
        self._unwritten: list[_Write[Any]] = []
        self._watchers = Watchers()
        self._writing = anyio.Lock(fast_acquire=True)
        self._writer, self._readers = _Threads(1), _Threads(2)

    def fenced(self, check: Callable[[Connection], None]) -> Self:
        """Return a view whose every write first runs `check`, in the same transaction."""
        view = copy.copy(self)
        view._check = check
        return view

    def is_lost(self, error: BaseException) -> bool:
        """Say whether an error comes of a lost lease or a damaged database, and so is no bug.

        The task that holds the lease, or checks the database, meets the same fault and reports it.
        """
        return isinstance(error, LeaseLost) or self.backend.explain(error) is not None

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commit all of `work` or none. If the database is busy, full or away, wait that out."""

        def checked(db: Connection) -> T:
            self._check(db)
            return work(db, *args, **kwargs)

        self._unwritten.append(mine := _Write(checked))
        try:
            async with self._writing:
                while mine.doubt or not mine.result:
                    await (self._confirm if mine.doubt else self._write_together)(mine)
            return mine.result[0]
        finally:
            self._unwritten.remove(mine)

    async def write_quickly(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Store a few rows about what the relay holds, without a thread or a wait for the disk.

        They survive a crash of the process. A power cut before the next `write` may lose them, and
        they are then learned from the relay again. Work that leads to anything but a turn, such as
        a post, is not like that, and is done as by `write`.
        """

        def transaction(db: Connection) -> tuple[T, set[Change]]:
            wakeups.take_announced(db)  # left by a transaction that was rolled back
            self._check(db)
            result, changes = work(db, *args, **kwargs), wakeups.take_announced(db)
            if any(change.topic not in _KNOWN_TO_THE_RELAY for change in changes):
                raise _MustBeSynced
            return result, changes

        await anyio.lowlevel.checkpoint_if_cancelled()
        if isinstance(self.backend, Sqlite) and not self._unwritten:
            with suppress(DatabaseError, _MustBeSynced):
                result, changes = self.backend.write_unsynced(transaction)
                self._watchers.wake(changes)
                return result
        return await self.write(work, *args, **kwargs)

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(
            lambda: self.backend.read(lambda db: work(db, *args, **kwargs)), self._readers
        )

    async def glance(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Read a few rows by an index. From a local file, that costs less than a thread does."""
        if isinstance(self.backend, Sqlite):
            await anyio.lowlevel.checkpoint_if_cancelled()
            with suppress(DatabaseError):
                return self.backend.read(lambda db: work(db, *args, **kwargs))
        return await self.read(work, *args, **kwargs)

    def watch(
        self, *topics: Topic, agent: str | None = None, bell: Bell | None = None
    ) -> AbstractContextManager[Bell]:
        """Yield a bell that rings after each commit on these topics, for one agent or all.

        Enter the block before reading, so that no change falls between the read and the wait.
        Commits of other processes are noticed only while `listen` runs.
        """
        return self._watchers.watch(topics, agent, bell or Bell())

    async def listen(self) -> NoReturn:
        """Wake this process's loops for what other processes commit."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_listening)
            while True:
                await clock.sleep(wakeups.SLOW_POLL_S)
                self._watchers.wake_shared()
        raise AssertionError("unreachable")

    def close(self) -> None:
        self._writer.close()
        self._readers.close()
        self.backend.close()

    async def _keep_listening(self) -> NoReturn:
        for failures in itertools.count(1):
            try:
                await self.backend.listen(self._watchers.wake_shared)
            except OSError as error:
                log.warning("ledger.not_listening", problem=str(error), tries=failures)
            await clock.sleep(backoff(failures))
        raise AssertionError("unreachable")

    async def _write_together(self, mine: _Write[T]) -> None:
        """Those that have queued up share one commit, and so one wait for the disk."""

        changes: set[Change] = set()

        def commit(batch: list[_Write[Any]]) -> None:
            results, doubt = list[Any](), None

            def transaction(db: Connection) -> None:
                wakeups.take_announced(db)  # left by a transaction that was rolled back
                results.extend(each.work(db) for each in batch)
                changes.update(wakeups.take_announced(db))

            try:
                self.backend.write(transaction)
            except Unconfirmed as unconfirmed:
                doubt = unconfirmed
            for each, result in zip(batch, results, strict=True):
                each.result, each.doubt, each.changes = [result], doubt, changes
            if not doubt:
                self._notify_others(changes)

        def commit_all() -> None:
            batch = [each for each in list(self._unwritten) if not each.result][
                :_MOST_IN_ONE_COMMIT
            ]
            try:
                commit(batch)
            except Exception as error:
                if len(batch) == 1 or (
                    isinstance(error, DatabaseError) and self.backend.passing_problem(error)
                ):
                    raise
                commit([mine])  # so that a fault is raised to whoever brought it

        try:
            await self._run(commit_all, self._writer)
        finally:  # for the whole batch, since another of its writers may have been cancelled
            self._watchers.wake(changes)

    def _notify_others(self, changes: set[Change]) -> None:
        if text := wakeups.notification_for(changes):
            self.backend.notify(text)

    async def _confirm(self, mine: _Write[T]) -> None:
        assert mine.doubt is not None
        landed = await self._run(mine.doubt.was_committed, self._writer)
        if landed is None:
            await clock.sleep(_ASK_AGAIN_S)
        else:
            mine.result, mine.doubt = mine.result if landed else [], None
            self._watchers.wake(mine.changes)
            await self._run(lambda: self._notify_others(mine.changes), self._writer)

    async def _run(self, transaction: Callable[[], T], threads: _Threads) -> T:
        failures = 0
        while True:
            try:
                return await threads.run(transaction)
            except DatabaseError as error:
                if not (problem := self.backend.passing_problem(error)):
                    raise
                failures += 1
                remedy = {"remedy": file_faults.MAKE_ROOM} if "FULL" in problem.upper() else {}
                log.warning("ledger.waiting", problem=problem, tries=failures, **remedy)
                await clock.sleep(backoff(failures, first=0.05, longest=5))


class Ledger(Database):
    async def listen(self) -> NoReturn:
        """Also raise OperatorError once the ledger is damaged or gone, and mend its dates."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_checking)
            tasks.start_soon(self._keep_mending_dates)
            await super().listen()
        raise AssertionError("unreachable")

    async def _keep_checking(self) -> NoReturn:
        while True:
            await clock.sleep(wakeups.SLOW_POLL_S)
            self.backend.check()

    async def _keep_mending_dates(self) -> NoReturn:
        await clock.sleep(steady_clock.SETTLE_S)  # a machine may boot with a slow clock
        while True:
            if count := await self.write(future_dates.pull_back, steady_clock.latest()):
                log.warning("ledger.dates_mended", count=count)
            await clock.sleep(_MEND_DATES_EVERY_S)

    @classmethod
    @asynccontextmanager
    async def open(cls, roster: Roster, *, read_only: bool = False) -> AsyncIterator["Ledger"]:
        """Create or upgrade the ledger if need be. A current one is opened without any lock."""
        if roster.file.database and (roster.state_dir / FILE_NAME).exists():
            problem = f"is set, and there is a SQLite ledger in {roster.state_dir}"
            raise roster.source.error(["database"], problem, remedy="Run `beekeep ledger move`")
        async with cls.on(backend_of(roster, read_only=read_only)) as ledger:
            yield ledger

    @classmethod
    @asynccontextmanager
    async def on(cls, backend: Backend) -> AsyncIterator["Ledger"]:
        """If a fault of the database ends the block, raise that fault with its remedy."""
        with closing(cls(backend)) as ledger:
            if not await anyio.to_thread.run_sync(is_current, backend):
                await anyio.to_thread.run_sync(backend.migrate)
            await anyio.to_thread.run_sync(backend.hold)
            try:
                yield ledger
            except Exception as error:
                cause = first_cause(error)
                is_plain = error is cause and isinstance(cause, OperatorError)
                if not is_plain and (fault := backend.explain(cause)):
                    raise fault from None
                raise

    @classmethod
    @asynccontextmanager
    async def peek(cls, roster: Roster) -> AsyncIterator["Ledger | None"]:
        """Open the ledger to read, without making, upgrading or locking it. None if we cannot."""
        exists = roster.file.database or (roster.state_dir / FILE_NAME).exists()
        with closing(cls(backend_of(roster, read_only=True))) as ledger:
            current = exists and await anyio.to_thread.run_sync(is_current, ledger.backend)
            yield ledger if current else None


def backend_of(roster: Roster, *, read_only: bool = False) -> Backend:
    if not roster.file.database:
        return Sqlite(roster.state_dir / FILE_NAME, read_only=read_only)
    if not find_spec("psycopg"):
        remedy = how_to_install("postgres")
        raise roster.source.error(["database"], "needs the extra `postgres`", remedy=remedy)
    from .postgres import Postgres

    password = roster.database_password
    return Postgres(roster.file.database, password.read() if password else None)
