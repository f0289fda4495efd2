"""Does a job's review or build, with the thread's contracts, permissions and pauses."""

import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import anyio

from ...ledger import contracts, outbox
from ...ledger.jobs import Job
from ...ledger.pauses import Pause
from ...owners.build.building import Build
from ...owners.review.dossier import Change
from ...owners.review.gate import Panel, Review
from ...owners.workshop.checkouts import Repository
from ...proxy.running import Handlers
from ...roster.loading import Agent
from ...runner import launcher
from ...runner.claims import HostSessions
from .. import notices, permissions, workplaces
from ..seat import Seat
from ..voice import Voice
from . import staffing, words, work
from .office import Office
from .sitting import Paused
from .staffing import Wishes
from .tasks import Task

POLL_S = 0.5


class Done(NamedTuple):
    name: str
    result: Review | Build


class Doing:
    def __init__(self, seat: Seat, voice: Voice, job: Job) -> None:
        roster = seat.roster
        self._seat, self._voice, self._job = seat, voice, job
        self.task = Task.model_validate_json(job.task)
        self.staff = {seat.name}
        """The agents that it is known to use."""
        self.office = Office(
            roster,
            seat.ledger,
            seat.redact,
            voice.composer.thread,
            job.origin,
            launcher.family_of(roster, seat.agent),
            self._handlers,
            self._sit_out,
            HostSessions(roster.state_dir, roster.file.host_sessions),
        )

    async def run(self) -> Done:
        while True:
            try:
                return await (self._review() if self.task.kind == "review" else self._build())
            except Paused:  # it is stored by now, and the next session waits it out
                await anyio.sleep(POLL_S)

    async def _review(self) -> Done:
        task = self.task
        repo = await anyio.to_thread.run_sync(Repository.at, Path(task.repo))
        agreed = await self._seat.ledger.read(contracts.in_force, thread=self._job.thread)
        change = Change(repo, task.base, task.head, task.text, agreed=agreed)
        return Done(*await work.review(self.office, change, self._panel(None, self._seat.name)))

    async def _build(self) -> Done:
        seat, task, name = self._seat, self.task, self._job.id
        stored = await work.load(seat.ledger, name)
        so_far = stored if isinstance(stored, Build) else None
        folder = workplaces.folder_for(seat, self.office.thread)
        routed, coordinator = await staffing.owner_and_coordinator(
            seat.roster, folder, task.text, so_far.owner if so_far else None
        )
        owner = routed or seat.name
        if so_far is None:
            agreed = await seat.ledger.read(contracts.in_force, owner, self._job.thread)
            so_far = Build(
                repo=task.repo, base=task.base, request=task.text, owner=owner, agreed=agreed
            )
        self.staff |= {owner}
        panel, most = self._panel(coordinator, owner), seat.roster.file.review.attempts
        return Done(name, await work.build(self.office, name, so_far, panel, most, self._retrying))

    def _panel(self, coordinator: str | None, otherwise: str) -> Panel:
        agent = self._seat.roster.agents[coordinator or otherwise]
        panel = staffing.panel_for(self.office, Wishes({"fit": coordinator}), agent)
        self.staff |= {worker.name for worker in panel.reviewers.values()}
        return panel

    def _handlers(self, agent: Agent) -> Handlers:
        """The rules are those of the agent at work. The one that was asked posts the question."""
        return permissions.handlers_for(replace(self._seat, agent=agent), self._voice)

    async def _sit_out(self, agent: Agent, pause: Pause) -> None:
        once = f"{self._job.id}/paused/{pause.account}/{pause.since}"
        if not await self._seat.ledger.read(outbox.was_posted, once):
            await self._remark("paused", notices.paused(agent.name, pause), once)
        await anyio.sleep(2 * POLL_S)

    async def _retrying(self, build: Build) -> None:
        once = f"{self._job.id}/attempt/{len(build.attempts)}"
        await self._remark("retrying", words.retrying(build), once)

    async def _remark(self, reason: str, text: str, once: str) -> None:
        posts = self._voice.but(quiet=True).remark(reason, text, once=once)
        await self._seat.ledger.write(outbox.add, posts, time.time())
        self._seat.posts_waiting.ring()
