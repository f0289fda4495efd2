"""A thread's running session: how it is started or restored, and what it has been told."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

import anyio
from sqlalchemy import Connection

from ...chat.threads import Thread
from ...common import clock
from ...common.errors import first_cause
from ...common.logs import log
from ...common.text import digest, one_line
from ...ledger import agents, models, sessions
from ...ledger.models import Offer
from ...ledger.sessions import Saved
from ...proxy.guards.classify import Outcome
from ...roster.loading import Agent
from ...runner import launcher
from ...runner.activity import File, Mode, Notice
from ...runner.host_locks import HostSessions
from ...runner.session import AgentSession, StartFailed, open_session
from ...runner.worktrees import Worktree
from ..feature_hooks import Features
from ..posts import notices
from ..posts.replier import Author
from ..runtime import AgentRuntime
from ..tools import file_tools, message_tools, notes_and_handoffs
from ..tools.server import ToolEndpoint, ToolServer
from ..tools.tool import AnyTool
from ..workdirs import folder_for, worktree_for
from . import notices_from_agent
from .attachments import AttachmentFolder
from .unprompted import UnpromptedWork

_READ_AT_EACH_USE = {"about", "display_name", "respond_to", "listen", "hide_strangers", "steer"}
_READ_AT_EACH_USE |= {"limits", "account", "auth_tag", "memory", "cpu", "activity_frames"}


@dataclass
class LiveSession:
    """A thread's running agent process, with what the bridge keeps beside it."""

    session: AgentSession
    endpoint: ToolEndpoint
    files: AttachmentFolder
    unprompted: UnpromptedWork
    saved: Saved
    rebuilt: bool
    """It replaces an earlier session of the thread that could not be restored."""
    warnings: list[str] = field(default_factory=list)
    """What its next turn is to tell the thread."""
    memory: dict[str, str] = field(default_factory=dict)
    """Values that features keep between its turns."""
    seen_up_to: set[str] = field(default_factory=set)
    """The thread's latest events, when the session was last shown all of the thread."""

    def warn_of(self, worktree: Worktree | None, name: str) -> None:
        if worktree and worktree.fetch_problem:
            self.warnings.append(notices.not_fetched(name))


