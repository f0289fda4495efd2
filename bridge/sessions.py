"""An agent's live sessions: a process for each thread, started on demand and closed when idle."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import anyio
from anyio.abc import TaskGroup

from ..chat.threads import Thread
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
from ..roster.loading import Agent
from ..runner import claims, launcher
from ..runner.claims import HostSessions
from . import context
from .attachments import Tray
from .mcp.catalogue import tools_for
from .mcp.server import ChatServer, Door
from .seat import Seat
from .workplaces import workplace


@dataclass
class Live:
    """A running session, and what it has been told."""

    session: Session
    door: Door
    tray: Tray
    saved: Saved
    rebuilt: bool
    """The thread had a session with turns in it, which could not be restored."""
    topic: str = ""
    """What its context pack is chosen for."""
    up_to: set[str] = field(default_factory=set)
    """The latest events in its thread when it was last shown all of that."""


@dataclass
class _Holder:
    """Lets turns borrow a session from the task that owns its process."""

    agent: Agent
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
        self._holders: dict[str, _Holder] = {}
        self._program: str | None = None

    @asynccontextmanager
    async def lease(self, thread: Thread, agent: Agent) -> AsyncIterator[Live]:
        """Lend the thread's session, starting one if need be, or raise SessionFailed."""
        if (holder := self._holders.get(thread.key)) and (
            holder.closing or holder.agent is not agent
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
            if not isinstance(holder.result, Live):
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
        while len(self._holders) >= self._seat.limits.sessions:
            never = float("inf")
            await min(
                self._holders.values(), key=lambda h: 0 if h.closing else h.idle_since or never
            ).close()

    async def _hold(self, thread: Thread, holder: _Holder) -> None:
        seat, agent = self._seat, holder.agent
        tray = Tray(launcher.family_of(seat.roster, agent))
        try:
            with holder.scope, closing(tray), self._server.door(tools_for(seat)) as door:
                async with (
                    workplace(seat, thread) as folder,
                    self._host.place(),
                    open_agent(launcher.launch_of(seat.roster, agent, folder=folder)) as session,
                ):
                    try:
                        told, rebuilt = await self._begin(thread.key, agent, folder, session, door)
                        holder.result = Live(session, door, tray, told, rebuilt)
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
            del self._holders[thread.key]
            holder.ready.set()
            holder.closed.set()
            log.debug("session.closed", agent=self._seat.name, thread=thread.key)

    async def _begin(
        self, thread: str, agent: Agent, folder: Path, session: Session, door: Door
    ) -> tuple[Saved, bool]:
        """Return what the session has been told, and whether it stands in for a lost one."""
        seat, setup = self._seat, digest(repr((agent.table.command, folder, agent.settings)))
        saved = await seat.ledger.read(sessions.load, seat.pubkey, thread)
        earlier = saved if saved and saved.setup == setup else None
        briefing = await context.Writer(seat).briefing()
        limit, restoring = seat.limits.start_timeout, None
        try:
            with anyio.move_on_after(limit) as clock:
                await session.initialize()
                servers = [door.entry(http=session.takes_http_mcp), *launcher.servers_of(agent)]
                restoring = earlier
                earlier_id = earlier.id if earlier else None
                restored = await session.begin(folder, servers, briefing, earlier_id)
                restoring = earlier if restored else None
                await session.configure(agent.settings)
            if clock.cancelled_caught:
                raise _failed(f"it did not start within {format_duration(limit)} (`start_timeout`)")
        except SessionFailed as failure:
            if restoring and failure.finding.outcome in (Outcome.CRASHED, Outcome.BROKEN):
                # Restoring it may be what hangs or kills the agent, so the next try starts afresh.
                lost = replace(restoring, setup="")
                await seat.ledger.write(sessions.save, seat.pubkey, thread, lost, time.time())
            raise
        await self._note_program(one_line(session.version, 100))
        log.info("session.started", agent=seat.name, thread=thread, restored=restored)
        told = Saved(session.id, setup)
        if restored and earlier:
            session.totals.cost = earlier.cost
            told = replace(told, cost=earlier.cost) if session.quirks.loads_any_id else earlier
        if session.takes_system_prompt:
            told = replace(told, briefing=digest(briefing))
        return told, bool(saved and saved.shown) and not restored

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
