"""Runs the reviews and builds that an agent has asked for, beside its turns and one at a time.

    stored ──▶ working ──▶ ended               each step and its post are one commit
                  └──▶ asking for ✅ ──▶ ended

After a restart a job that was working starts again, a build from its last patch or review. But
the ledger may be a restored one, so a job whose result the thread shows does not start again.
"""

import shutil
from enum import StrEnum
from functools import partial

import anyio
from sqlalchemy import Connection

from ...bridge.approvals.votes import ask, new_id, outcome_among, outcome_key, wait_for_decision
from ...bridge.posts import earlier_posts
from ...bridge.posts.delivery import MOST_DOUBTS
from ...bridge.runtime import AgentRuntime
from ...bridge.turns.admission import MAX_INTERRUPTIONS
from ...chat.marks import TAG, NoticeReason
from ...chat.threads import Thread
from ...common import clock
from ...common.errors import OperatorError, first_cause
from ...common.logs import log
from ...common.waiting import backoff
from ...ledger import approvals, jobs, orders, outbox, sightings
from ...ledger.approvals import Question
from ...ledger.jobs import Job
from ...ledger.wakeups import Topic
from ...relay.errors import Refused, RelayError
from ...relay.events import Event
from ...runner import launcher
from ...runner.worker_factory import scratch_dir_for
from . import results, wording
from .builds import Build
from .job_workers import JobResult, JobWork, ReviewNotice

_TAG_ROOM = " " * 1000  # for the tags and mentions that asking for approval adds to a post


async def run_jobs(runtime: AgentRuntime) -> None:
    left_behind = scratch_dir_for(launcher.family_of(runtime.roster, runtime.agent))
    await anyio.to_thread.run_sync(shutil.rmtree, left_behind, True)
    started, one_at_a_time = set[str](), anyio.Lock()
    with runtime.ledger.watch(Topic.JOBS, agent=runtime.pubkey) as changed:
        async with anyio.create_task_group() as tasks:
            while True:
                unfinished = await runtime.ledger.read(jobs.unfinished, runtime.pubkey)
                for job in (job for job in unfinished if job.id not in started):
                    await runtime.connection.link()
                    tasks.start_soon(JobRun(runtime, job).run, one_at_a_time)
                started = {job.id for job in unfinished}
                await changed.wait()


