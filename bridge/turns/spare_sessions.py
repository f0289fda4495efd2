"""Sessions that are opened ahead of need, so that a new thread does not wait for an agent to start.

A spare calls no model and knows of no thread.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from anyio.abc import TaskGroup

from ...chat.threads import Thread
from ...common import clock
from ...common.logs import log
from ...common.text import digest
from ...common.waiting import Bell
from ...ledger import sessions
from ...proxy.process import CannotStart
from ...runner import host_locks
from ...runner.session import StartFailed
from ...runner.spare_worktrees import SpareWorktree
from ..runtime import AgentRuntime
from ..workdirs import folder_for, worktree_for
from .held_session import HeldSession
from .live_session import LiveSession, SessionStarter

START_AFTER_S = 2
"""From the start of a turn. By then it has reached its model, and has the processor to spare."""


@dataclass(eq=False)
class _Spare:
    held: HeldSession
    folder: Path
    worktree: SpareWorktree | None
    shown_on_host: AsyncExitStack = field(default_factory=AsyncExitStack)


class SpareSessions:
    """Keeps `spare_sessions` ready, from an agent's turn until it has been idle for `session_idle`.

    A spare that fails or has to give way is replaced only after another turn.
    """

    def __init__(
        self,
        runtime: AgentRuntime,
        starter: SessionStarter,
        tasks: TaskGroup,
        close_old_sessions: Callable[[], Awaitable[None]],
    ) -> None:
        self.folder = runtime.agent.workdir
        """Where the latest new session works. The next one is expected there too."""
        self._runtime = runtime
        self._starter = starter
        self._tasks = tasks
        self._close_old_sessions = close_old_sessions
        self._spares: list[_Spare] = []
        self._turns = 0
        self._used_at = -float("inf")
        self._start_at: float | None = None
        """When to close the sessions that spares have replaced, and then start what is missing."""
        self._is_missing = False
        self._changed = Bell()

    @contextmanager
    def during_turn(self, *, on_fallback: bool) -> Iterator[None]:
        ready = sum(spare.folder == self.folder for spare in self._spares)
        if ready < self._runtime.limits.spare_sessions and not on_fallback:
            self._plan_start()
        self._turns += 1
        try:
            yield
        finally:
            self._turns -= 1
            self._used_at = clock.monotonic()

    async def take(self, thread: Thread) -> HeldSession | None:
        """Return a running session for a thread that has had none, if a spare will do for it."""
        runtime = self._runtime
        if not self._spares or not await self._is_new(thread):
            return None
        folder = folder_for(runtime, thread)
        if not (spare := next((each for each in self._spares if each.folder == folder), None)):
            return None
        self._spares.remove(spare)
        is_given = False
        try:
            is_given = await self._give(spare, thread)
        except (StartFailed, CannotStart, OSError):
            pass  # the thread starts a session of its own, and is told if that fails too
        finally:
            if not is_given:
                spare.held.begin_closing()
        return spare.held if is_given else None

    def drop(self) -> None:
        """Call this when what an agent reads as it starts may have changed, such as its login."""
        for spare in self._spares:
            spare.held.begin_closing()
        self._spares, self._is_missing = [], False

    async def run(self) -> NoReturn:
        with self._runtime.handle.on_change(self._on_reload):
            while True:
                if self._start_at is not None and self._start_at <= clock.monotonic():
                    await self._close_old_sessions()
                    self._start_missing()
                await self._changed.wait(self._drop_unwanted())

    @property
    def _wanted_for(self) -> float:
        """Return the seconds until the agent counts as idle, if it has no more turns."""
        idle_for = 0 if self._turns else clock.monotonic() - self._used_at
        return self._runtime.limits.session_idle - idle_for

    def _on_reload(self) -> None:
        is_kept = bool(self._spares) or self._is_missing
        self.drop()
        if is_kept and self.folder in self._runtime.agent.all_workdirs:
            self._plan_start()

    def _plan_start(self) -> None:
        self._is_missing = True
        if self._start_at is None:
            self._start_at = clock.monotonic() + START_AFTER_S
            self._changed.ring()

    def _drop_unwanted(self) -> float | None:
        """Return how soon to look again."""
        host = self._starter.host
        if self._spares and (self._wanted_for <= 0 or host.is_short):
            self.drop()
        waits = [] if self._start_at is None else [self._start_at - clock.monotonic()]
        if self._spares:
            waits.append(host_locks.POLL_S if host.places else self._wanted_for)
        return min(waits, default=None)

    def _start_missing(self) -> None:
        runtime, is_missing = self._runtime, self._is_missing
        self._start_at, self._is_missing = None, False
        if not is_missing or self._wanted_for <= 0 or runtime.is_removed:
            return
        if any(spare.folder != self.folder for spare in self._spares):
            self.drop()
        for _ in range(runtime.limits.spare_sessions - len(self._spares)):
            roster, agent = runtime.roster, runtime.agent
            worktree = SpareWorktree(roster, agent, self.folder) if agent.table.worktrees else None
            spare = _Spare(HeldSession(runtime, self._starter), self.folder, worktree)
            self._spares.append(spare)
            self._tasks.start_soon(self._hold, spare)

    async def _hold(self, spare: _Spare) -> None:
        await spare.held.run(self._open(spare))
        if spare in self._spares:
            self._spares.remove(spare)

    @asynccontextmanager
    async def _open(self, spare: _Spare) -> AsyncIterator[LiveSession]:
        host = self._starter.host
        if host.is_short or (place := host.free_place()) is None:
            raise CannotStart("`host_sessions` leaves no place for a spare")
        with place:
            async with spare.shown_on_host:
                await spare.shown_on_host.enter_async_context(host.showing_spare())
                if spare not in self._spares:  # a thread has taken it already
                    await spare.shown_on_host.aclose()
                async with self._starter.open_spare(spare.folder, spare.worktree) as live:
                    yield live

    async def _is_new(self, thread: Thread) -> bool:
        """Another agent may have made the thread's worktree, although this one has no session."""
        runtime, worktree = self._runtime, worktree_for(self._runtime, thread)
        if worktree and worktree.was_made:
            return False
        return not await runtime.ledger.glance(sessions.load, runtime.pubkey, thread.key)

    async def _give(self, spare: _Spare, thread: Thread) -> bool:
        runtime, held = self._runtime, spare.held
        wanted = worktree_for(runtime, thread)
        await spare.shown_on_host.aclose()
        live = await held.started()
        # A system prompt cannot be taken back, and may quote a note that has since been removed.
        briefing = digest(await runtime.prompt_writer.briefing(runtime.ledger))
        if held.is_outdated or (live.saved.briefing and live.saved.briefing != briefing):
            return False
        if spare.worktree and wanted and not await spare.worktree.give_to(wanted):
            return False
        live.warn_of(wanted, runtime.name)
        log.info("session.spare_taken", agent=runtime.name, thread=thread.key)
        return not held.is_closing
