"""Keeps one session's process running between the turns that borrow it."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path

import anyio

from ...common import clock
from ...common.errors import OperatorError, first_cause
from ...common.logs import log
from ...common.waiting import Bell
from ...proxy.guards.classify import Finding, Outcome
from ...proxy.process import CannotStart
from ...runner import host_locks
from ...runner.session import StartFailed
from ..runtime import AgentRuntime
from .live_session import LiveSession, SessionStarter


class HeldSession:
    """A session from before its start until its end. `run` needs a task of its own."""

    def __init__(
        self, runtime: AgentRuntime, starter: SessionStarter, *, on_fallback: bool = False
    ) -> None:
        self.on_fallback = on_fallback
        self.on_closed: Callable[[], object] = lambda: None
        self.is_closing = False
        self.idle_since: float | None = None
        """None during a turn, and until the first one."""
        self._runtime = runtime
        self._starter = starter
        self._roster = runtime.roster
        self._settings = self._current_settings()
        self._inodes = _inodes(starter.mounts())
        """Of the paths that its sandbox protects. A file that is replaced loses that protection."""
        self._result: LiveSession | StartFailed | None = None
        self._changed = Bell()
        self._ready, self._closed = anyio.Event(), anyio.Event()
        self._scope = anyio.CancelScope()

    @property
    def is_over(self) -> bool:
        return self.is_closing or (
            isinstance(self._result, LiveSession) and self._result.unprompted.is_ended
        )

    @property
    def has_background_work(self) -> bool:
        return isinstance(self._result, LiveSession) and self._result.unprompted.is_busy

    @property
    def is_outdated(self) -> bool:
        if self._roster is not (roster := self._runtime.roster):
            if self._settings != self._current_settings():
                return True
            self._roster = roster
        return self._inodes != _inodes(self._inodes)

    async def started(self) -> LiveSession:
        """Wait for the session, or raise StartFailed."""
        if not self._ready.is_set():
            await self._ready.wait()
        if not isinstance(self._result, LiveSession):
            raise self._result or _failed("it was stopped as it started")
        return self._result

    def rest(self) -> None:
        self.idle_since = clock.monotonic()
        self._changed.ring()

    def begin_closing(self) -> None:
        self.is_closing = True
        self._scope.cancel()

    async def close(self) -> None:
        """Return once the session's whole process tree has gone."""
        self.begin_closing()
        await self._closed.wait()

    async def run(self, opening: AbstractAsyncContextManager[LiveSession]) -> None:
        try:
            with self._scope, self._runtime.handle.on_change(self._changed.ring):
                async with opening as live:
                    try:
                        self._result = live
                        self._ready.set()
                        await self._keep_open(live)
                    finally:
                        self.is_closing = True
        except* Exception as group:
            error = first_cause(group)
            is_expected = isinstance(error, StartFailed | CannotStart | OperatorError | OSError)
            if not (is_expected or self._runtime.ledger.is_lost(error)):
                log.error("session.fault", agent=self._runtime.name, exc_info=error)
            self._result = error if isinstance(error, StartFailed) else _failed(str(error))
        finally:
            self.is_closing = True
            self.on_closed()
            self._ready.set()
            self._closed.set()

    async def _keep_open(self, live: LiveSession) -> None:
        """Return when the session has died, been stopped, or is idle and no longer wanted."""
        acp, work, host = live.session.acp, live.unprompted, self._starter.host
        acp.on_gone = work.on_change = self._changed.ring
        while not acp.gone:
            wait = None
            if self.idle_since is not None and work.is_ended:
                return
            if self.idle_since is not None and not work.is_busy:
                idle_for = clock.monotonic() - max(self.idle_since, work.active_at)
                wait = self._runtime.limits.session_idle - idle_for
                if wait <= 0 or host.wanted or self.is_outdated:
                    return
                wait = min(wait, host_locks.POLL_S * 2) if host.places else wait
            await self._changed.wait(wait)

    def _current_settings(self) -> object:
        try:
            return self._starter.settings()
        except OperatorError as error:  # as for an `env_file` that has become unreadable
            return error


def _inodes(paths: Iterable[Path]) -> dict[Path, int | None]:
    found: dict[Path, int | None] = dict.fromkeys(paths)
    for path in found:
        with suppress(OSError):
            found[path] = path.stat().st_ino
    return found


def _failed(detail: str) -> StartFailed:
    return StartFailed(Finding(Outcome.CRASHED, detail=detail), login_advice="")