class JobRun:
    """Takes one job from the ledger to its last post."""

    def __init__(self, runtime: AgentRuntime, job: Job) -> None:
        self._runtime, self._job = runtime, job
        self._replier = runtime.author.replying(Thread.from_key(job.thread), [job.request])
        self._work = JobWork(runtime, self._replier, job)
        self._kind = ReviewNotice(self._work.spec.kind)
        self._approval = job.approval
        self._result_key = f"result/{job.id}"

    async def run(self, one_at_a_time: anyio.Lock) -> None:
        try:
            if await self._end_if_shown():
                return
            if self._approval is None and (done := await self._work_unless_stopped(one_at_a_time)):
                self._approval = await self._post_result(done)
            if self._approval:
                await self._land_if_approved(self._approval)
        except* Exception as errors:  # a fault must end only this job
            problem = str(error := first_cause(errors))
            if not isinstance(error, OperatorError):
                log.error("job.fault", agent=self._runtime.name, job=self._job.id, exc_info=error)
                problem = f"A fault in beekeep: {type(error).__name__}"
            await self._end_early(NoticeReason.FAILED, wording.failed(self._kind, problem))

    async def _end_if_shown(self) -> bool:
        """End the job if its thread shows that it has gone further than the ledger knows."""
        posts, ledger = await self._earlier_posts(), self._runtime.ledger
        if self._approval:
            if outcome_among(posts, self._approval) is None:
                return False
            await ledger.write(approvals.decide, self._approval, "used", None, clock.now())
        elif (result := earlier_posts.marked(posts, self._result_key)) is None:
            return False
        elif (lost := _approval_in(result)) and outcome_among(posts, lost) is None:
            await self._end(NoticeReason.WITHDRAWN, wording.FORGOTTEN, outcome_key(lost, "closed"))
            return True
        await ledger.write(jobs.change, self._job.id, ended_at=clock.now())
        return True

    async def _earlier_posts(self) -> list[Event]:
        """If the relay will not say, the job runs: its result is looked for again when posted."""
        channel = self._replier.thread.channel
        for failures in range(1, MOST_DOUBTS + 1):
            link = await self._runtime.connection.link()
            try:
                return await earlier_posts.after(link, channel, self._job.request)
            except RelayError as error:
                if isinstance(error, Refused) and not error.passing:
                    break
            await clock.sleep(backoff(failures))
        return []

    async def _work_unless_stopped(self, one_at_a_time: anyio.Lock) -> JobResult | None:
        job, ledger = self._job, self._runtime.ledger
        done: JobResult | None = None

        async def do() -> None:
            nonlocal done
            async with one_at_a_time:
                if job.starts >= MAX_INTERRUPTIONS:
                    raise OperatorError(f"It was cut off {job.starts} times", remedy="Ask again")
                await ledger.write(jobs.change, job.id, starts=job.starts + 1)
                done = await self._work.run()
            tasks.cancel_scope.cancel()

        with ledger.watch(Topic.ORDERS) as ordered:
            if not (by := await ledger.read(self._stopped_by)):
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(do)
                    while not (by := await ledger.read(self._stopped_by)):
                        await ordered.wait()
                    tasks.cancel_scope.cancel()
        if by and not done:
            await self._end_early(NoticeReason.STOPPED, wording.stopped(self._kind, by))
        return done

    def _stopped_by(self, db: Connection) -> str | None:
        job, team = self._job, self._runtime.roster.team
        asker, _ = sightings.by_anyone(db, job.origin) or (job.request.pubkey, "")
        workers = (agent.pubkey for agent in team.agents if agent.name in self._work.workers)
        given = (order for key in workers for order in orders.stops_since(db, key, job.asked_at))
        stops = (o.by for o in given if o.reaches(job.thread) and o.only_for in (None, asker))
        return next(stops, None)

    async def _post_result(self, done: JobResult) -> str | None:
        """Post the result. Return the id of the approval that it asks for, if any."""
        name, result = done
        post = partial(
            wording.for_chat,
            name,
            result,
            self._runtime.roster.file.service.console_url,
            self._fits,
        )
        passed = result.passed if isinstance(result, Build) else None
        if not (passed and self._runtime.roster.team.approvers):
            closing = wording.nobody_approves(name) if passed else ""
            await self._end(self._kind, post(closing), self._result_key)
            return None
        runtime, branch = self._runtime, results.branch_for(name)
        patience = runtime.roster.file.review.expire_after
        subject = f"{self._work.spec.repo} {branch} {passed.commit}"
        question = Question(new_id(), "branch", subject, branch, clock.now() + patience)
        closing = wording.asking(branch, passed.commit, patience)
        await runtime.ledger.write(self._ask, question, post(closing))
        return question.id

    def _fits(self, text: str) -> bool:
        composer = self._replier.composer
        return composer.fits(composer.notice(self._kind, text + _TAG_ROOM, ends=False))

    def _ask(self, db: Connection, question: Question, text: str) -> None:
        ask(db, self._replier, question, text, clock.now(), once=self._result_key)
        jobs.change(db, self._job.id, approval=question.id)

    async def _land_if_approved(self, approval_id: str) -> None:
        runtime = self._runtime
        approval = await wait_for_decision(runtime, approval_id)
        built = await results.load(runtime.ledger, self._job.id)
        if approval.state == "used" and approval.reaction and isinstance(built, Build):
            branch, by = (
                approval.question.title,
                runtime.roster.team.name_of(approval.reaction.pubkey),
            )
            commit = await results.land(self._work.factory, built, branch, by)
            once = outcome_key(approval_id, "done")
            await self._end(ReviewNotice.BRANCH, wording.landed(branch, commit, by), once)
        else:  # the thread has been told what became of the question
            await runtime.ledger.write(jobs.change, self._job.id, ended_at=clock.now())

    async def _end_early(self, reason: StrEnum, text: str) -> None:
        if await results.has_patch(self._runtime.ledger, self._job.id):
            text += f"\n\n{wording.patch_kept(self._job.id)}"
        once = outcome_key(self._approval, "failed") if self._approval else self._result_key
        await self._end(reason, text, once)

    async def _end(self, reason: StrEnum, text: str, once: str) -> None:
        def commit(db: Connection, now: float) -> None:
            outbox.add(db, self._replier.notice(reason, text, once=once), now)
            jobs.change(db, self._job.id, ended_at=now)

        await self._runtime.ledger.write(commit, clock.now())
        log.info("job.ended", agent=self._runtime.name, job=self._job.id, reason=str(reason))


def _approval_in(post: Event) -> str | None:
    return next((tag[2] for tag in post.tags_named(TAG) if tag[1] == "approval"), None)
