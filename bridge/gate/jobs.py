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

from ...chat.threads import Thread
from ...common.errors import OperatorError, first_cause
from ...common.logs import log
from ...ledger import approvals, jobs, orders, outbox, sightings
from ...ledger.approvals import Approval, Question
from ...ledger.jobs import Job
from ...owners.build.building import Build
from ...relay.dialects import Dialect
from ...runner import launcher
from ..admission import MAX_INTERRUPTIONS
from ..approvals import ask, new_id
from ..seat import Seat
from . import words, work
from .doing import POLL_S, Doing, Done
from .office import yard_for

_TAG_ROOM = " " * 1000  # for the tags and mentions that asking for approval adds to a post


async def keep_working(seat: Seat) -> None:
    left_behind = yard_for(launcher.family_of(seat.roster, seat.agent))
    await anyio.to_thread.run_sync(shutil.rmtree, left_behind, True)
    taken, bench = set[str](), anyio.Lock()
    async with anyio.create_task_group() as tasks:
        while True:
            unfinished = await seat.ledger.read(jobs.unfinished, seat.pubkey)
            for job in (job for job in unfinished if job.id not in taken):
                dialect = (await seat.connection.link()).dialect
                tasks.start_soon(JobRun(seat, dialect, job).run, bench)
            taken = {job.id for job in unfinished}
            await seat.jobs_waiting.wait()


class JobRun:
    def __init__(self, seat: Seat, dialect: Dialect, job: Job) -> None:
        self._seat, self._job = seat, job
        self._voice = seat.voice(dialect, Thread.from_key(job.thread), [job.request])
        self._doing = Doing(seat, self._voice, job)
        self._kind = self._doing.task.kind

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
                log.error("job.fault", agent=self._seat.name, job=self._job.id, exc_info=error)
                problem = f"A fault in beekeep: {type(error).__name__}"
            await self._end_early("failed", words.failed(self._kind, problem))

    async def _work_unless_stopped(self, bench: anyio.Lock) -> Done | None:
        job, ledger = self._job, self._seat.ledger
        done: Done | None = None

        async def do() -> None:
            nonlocal done
            async with bench:
                if job.starts >= MAX_INTERRUPTIONS:
                    raise OperatorError(f"It was cut off {job.starts} times", remedy="Ask again")
                await ledger.write(jobs.change, job.id, starts=job.starts + 1)
                done = await self._doing.run()
            tasks.cancel_scope.cancel()

        if not (by := await ledger.read(self._stopped_by)):
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(do)
                while not (by := await ledger.read(self._stopped_by)):  # noqa: ASYNC110
                    await anyio.sleep(POLL_S)
                tasks.cancel_scope.cancel()
        if by and not done:
            await self._end_early("stopped", words.stopped(self._kind, by))
        return done

    def _stopped_by(self, db: Connection) -> str | None:
        job, team = self._job, self._seat.roster.team
        asker, _ = sightings.by_anyone(db, job.origin) or (job.request.pubkey, "")
        staff = (agent.pubkey for agent in team.agents if agent.name in self._doing.staff)
        given = (order for key in staff for order in orders.stops_since(db, key, job.asked_at))
        stops = (o.by for o in given if o.reaches(job.thread) and o.only_for in (None, asker))
        return next(stops, None)

    async def _tell(self, done: Done) -> str | None:
        """Post the result. Return the id of the approval that it asks for, if any."""
        name, result = done
        post = partial(
            words.for_chat, name, result, self._seat.roster.file.service.listen, self._fits
        )
        passed = result.passed if isinstance(result, Build) else None
        if not (passed and self._seat.roster.team.approvers):
            closing = words.nobody_approves(name) if passed else ""
            await self._end(self._kind, post(closing))
            return None
        seat, branch = self._seat, work.branch_for(name)
        patience = seat.roster.file.review.expire_after
        subject = f"{self._doing.task.repo} {branch} {passed.commit}"
        question = Question(new_id(), "branch", subject, branch, time.time() + patience)
        closing = words.asking(branch, passed.commit, patience)
        await seat.ledger.write(self._ask, question, post(closing))
        seat.posts_waiting.ring()
        seat.approvals_waiting.ring()
        return question.id

    def _fits(self, text: str) -> bool:
        composer = self._voice.composer
        return composer.fits(composer.notice(self._kind, text + _TAG_ROOM, ends=False))

    def _ask(self, db: Connection, question: Question, text: str) -> None:
        ask(db, self._voice, question, text, time.time())
        jobs.change(db, self._job.id, approval=question.id)

    async def _land_if_approved(self, approval_id: str) -> None:
        seat = self._seat
        while True:
            ruled = seat.ruled.next
            if (approval := await seat.ledger.write(_take, approval_id)).state != "open":
                break
            await ruled.wait()
        built = await work.load(seat.ledger, self._job.id)
        if approval.state == "used" and approval.reaction and isinstance(built, Build):
            branch, by = approval.question.title, seat.roster.team.name_of(approval.reaction.pubkey)
            commit = await work.land(self._doing.office, built, branch)
            await self._end("branch", words.landed(branch, commit, by))
        else:  # the thread has been told what became of the question
            await seat.ledger.write(jobs.change, self._job.id, ended_at=time.time())

    async def _end_early(self, reason: str, text: str) -> None:
        if await work.has_patch(self._seat.ledger, self._job.id):
            text += f"\n\n{words.patch_kept(self._job.id)}"
        await self._end(reason, text)

    async def _end(self, reason: str, text: str) -> None:
        def commit(db: Connection, now: float) -> None:
            outbox.add(db, self._voice.remark(reason, text), now)
            jobs.change(db, self._job.id, ended_at=now)

        await self._seat.ledger.write(commit, time.time())
        self._seat.posts_waiting.ring()
        log.info("job.ended", agent=self._seat.name, job=self._job.id, reason=reason)


def _take(db: Connection, approval_id: str) -> Approval:
    approvals.use(db, approvals.get(db, approval_id))
    return approvals.get(db, approval_id)
