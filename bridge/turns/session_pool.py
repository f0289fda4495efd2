"""An agent's live sessions: a process for each thread, started on demand and closed when idle."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import anyio
from anyio.abc import TaskGroup

from ...chat.threads import Thread
from ...common import clock
from ...common.errors import OperatorError, first_cause
from ...common.logs import log
from ...common.waiting import Bell
from ...proxy.guards.classify import Finding, Outcome
from ...proxy.process import CannotStart
from ...roster.loading import Agent, Roster
from ...runner import host_locks
from ...runner.session import StartFailed
from ..runtime import AgentRuntime
from .admission import AdmittedTurn
from .live_session import LiveSession, SessionStarter


@dataclass
class _Holder:
    """One session in the pool. A task of its own runs the process, and turns borrow it."""

    on_fallback: bool
    roster: Roster
    settings: object
    """What `SessionStarter.settings` returned for that roster."""
    inodes: dict[Path, int | None]
    """Of the paths that its sandbox protects. A file that is replaced loses that protection."""
    result: LiveSession | StartFailed | None = None
    idle_since: float | None = None
    closing: bool = False
    changed: Bell = field(default_factory=Bell)
    ready: anyio.Event = field(default_factory=anyio.Event)
    closed: anyio.Event = field(default_factory=anyio.Event)
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)

    @property
    def is_over(self) -> bool:
        return self.closing or (
            isinstance(self.result, LiveSession) and self.result.unprompted.is_ended
        )

    @property
    def has_background_work(self) -> bool:
        return isinstance(self.result, LiveSession) and self.result.unprompted.is_busy

    @property
    def priority(self) -> tuple[bool, bool, bool, float]:
        """When the pool is full, the session with the lowest is closed first."""
        is_in_turn = self.idle_since is None
        return not self.closing, is_in_turn, self.has_background_work, self.idle_since or 0

    async def close(self) -> None:
        self.closing = True
        self.scope.cancel()
        await self.closed.wait()


class SessionPool:
    """Keeps up to `sessions` of an agent's sessions open, one for each thread."""

    def __init__(self, runtime: AgentRuntime, starter: SessionStarter, tasks: TaskGroup) -> None:
        self._runtime = runtime
        self._starter = starter
        self._tasks = tasks
        self._holders: dict[str, _Holder] = {}

    @asynccontextmanager
    async def borrow(self, admitted: AdmittedTurn) -> AsyncIterator[LiveSession]:
        """Lend the thread's session, starting one if need be, or raise StartFailed."""
        thread, on_fallback = admitted.thread, admitted.on_fallback
        if (holder := self._holders.get(thread.key)) and (
            holder.is_over or holder.on_fallback != on_fallback or self._is_outdated(holder)
        ):
            await holder.close()
        if thread.key not in self._holders:
            await self._make_room()
            holder = _Holder(
                on_fallback, self._runtime.roster, self._settings(), _inodes(self._starter.mounts())
            )
            self._holders[thread.key] = holder
            agent = self._runtime.agent
            self._tasks.start_soon(
                self._hold, thread, (on_fallback and agent.fallback) or agent, holder
            )
        holder = self._holders[thread.key]
        holder.idle_since = None
        try:
            await holder.ready.wait()
            if not isinstance(holder.result, LiveSession):
                raise holder.result or _failed("it was stopped as it started")
            yield holder.result
        finally:
            holder.idle_since = clock.monotonic()
            holder.changed.ring()

    @property
    def threads(self) -> set[str]:
        return set(self._holders)

    @property
    def has_background_work(self) -> bool:
        return any(holder.has_background_work for holder in self._holders.values())

    @property
    def has_outdated_work(self) -> bool:
        """Say whether a session is at work on settings that a reload has since changed."""
        return any(
            (holder.idle_since is None or holder.has_background_work) and self._is_outdated(holder)
            for holder in self._holders.values()
        )

    async def close(self, thread: str) -> None:
        """Return once the session's whole process tree has gone."""
        if holder := self._holders.get(thread):
            await holder.close()

    def _settings(self) -> object:
        try:
            return self._starter.settings()
        except OperatorError as error:  # as for an `env_file` that has become unreadable
            return error

    def _is_outdated(self, holder: _Holder) -> bool:
        if holder.roster is not (roster := self._runtime.roster):
            if holder.settings != self._settings():
                return True
            holder.roster = roster
        return holder.inodes != _inodes(holder.inodes)

    async def _make_room(self) -> None:
        while len(self._holders) >= self._runtime.limits.sessions:
            lowest = min(self._holders.values(), key=lambda holder: holder.priority)
            if lowest.idle_since is None and not lowest.closing:
                return  # all are in turns, which began before a reload lowered `sessions`
            await lowest.close()

    async def _hold(self, thread: Thread, agent: Agent, holder: _Holder) -> None:
        try:
            with holder.scope, self._runtime.handle.on_change(holder.changed.ring):
                async with self._starter.open(
                    thread, agent, on_fallback=holder.on_fallback
                ) as live:
                    try:
                        holder.result = live
                        holder.ready.set()
                        await self._keep_open(holder, live)
                    finally:
                        holder.closing = True
        except* Exception as group:
            error = first_cause(group)
            is_expected = isinstance(error, StartFailed | CannotStart | OperatorError | OSError)
            if not (is_expected or self._runtime.ledger.is_lost(error)):
                log.error("session.fault", agent=self._runtime.name, exc_info=error)
            holder.result = error if isinstance(error, StartFailed) else _failed(str(error))
        finally:
            del self._holders[thread.key]
            holder.ready.set()
            holder.closed.set()
            log.debug("session.closed", agent=self._runtime.name, thread=thread.key)

    async def _keep_open(self, holder: _Holder, live: LiveSession) -> None:
        """Return when the session has died, been stopped, or is idle and no longer wanted."""
        acp, work, host = live.session.acp, live.unprompted, self._starter.host
        acp.on_gone = work.on_change = holder.changed.ring
        while not acp.gone:
            wait = None
            if holder.idle_since is not None and work.is_ended:
                return
            if holder.idle_since is not None and not work.is_busy:
                idle_for = clock.monotonic() - max(holder.idle_since, work.active_at)
                wait = self._runtime.limits.session_idle - idle_for
                if wait <= 0 or host.wanted or self._is_outdated(holder):
                    return
                wait = min(wait, host_locks.POLL_S * 2) if host.places else wait
            await holder.changed.wait(wait)


def _inodes(paths: Iterable[Path]) -> dict[Path, int | None]:
    found: dict[Path, int | None] = dict.fromkeys(paths)
    for path in found:
        with suppress(OSError):
            found[path] = path.stat().st_ino
    return found


def _failed(detail: str) -> StartFailed:
    return StartFailed(Finding(Outcome.CRASHED, detail=detail), login_advice="")
