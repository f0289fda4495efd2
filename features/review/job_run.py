"""Takes a review or a build that an agent has asked for from the ledger to its last post.

    stored ──▶ working ──▶ ended               each step and its post are one commit
                  └──▶ asking for ✅ ──▶ ended

`!override` reopens a job that ended in a block. It then skips the work, and ends as after a pass.

After a restart a job that was working starts again, a build from its last patch or review.
"""

import anyio
from sqlalchemy import Connection

from ...bridge.runtime import AgentRuntime
from ...bridge.turns.admission import MAX_INTERRUPTIONS
from ...chat.marks import NoticeReason
from ...chat.threads import Thread
from ...common.errors import OperatorError, first_cause
from ...common.logs import log
from ...ledger import jobs, orders, sightings
from ...ledger.jobs import Job
from ...ledger.wakeups import Topic
from . import job_recovery, wording
from .job_endings import JobEnding
from .job_workers import JobResult, JobWork


class JobRun:
    def __init__(self, runtime: AgentRuntime, job: Job) -> None:
        self._runtime, self._job = runtime, job
        replier = runtime.author.replying(Thread.from_key(job.thread), [job.request])
        self._work = JobWork(runtime, replier, job)
        self._ending = JobEnding(runtime, replier, job, self._work)

    async def run(self, one_at_a_time: anyio.Lock) -> None:
        job, ending = self._job, self._ending
        try:
            if await job_recovery.catch_up(self._runtime, job, ending):
                return
            if job.approval is None and job.report:
                await ending.go_on_after_override(job.report)
            elif job.approval is None and (done := await self._work_unless_stopped(one_at_a_time)):
                await ending.post_result(done)
            if ending.approval:
                await ending.land_if_approved(ending.approval)
        except* Exception as errors:  # a fault must end only this job
            problem = str(error := first_cause(errors))
            if not (isinstance(error, OperatorError) or self._runtime.ledger.is_lost(error)):
                log.error("job.fault", agent=self._runtime.name, job=job.id, exc_info=error)
                problem = f"A fault in beekeep: {type(error).__name__}"
            await ending.end_early(NoticeReason.FAILED, wording.failed(ending.kind, problem))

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
            await self._ending.end_early(
                NoticeReason.STOPPED, wording.stopped(self._ending.kind, by)
            )
        return done

    def _stopped_by(self, db: Connection) -> str | None:
        job, team = self._job, self._runtime.roster.team
        asker, _ = sightings.by_anyone(db, job.origin) or (job.request.pubkey, "")
        workers = (agent.pubkey for agent in team.agents if agent.name in self._work.workers)
        given = (order for key in workers for order in orders.stops_since(db, key, job.asked_at))
        here = (o for o in given if o.reaches(job.thread) and o.is_for(job.request.id, job.origin))
        stops = (o.by for o in here if o.only_for in (None, asker))
        return next(stops, None)
