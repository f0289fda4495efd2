"""An agent's live sessions: a process for each thread, started on demand and closed when idle."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

import anyio
from anyio.abc import TaskGroup

from ..common.errors import OperatorError, first_cause
from ..common.logs import log
from ..common.text import digest, one_line
from ..common.units import format_duration
from ..common.waiting import Bell
from ..ledger import agents, sessions
from ..ledger.sessions import Saved
from ..proxy.guards.classify import Finding, Outcome
from ..proxy.process import CannotStart
from ..proxy.session import Session, SessionFailed, open_agent
from . import claims, context, launcher
from .claims import HostSessions
from .mcp.catalogue import tools_for
from .mcp.server import ChatServer, Door
from .seat import Seat


@dataclass
class Live:
    """A running session, and what it has been told."""

    session: Session
    door: Door
    saved: Saved
    rebuilt: bool
    """The thread had a session with turns in it, which could not be restored."""


@dataclass
class _Holder:
    """Lets turns borrow a session from the task that owns its process."""

    result: Live | SessionFailed | None = None
    idle_since: float | None = None
    closing: bool = False
    poke: Bell = field(default_factory=Bell)
    ready: anyio.Event = field(default_factory=anyio.Event)
    closed: anyio.Event = field(default_factory=anyio.Event)
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)

    async def close(self) -> None:
        self.closing = True
        self.scope.cancel()
        await self.closed.wait()


class SessionPool:
    def __init__(self, seat: Seat, server: ChatServer, tasks: TaskGroup) -> None:
        self._seat = seat
        self._server = server
        self._tasks = tasks
        self._host = HostSessions(seat.roster.state_dir, seat.roster.file.host_sessions)
        self._setup = digest(repr((seat.agent.table.command, seat.agent.workdir)))
        self._holders: dict[str, _Holder] = {}
        self._program: str | None = None

    @asynccontextmanager
    async def lease(self, thread: str) -> AsyncIterator[Live]:
        """Lend the thread's session, starting one if need be, or raise SessionFailed."""
        if (holder := self._holders.get(thread)) and holder.closing:
            await holder.closed.wait()
        if thread not in self._holders:
            await self._make_room()
            self._holders[thread] = _Holder()
            self._tasks.start_soon(self._hold, thread, self._holders[thread])
        holder = self._holders[thread]
        holder.idle_since = None
        try:
            await holder.ready.wait()
            if not isinstance(holder.result, Live):
                raise holder.result or _failed("it was stopped as it started")
            yield holder.result
        finally:
            holder.idle_since = time.monotonic()
            holder.poke.ring()

    async def close(self, thread: str) -> None:
        """Return once the session's whole process tree has gone."""
        if holder := self._holders.get(thread):
            await holder.close()

    async def _make_room(self) -> None:
        # The dispatcher runs at most `sessions` turns, so a full pool has an idle session.
        while len(self._holders) >= self._seat.limits.sessions:
            never = float("inf")
            await min(
                self._holders.values(), key=lambda h: 0 if h.closing else h.idle_since or never
            ).close()

    async def _hold(self, thread: str, holder: _Holder) -> None:
        try:
            with holder.scope, self._server.door(tools_for(self._seat)) as door:
                launch = launcher.launch_of(self._seat.roster, self._seat.agent)
                async with self._host.place(), open_agent(launch) as session:
                    try:
                        holder.result = await self._begin(thread, session, door)
                        holder.ready.set()
                        await self._stay(holder, session)
                    finally:
                        holder.closing = True
        except* Exception as group:
            error = first_cause(group)
            if not isinstance(error, SessionFailed | CannotStart | OperatorError | OSError):
                log.error("session.fault", agent=self._seat.name, exc_info=error)
            holder.result = error if isinstance(error, SessionFailed) else _failed(str(error))
        finally:
            del self._holders[thread]
            holder.ready.set()
            holder.closed.set()
            log.debug("session.closed", agent=self._seat.name, thread=thread)

    async def _begin(self, thread: str, session: Session, door: Door) -> Live:
        seat = self._seat
        saved = await seat.ledger.read(sessions.load, seat.pubkey, thread)
        earlier = saved if saved and saved.setup == self._setup else None
        briefing = context.Writer(seat).briefing()
        limit, restoring = seat.limits.start_timeout, None
        try:
            with anyio.move_on_after(limit) as clock:
                await session.initialize()
                servers, restoring = [door.entry(http=session.takes_http_mcp)], earlier
                earlier_id = earlier.id if earlier else None
                restored = await session.begin(seat.agent.workdir, servers, briefing, earlier_id)
            if clock.cancelled_caught:
                raise _failed(f"it did not start within {format_duration(limit)} (`start_timeout`)")
        except SessionFailed as failure:
            if restoring and failure.finding.outcome is Outcome.CRASHED:
                # Restoring it may be what hangs or kills the agent, so the next try starts afresh.
                lost = replace(restoring, setup="")
                await seat.ledger.write(sessions.save, seat.pubkey, thread, lost, time.time())
            raise
        await self._note_program(one_line(session.version, 100))
        log.info("session.started", agent=seat.name, thread=thread, restored=restored)
        told = Saved(session.id, self._setup)
        if restored and earlier:
            session.totals.cost = earlier.cost
            told = replace(told, cost=earlier.cost) if session.quirks.loads_any_id else earlier
        if session.takes_system_prompt:
            told = replace(told, briefing=digest(briefing))
        return Live(session, door, told, rebuilt=bool(saved and saved.shown) and not restored)

    async def _note_program(self, program: str) -> None:
        if program != self._program:
            self._program, seat = program, self._seat
            before = await seat.ledger.write(agents.set_program, seat.pubkey, program)
            if before not in (None, program):
                log.warning("agent.changed", agent=seat.name, before=before, now=program)

    async def _stay(self, holder: _Holder, session: Session) -> None:
        """Return when the session has died, or has been idle for long enough."""
        session.on_gone = holder.poke.ring
        while not session.gone:
            wait = None
            if holder.idle_since is not None:
                wait = holder.idle_since + self._seat.limits.session_idle - time.monotonic()
                if wait <= 0 or self._host.wanted:
                    return
                wait = min(wait, claims.POLL_S * 2) if self._host.places else wait
            await holder.poke.wait(wait)


def _failed(detail: str) -> SessionFailed:
    return SessionFailed(Finding(Outcome.CRASHED, detail=detail))
