"""A thread's running session: how it is started or restored, and what it has been told."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import anyio
from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common.errors import first_cause
from ..common.logs import log
from ..common.stored_keys import stored_key
from ..common.text import digest, one_line
from ..ledger import agents, models, sessions
from ..ledger.models import Offer
from ..ledger.sessions import Saved
from ..proxy.guards.classify import Outcome
from ..roster.loading import Agent
from ..runner import launcher
from ..runner.activity import File, Mode, Notice
from ..runner.claims import HostSessions
from ..runner.session import AgentSession, StartFailed, open_session
from . import agent_notices, context, notices
from .attachments import Tray
from .mcp.catalogue import tools_for
from .mcp.server import ChatServer, Door
from .outbox import Outbox
from .seat import Seat
from .unprompted import UnpromptedWork
from .workplaces import folder_for, worktree_for


@dataclass
class Live:
    session: AgentSession
    door: Door
    tray: Tray
    unprompted: UnpromptedWork
    saved: Saved
    rebuilt: bool
    """The thread had a session with turns in it, which could not be restored."""
    warnings: list[str] = field(default_factory=list)
    """What its next turn is to tell the thread."""
    topic: str = ""
    """What its context pack is chosen for."""
    up_to: set[str] = field(default_factory=set)
    """The latest events in its thread when it was last shown all of that."""


class SessionStarter:
    def __init__(self, seat: Seat, outbox: Outbox, server: ChatServer) -> None:
        self.host = HostSessions(seat.roster.state_dir, seat.roster.file.host_sessions)
        self._seat = seat
        self._outbox = outbox
        self._server = server

    @asynccontextmanager
    async def open(self, thread: Thread, agent: Agent) -> AsyncIterator[Live]:
        """When the block ends, so has the agent's whole process tree."""
        seat, worktree = self._seat, worktree_for(self._seat, thread)
        async with AsyncExitStack() as stack:
            tray = stack.enter_context(closing(Tray(launcher.family_of(seat.roster, agent))))
            door = stack.enter_context(self._server.door(tools_for(seat)))
            folder, writable, warnings = folder_for(seat, thread), list[Path](), list[str]()
            if worktree:
                folder = await stack.enter_async_context(worktree.in_use())
                writable = await worktree.git_folders()
                if worktree.fetch_problem:
                    warnings.append(notices.not_fetched(seat.name))
            await stack.enter_async_context(self.host.place())
            work = UnpromptedWork(seat, self._outbox, door)
            stack.push_async_callback(work.report_end)
            session, told, rebuilt = await self._start(stack, thread, agent, door, folder, writable)
            door.running_turn = lambda: session.acp.turn
            work.attach(session)
            reader = stack.enter_context(session.activity.subscribe(Notice, File, Mode))
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(work.run)
                tasks.start_soon(agent_notices.report, seat, reader, lambda: work.job)
                try:
                    yield Live(session, door, tray, work, told, rebuilt, warnings)
                finally:
                    tasks.cancel_scope.cancel()

    async def _start(
        self,
        stack: AsyncExitStack,
        thread: Thread,
        agent: Agent,
        door: Door,
        folder: Path,
        writable: Sequence[Path],
    ) -> tuple[AgentSession, Saved, bool]:
        """Also return what the session has been told, and whether it stands in for a lost one."""
        seat, setup = self._seat, stored_key(agent.table.command, folder, agent.settings)
        saved = await seat.ledger.read(sessions.load, seat.pubkey, thread.key)
        earlier = saved if saved and saved.setup == setup else None
        briefing = await context.Writer(seat).briefing()
        plan = replace(
            launcher.plan_for(seat.roster, agent, briefing, seat.redact, folder=folder),
            servers=lambda acp: [door.entry(http=acp.takes_http_mcp), *launcher.servers_of(agent)],
            earlier=earlier.id if earlier else None,
            background=True,
            writable=writable,
        )
        try:
            session = await stack.enter_async_context(open_session(plan))
        except* StartFailed as group:
            if earlier and _may_be_the_restore(first_cause(group)):
                lost = replace(earlier, setup="")  # so the next try starts afresh
                await seat.ledger.write(sessions.save, seat.pubkey, thread.key, lost, time.time())
            raise
        acp, restored = session.acp, session.restored
        await seat.ledger.write(_note_program, seat, session, is_fallback=agent is not seat.agent)
        log.info("session.started", agent=seat.name, thread=thread.key, restored=restored)
        told = Saved(acp.id, setup)
        if restored and earlier:
            acp.totals.cost = earlier.cost
            told = replace(told, cost=earlier.cost) if acp.quirks.loads_any_id else earlier
        if acp.takes_system_prompt:
            told = replace(told, briefing=digest(briefing))
        return session, told, bool(saved and saved.shown) and not restored


def _may_be_the_restore(failure: BaseException) -> bool:
    assert isinstance(failure, StartFailed)
    return failure.was_restoring and failure.finding.outcome in (Outcome.CRASHED, Outcome.BROKEN)


def _note_program(db: Connection, seat: Seat, session: AgentSession, *, is_fallback: bool) -> None:
    acp, program = session.acp, one_line(session.acp.version, 100)
    if (before := agents.set_program(db, seat.pubkey, program)) not in (None, program):
        log.warning("agent.changed", agent=seat.name, before=before, now=program)
    if not (is_fallback or session.restored):  # a restored one may be on its thread's own model
        usual = one_line(acp.current.get("model", ""), 200)
        models.save_offer(db, seat.pubkey, Offer(acp.choices("model"), usual))
