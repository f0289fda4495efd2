"""Sees an agent's reviews and builds through, beside its turns and one at a time.

    stored ──▶ working ──▶ ended               each step and its post are one commit
                  └──▶ asking for ✅ ──▶ ended

After a restart a job that was working starts again, a build from its last patch or review.
"""

import shutil
import time
from functools import partial

import anyio
from sqlalchemy import Connection

from ...bridge.approvals.votes import ask, new_id
from ...bridge.runtime import AgentRuntime
from ...bridge.turns.admission import MAX_INTERRUPTIONS
from ...chat.threads import Thread
from ...common.errors import OperatorError, first_cause
from ...common.logs import log
from ...ledger import approvals, jobs, orders, outbox, sightings
from ...ledger.approvals import Approval, Question
from ...ledger.jobs import Job
from ...relay.dialects import Dialect
from ...runner import launcher
from ...runner.worker_factory import scratch_dir_for
from . import results, wording
from .builds import Build
from .job_work import POLL_S, JobResult, JobWork

_TAG_ROOM = " " * 1000  # for the tags and mentions that asking for approval adds to a post


async def keep_working(runtime: AgentRuntime) -> None:
    left_behind = scratch_dir_for(launcher.family_of(runtime.roster, runtime.agent))
    await anyio.to_thread.run_sync(shutil.rmtree, left_behind, True)
    taken, bench = set[str](), anyio.Lock()
    async with anyio.create_task_group() as tasks:
        while True:
            unfinished = await runtime.ledger.read(jobs.unfinished, runtime.pubkey)
            for job in (job for job in unfinished if job.id not in taken):
                dialect = (await runtime.connection.link()).dialect
                tasks.start_soon(JobRun(runtime, dialect, job).run, bench)
            taken = {job.id for job in unfinished}
            await runtime.jobs_waiting.wait()


class JobRun:
    def __init__(self, runtime: AgentRuntime, dialect: Dialect, job: Job) -> None:
        self._runtime, self._job = runtime, job
        self._replier = runtime.replier(dialect, Thread.from_key(job.thread), [job.request])
        self._work = JobWork(runtime, self._replier, job)
        self._kind = self._work.spec.kind

    async def run(self, bench: anyio.Lock) -> None:
        try:
            approval = self._job.approval
            if approval is None and (done := await self._work_unless_stopped(bench)):
                approval = await self._tell(done)
            if approval:
                await self._land_if_approved(approval)
        except* Exception as errors:  # which must cost only this job
            problem = str(error := first_cause(errors))
            if not isinstance(error, OperatorError):
                log.error("job.fault", agent=self._runtime.name, job=self._job.id, exc_info=error)
                problem = f"A fault in beekeep: {type(error).__name__}"
            await self._end_early("failed", wording.failed(self._kind, problem))

    async def _work_unless_stopped(self, bench: anyio.Lock) -> JobResult | None:
        job, ledger = self._job, self._runtime.ledger
        done: JobResult | None = None

        async def do() -> None:
            nonlocal done
            async with bench:
                if job.starts >= MAX_INTERRUPTIONS:
                    raise OperatorError(f"It was cut off {job.starts} times", remedy="Ask again")
                await ledger.write(jobs.change, job.id, starts=job.starts + 1)
                done = await self._work.run()
            tasks.cancel_scope.cancel()

        if not (by := await ledger.read(self._stopped_by)):
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(do)
                while not (by := await ledger.read(self._stopped_by)):  # noqa: ASYNC110
                    await anyio.sleep(POLL_S)
                tasks.cancel_scope.cancel()
        if by and not done:
            await self._end_early("stopped", wording.stopped(self._kind, by))
        return done

    def _stopped_by(self, db: Connection) -> str | None:
        job, team = self._job, self._runtime.roster.team
        asker, _ = sightings.by_anyone(db, job.origin) or (job.request.pubkey, "")
        staff = (agent.pubkey for agent in team.agents if agent.name in self._work.staff)
        given = (order for key in staff for order in orders.stops_since(db, key, job.asked_at))
        stops = (o.by for o in given if o.reaches(job.thread) and o.only_for in (None, asker))
        return next(stops, None)

    async def _tell(self, done: JobResult) -> str | None:
        """Post the result. Return the id of the approval that it asks for, if any."""
        name, result = done
        post = partial(
            wording.for_chat, name, result, self._runtime.roster.file.service.listen, self._fits
        )
        passed = result.passed if isinstance(result, Build) else None
        if not (passed and self._runtime.roster.team.approvers):
            closing = wording.nobody_approves(name) if passed else ""
            await self._end(self._kind, post(closing))
            return None
        runtime, branch = self._runtime, results.branch_for(name)
        patience = runtime.roster.file.review.expire_after
        subject = f"{self._work.spec.repo} {branch} {passed.commit}"
        question = Question(new_id(), "branch", subject, branch, time.time() + patience)
        closing = wording.asking(branch, passed.commit, patience)
        await runtime.ledger.write(self._ask, question, post(closing))
        runtime.posts_waiting.ring()
        runtime.approvals_waiting.ring()
        return question.id

    def _fits(self, text: str) -> bool:
        composer = self._replier.composer
        return composer.fits(composer.notice(self._kind, text + _TAG_ROOM, ends=False))

    def _ask(self, db: Connection, question: Question, text: str) -> None:
        ask(db, self._replier, question, text, time.time())
        jobs.change(db, self._job.id, approval=question.id)

    async def _land_if_approved(self, approval_id: str) -> None:
        runtime = self._runtime
        while True:
            ruled = runtime.ruled.next
            if (approval := await runtime.ledger.write(_take, approval_id)).state != "open":
                break
            await ruled.wait()
        built = await results.load(runtime.ledger, self._job.id)
        if approval.state == "used" and approval.reaction and isinstance(built, Build):
            branch, by = (
                approval.question.title,
                runtime.roster.team.name_of(approval.reaction.pubkey),
            )
            commit = await results.land(self._work.factory, built, branch)
            await self._end("branch", wording.landed(branch, commit, by))
        else:  # the thread has been told what became of the question
            await runtime.ledger.write(jobs.change, self._job.id, ended_at=time.time())

    async def _end_early(self, reason: str, text: str) -> None:
        if await results.has_patch(self._runtime.ledger, self._job.id):
            text += f"\n\n{wording.patch_kept(self._job.id)}"
        await self._end(reason, text)

    async def _end(self, reason: str, text: str) -> None:
        def commit(db: Connection, now: float) -> None:
            outbox.add(db, self._replier.notice(reason, text), now)
            jobs.change(db, self._job.id, ended_at=now)

        await self._runtime.ledger.write(commit, time.time())
        self._runtime.posts_waiting.ring()
        log.info("job.ended", agent=self._runtime.name, job=self._job.id, reason=reason)


def _take(db: Connection, approval_id: str) -> Approval:
    approvals.use(db, approvals.get(db, approval_id))
    return approvals.get(db, approval_id)
