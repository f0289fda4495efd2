"""An agent's live sessions: a process for each thread, started on demand and closed when idle."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import anyio
from anyio.abc import TaskGroup

from ...chat.threads import Thread
from ...common.errors import OperatorError, first_cause
from ...common.logs import log
from ...common.waiting import Bell
from ...proxy.guards.classify import Finding, Outcome
from ...proxy.process import CannotStart
from ...roster.loading import Agent
from ...runner import claims
from ...runner.session import StartFailed
from ..runtime import AgentRuntime
from .live_session import LiveSession, SessionStarter


@dataclass
class _Holder:
    """Lets turns borrow a session from the task that owns its process."""

    agent: Agent
    result: LiveSession | StartFailed | None = None
    idle_since: float | None = None
    closing: bool = False
    poke: Bell = field(default_factory=Bell)
    ready: anyio.Event = field(default_factory=anyio.Event)
    closed: anyio.Event = field(default_factory=anyio.Event)
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)

    @property
    def is_over(self) -> bool:
        return self.closing or (
            isinstance(self.result, LiveSession) and self.result.unprompted.is_ended
        )

    @property
    def worth(self) -> tuple[bool, bool, bool, float]:
        """The session with the least is the first to make room."""
        is_busy = isinstance(self.result, LiveSession) and self.result.unprompted.is_busy
        return not self.closing, self.idle_since is None, is_busy, self.idle_since or 0

    async def close(self) -> None:
        self.closing = True
        self.scope.cancel()
        await self.closed.wait()


class SessionPool:
    def __init__(self, runtime: AgentRuntime, starter: SessionStarter, tasks: TaskGroup) -> None:
        self._runtime = runtime
        self._starter = starter
        self._tasks = tasks
        self._holders: dict[str, _Holder] = {}

    @asynccontextmanager
    async def borrow(self, thread: Thread, agent: Agent) -> AsyncIterator[LiveSession]:
        """Lend the thread's session, starting one if need be, or raise StartFailed."""
        if (holder := self._holders.get(thread.key)) and (
            holder.is_over or holder.agent is not agent
        ):
            await holder.close()
        if thread.key not in self._holders:
            await self._make_room()
            self._holders[thread.key] = _Holder(agent)
            self._tasks.start_soon(self._hold, thread, self._holders[thread.key])
        holder = self._holders[thread.key]
        holder.idle_since = None
        try:
            await holder.ready.wait()
            if not isinstance(holder.result, LiveSession):
                raise holder.result or _failed("it was stopped as it started")
            yield holder.result
        finally:
            holder.idle_since = time.monotonic()
            holder.poke.ring()

    @property
    def threads(self) -> set[str]:
        return set(self._holders)

    async def close(self, thread: str) -> None:
        """Return once the session's whole process tree has gone."""
        if holder := self._holders.get(thread):
            await holder.close()

    async def _make_room(self) -> None:
        # The dispatcher runs at most `sessions` turns, so a full pool has an idle session.
        while len(self._holders) >= self._runtime.limits.sessions:
            await min(self._holders.values(), key=lambda holder: holder.worth).close()

    async def _hold(self, thread: Thread, holder: _Holder) -> None:
        try:
            with holder.scope:
                async with self._starter.open(thread, holder.agent) as live:
                    try:
                        holder.result = live
                        holder.ready.set()
                        await self._stay(holder, live)
                    finally:
                        holder.closing = True
        except* Exception as group:
            error = first_cause(group)
            if not isinstance(error, StartFailed | CannotStart | OperatorError | OSError):
                log.error("session.fault", agent=self._runtime.name, exc_info=error)
            holder.result = error if isinstance(error, StartFailed) else _failed(str(error))
        finally:
            del self._holders[thread.key]
            holder.ready.set()
            holder.closed.set()
            log.debug("session.closed", agent=self._runtime.name, thread=thread.key)

    async def _stay(self, holder: _Holder, live: LiveSession) -> None:
        """Return when the session has died, been stopped, or been idle for long enough."""
        acp, work, host = live.session.acp, live.unprompted, self._starter.host
        acp.on_gone = work.on_change = holder.poke.ring
        while not acp.gone:
            wait = None
            if holder.idle_since is not None and work.is_ended:
                return
            if holder.idle_since is not None and not work.is_busy:
                idle_for = time.monotonic() - max(holder.idle_since, work.active_at)
                wait = self._runtime.limits.session_idle - idle_for
                if wait <= 0 or host.wanted:
                    return
                wait = min(wait, claims.POLL_S * 2) if host.places else wait
            await holder.poke.wait(wait)


def _failed(detail: str) -> StartFailed:
    return StartFailed(Finding(Outcome.CRASHED, detail=detail), login_advice="")
