"""Does a job's review or build, with the thread's contracts, permissions and pauses."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import anyio

from ...bridge import workdirs
from ...bridge.approvals import permissions
from ...bridge.posts import notices
from ...bridge.posts.replier import Replier
from ...bridge.runtime import AgentRuntime
from ...chat.marks import NoticeReason
from ...common import clock
from ...common.waiting import Bell
from ...ledger import contracts, outbox
from ...ledger.jobs import Job, JobSpec
from ...ledger.pauses import Pause
from ...ledger.wakeups import Topic
from ...proxy.running import Handlers
from ...roster.loading import Agent
from ...runner import launcher
from ...runner.host_locks import HostSessions
from ...runner.worker_factory import WorkerFactory
from ...runner.worker_session import Paused
from . import choose_agents, results, wording
from .builds import Build
from .changes import Change
from .checkouts import Repository
from .choose_agents import Builder, ReviewOptions
from .gate import Panel, Review
from .notice_reasons import ReviewNotice


class JobResult(NamedTuple):
    name: str
    result: Review | Build


class JobWork:
    """Runs the workers of one job. They ask their questions in the job's thread."""

    def __init__(self, runtime: AgentRuntime, replier: Replier, job: Job) -> None:
        roster = runtime.roster
        self._runtime, self._replier, self._job = runtime, replier, job
        self.spec = JobSpec.model_validate_json(job.task)
        self.workers = {runtime.name}
        """The names of the agents that it has used so far. A stop for any of them ends the job."""
        self._pause_changed = Bell()
        self.factory = WorkerFactory(
            roster,
            runtime.ledger,
            runtime.redact,
            replier.thread,
            job.origin,
            launcher.family_of(roster, runtime.agent),
            self._handlers,
            self._wait_out_pause,
            HostSessions(roster.state_dir, roster.file.host_sessions),
            current_rules=lambda agent: runtime.up_to_date(agent).rules,
        )

    async def run(self) -> JobResult:
        with self._runtime.ledger.watch(Topic.PAUSES, bell=self._pause_changed):
            while True:
                with suppress(Paused):  # the pause is stored, and the next session waits for it
                    return await (self._review() if self.spec.kind == "review" else self._build())

    async def _review(self) -> JobResult:
        spec = self.spec
        repo = await anyio.to_thread.run_sync(Repository.at, Path(spec.repo))
        agreed = await self._runtime.ledger.read(contracts.in_force, thread=self._job.thread)
        change = Change(repo, spec.base, spec.head, spec.text, agreed=agreed)
        return JobResult(*await results.review(self.factory, change, await self._panel(repo)))

    async def _build(self) -> JobResult:
        runtime, spec, name = self._runtime, self.spec, self._job.id
        stored = await results.load(runtime.ledger, name)
        so_far = stored if isinstance(stored, Build) else None
        folder = workdirs.folder_for(runtime, self.factory.thread)
        routed, coordinator = await choose_agents.owner_and_coordinator(
            runtime.roster, folder, spec.text, so_far.owner if so_far else None
        )
        owner = routed or runtime.name
        if so_far is None:
            agreed = await runtime.ledger.read(contracts.in_force, owner, self._job.thread)
            so_far = Build(
                repo=spec.repo, base=spec.base, request=spec.text, owner=owner, agreed=agreed
            )
        self.workers |= {owner}
        repo = await anyio.to_thread.run_sync(Repository.at, Path(spec.repo))
        panel = await self._panel(repo, Builder(self.factory.roster.agents[owner], coordinator))
        most = runtime.roster.file.review.attempts
        return JobResult(
            name, await results.build(self.factory, name, so_far, panel, most, self._retrying)
        )

    async def _panel(self, repo: Repository, builder: Builder | None = None) -> Panel:
        asker = self.factory.roster.agents[self._runtime.name]
        panel = await choose_agents.panel_for(
            self.factory, repo, ReviewOptions(), asker=asker, builder=builder
        )
        self.workers |= {worker.name for worker in panel.reviewers.values()}
        return panel

    def _handlers(self, agent: Agent) -> Handlers:
        """The worker's own rules apply. The agent that owns the job posts any question."""
        self.workers.add(agent.name)
        return permissions.handlers_for(self._runtime, self._replier, agent, "wait")

    async def _wait_out_pause(self, agent: Agent, pause: Pause) -> None:
        once = f"{self._job.id}/paused/{pause.account}/{pause.since}"
        if not await self._runtime.ledger.read(outbox.was_posted, once):
            await self._notice(NoticeReason.PAUSED, notices.paused(agent.name, pause), once)
        await self._pause_changed.wait(pause.until - clock.now())

    async def _retrying(self, build: Build) -> None:
        once = f"{self._job.id}/attempt/{len(build.attempts)}"
        await self._notice(ReviewNotice.RETRYING, wording.retrying(build), once)

    async def _notice(self, reason: StrEnum, text: str, once: str) -> None:
        posts = self._replier.quietly().notice(reason, text, once=once)
        await self._runtime.post(posts)