class SessionStarter:
    """Starts an agent's sessions, and restores a thread's earlier one if it can."""

    def __init__(self, runtime: AgentRuntime, features: Features, server: ToolServer) -> None:
        self._runtime = runtime
        self._features = features
        self._server = server

    @property
    def host(self) -> HostSessions:
        roster = self._runtime.roster
        return HostSessions(roster.state_dir, roster.file.host_sessions)

    def settings(self) -> object:
        """Return what a session reads only as it starts. When this changes, it must start again."""
        roster, agent = self._runtime.roster, self._runtime.agent
        return (
            agent.table.model_dump(exclude=_READ_AT_EACH_USE, warnings=False),
            (agent.persona, agent.sandbox, roster.worktrees_dir),
            launcher.environment_of(agent),
            self.mounts(),
            [tool.name for tool in self._tools()],
        )

    def mounts(self) -> list[Path]:
        return launcher.mounts_of(self._runtime.roster, self._runtime.agent)

    def _tools(self) -> list[AnyTool]:
        roster, agent = self._runtime.roster, self._runtime.agent
        self._features.refresh()
        added = (tool for each in self._features.in_use for tool in each.tools(roster, agent))
        return [
            *message_tools.TOOLS,
            *file_tools.TOOLS,
            *notes_and_handoffs.tools_for(agent),
            *added,
        ]

    @asynccontextmanager
    async def open(self, thread: Thread, *, on_fallback: bool) -> AsyncIterator[LiveSession]:
        """When the block ends, so has the agent's whole process tree."""
        runtime, worktree = self._runtime, worktree_for(self._runtime, thread)
        async with (
            worktree.in_use() if worktree else nullcontext(folder_for(runtime, thread)) as folder,
            self.host.place(),
            self._open_in(folder, worktree, thread, on_fallback=on_fallback) as live,
        ):
            live.warn_of(worktree, runtime.name)
            yield live

    @asynccontextmanager
    async def open_spare(
        self, folder: Path, worktree: Worktree | None
    ) -> AsyncIterator[LiveSession]:
        """Open a session that belongs to no thread yet. The caller finds its place on the host."""
        async with (
            worktree.in_use() if worktree else nullcontext(folder) as folder,
            self._open_in(folder, worktree, None, on_fallback=False) as live,
        ):
            yield live

    @asynccontextmanager
    async def _open_in(
        self, folder: Path, worktree: Worktree | None, thread: Thread | None, *, on_fallback: bool
    ) -> AsyncIterator[LiveSession]:
        runtime = self._runtime
        agent = (on_fallback and runtime.agent.fallback) or runtime.agent
        writable = await worktree.git_folders() if worktree else []
        async with AsyncExitStack() as stack:
            family = launcher.family_of(runtime.roster, agent)
            files = stack.enter_context(closing(AttachmentFolder(family)))
            endpoint = stack.enter_context(self._server.endpoint(self._tools()))
            work = UnpromptedWork(runtime, endpoint)
            stack.push_async_callback(work.report_end)
            session, told, rebuilt = await self._start(
                stack, thread, agent, endpoint, folder, writable
            )
            await runtime.ledger.write(
                _note_program, runtime.author, session, on_fallback=on_fallback
            )
            endpoint.running_turn = lambda: session.acp.turn
            endpoint.folders = lambda: [folder, *files.paths]
            work.attach(session)
            reader = stack.enter_context(session.activity.subscribe(Notice, File, Mode))
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(work.run)
                tasks.start_soon(
                    notices_from_agent.report, runtime.ledger, reader, lambda: work.admitted
                )
                try:
                    yield LiveSession(session, endpoint, files, work, told, rebuilt)
                finally:
                    tasks.cancel_scope.cancel()

    async def _start(
        self,
        stack: AsyncExitStack,
        thread: Thread | None,
        agent: Agent,
        endpoint: ToolEndpoint,
        folder: Path,
        writable: Sequence[Path],
    ) -> tuple[AgentSession, Saved, bool]:
        """Also return what the session has been told, and whether it replaces a lost one."""
        runtime, setup = self._runtime, launcher.setup_key(agent, folder)
        key = thread.key if thread else ""
        saved = await runtime.ledger.read(sessions.load, runtime.pubkey, key) if key else None
        earlier = saved if saved and saved.setup == setup else None
        briefing = await runtime.prompt_writer.briefing(runtime.ledger)
        plan = replace(
            launcher.plan_for(runtime.roster, agent, briefing, runtime.redact, folder=folder),
            servers=lambda acp: [
                endpoint.entry(http=acp.takes_http_mcp),
                *launcher.servers_of(agent),
            ],
            earlier=earlier.id if earlier else None,
            background=True,
            current_rules=lambda: runtime.agent.rules,
            prices=lambda: runtime.roster.prices,
            writable=writable,
        )
        try:
            session = await stack.enter_async_context(open_session(plan))
        except* StartFailed as group:
            if earlier and _may_be_caused_by_restoring(first_cause(group)):
                lost = replace(earlier, setup="")  # so the next try starts afresh
                await runtime.ledger.write(sessions.save, runtime.pubkey, key, lost, clock.now())
            raise
        acp, restored = session.acp, session.restored
        if thread is None:
            with anyio.fail_after(runtime.limits.start_timeout):
                await acp.warm_up()
        log.info("session.started", agent=runtime.name, thread=key or "spare", restored=restored)
        told = Saved(acp.id, setup)
        if restored and earlier:
            acp.totals.cost = earlier.cost
            told = replace(told, cost=earlier.cost) if acp.quirks.loads_any_id else earlier
        if acp.takes_system_prompt:
            told = replace(told, briefing=digest(briefing))
        return session, told, bool(saved and saved.shown) and not restored


def _may_be_caused_by_restoring(failure: BaseException) -> bool:
    assert isinstance(failure, StartFailed)
    return failure.was_restoring and failure.finding.outcome in (Outcome.CRASHED, Outcome.BROKEN)


def _note_program(
    db: Connection, author: Author, session: AgentSession, *, on_fallback: bool
) -> None:
    acp, program = session.acp, one_line(session.acp.version, 100)
    if (before := agents.set_program(db, author.pubkey, program)) not in (None, program):
        log.warning("agent.changed", agent=author.name, before=before, now=program)
    if not (on_fallback or session.restored):  # a restored one may be on its thread's own model
        usual = one_line(acp.current.get("model", ""), 200)
        models.save_offer(db, author.pubkey, Offer(acp.choices("model"), usual))
