"""An agent's live sessions: a process for each thread, started on demand and closed when idle."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from anyio.abc import TaskGroup

from ...chat.threads import Thread
from ...common.logs import log
from ..runtime import AgentRuntime
from ..workdirs import folder_for
from .admission import AdmittedTurn
from .held_session import HeldSession
from .live_session import LiveSession, SessionStarter
from .spare_sessions import SpareSessions


class SessionPool:
    """Keeps up to `sessions` of an agent's sessions open, one for each thread, and its spares."""

    def __init__(self, runtime: AgentRuntime, starter: SessionStarter, tasks: TaskGroup) -> None:
        self.spares = SpareSessions(runtime, starter, tasks, partial(self._make_room, 0, wait=True))
        self._runtime = runtime
        self._starter = starter
        self._tasks = tasks
        self._held: dict[str, HeldSession] = {}
        tasks.start_soon(self.spares.run)

    @asynccontextmanager
    async def borrow(self, admitted: AdmittedTurn) -> AsyncIterator[LiveSession]:
        """Lend the thread's session, starting one if need be, or raise StartFailed."""
        thread, on_fallback = admitted.thread, admitted.on_fallback
        if (held := self._held.get(thread.key)) and (
            held.is_over or held.on_fallback != on_fallback or held.is_outdated
        ):
            await held.close()
        held = self._held.get(thread.key) or await self._add(thread, on_fallback=on_fallback)
        held.idle_since = None
        try:
            live = await held.started()
            with self.spares.during_turn(on_fallback=on_fallback):
                yield live
        finally:
            held.rest()

    @property
    def threads(self) -> set[str]:
        return set(self._held)

    @property
    def has_background_work(self) -> bool:
        return any(held.has_background_work for held in self._held.values())

    @property
    def has_outdated_work(self) -> bool:
        """Say whether a session is at work on settings that a reload has since changed."""
        return any(
            (held.idle_since is None or held.has_background_work) and held.is_outdated
            for held in self._held.values()
        )

    async def close(self, thread: str) -> None:
        """Return once the session's whole process tree has gone."""
        if held := self._held.get(thread):
            await held.close()

    async def _add(self, thread: Thread, *, on_fallback: bool) -> HeldSession:
        def forget() -> None:
            del self._held[thread.key]
            log.debug("session.closed", agent=self._runtime.name, thread=thread.key)

        # A spare takes no more room than it had, so an old session is closed only later.
        held = None if on_fallback else await self.spares.take(thread)
        if held is None:
            # On a full host, starting at once would take the place of another agent's session.
            must_wait = not self._runtime.limits.spare_sessions or self._starter.host.is_full
            await self._make_room(1, wait=must_wait)
            held = HeldSession(self._runtime, self._starter, on_fallback=on_fallback)
            self._tasks.start_soon(held.run, self._starter.open(thread, on_fallback=on_fallback))
        self._held[thread.key], held.on_closed = held, forget
        self.spares.folder = folder_for(self._runtime, thread)
        return held

    async def _make_room(self, needed: int, *, wait: bool) -> None:
        """Close the sessions that are least used. With `wait`, they count until they have gone."""
        while True:
            counted = [held for held in self._held.values() if wait or not held.is_closing]
            if len(counted) + needed <= self._runtime.limits.sessions:
                return
            lowest = min(counted, key=_priority)
            if lowest.idle_since is None and not lowest.is_closing:
                return  # all are in turns, which began before a reload lowered `sessions`
            lowest.begin_closing()
            if wait:
                await lowest.close()


def _priority(held: HeldSession) -> tuple[bool, bool, bool, float]:
    """When the pool is full, the session with the lowest is closed first."""
    is_in_turn = held.idle_since is None
    return not held.is_closing, is_in_turn, held.has_background_work, held.idle_since or 0
