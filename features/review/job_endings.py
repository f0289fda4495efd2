"""Ends a job: posts its result, asks for approval of its branch, and stores its report."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from sqlalchemy import Connection

from ...bridge.approvals.votes import ask, new_id, outcome_key, wait_for_decision
from ...bridge.posts.replier import Replier
from ...bridge.runtime import AgentRuntime
from ...chat import marks
from ...chat.marks import NoticeReason
from ...common import clock
from ...common.errors import OperatorError
from ...common.logs import log
from ...ledger import jobs, outbox
from ...ledger.approvals import Question
from ...ledger.jobs import Job, Report
from ...ledger.outbox import Post
from ...relay.events import Tag
from . import job_reports, results, wording
from .builds import Build
from .job_workers import JobResult, JobWork
from .notice_reasons import ReviewNotice

_TAG_ROOM = " " * 1000  # for the tags and mentions that asking for approval adds to a post


class JobEnding:
    """The steps that follow a job's work. Each stores its post and its change in one commit."""

    def __init__(self, runtime: AgentRuntime, replier: Replier, job: Job, work: JobWork) -> None:
        self._runtime, self.replier, self._job, self._work = runtime, replier, job, work
        self.kind = ReviewNotice(work.spec.kind)
        self.approval = job.approval
        self.override_key = f"override/{job.id}"
        self.result_key = f"{self.override_key}/result" if job.report else job.result_key

    def is_offered(self, report: Report) -> bool:
        """With a forge, people approve the pull request of a build instead of its branch."""
        has_forge = self._runtime.roster.file.forge is not None
        return has_forge and self.kind is ReviewNotice.BUILD and report.lets_through

    async def go_on_after_override(self, report: Report) -> None:
        ledger = self._runtime.ledger
        override = await ledger.read(jobs.override_of, report.result_id)
        if override is None:
            raise OperatorError("A new review has replaced that one", remedy="Ask for it again")
        tags = (*marks.message([override.message]), job_reports.override_tag(override))
        text, once = wording.overridden(override), self.override_key
        reply = self.replier.notice(NoticeReason.COMMAND, text, once=once, also=tags)
        if self.kind is ReviewNotice.REVIEW:
            await self.end(reply, report)
            return
        await self._runtime.post(reply)
        built = await results.load(ledger, self._job.id)
        if not (isinstance(built, Build) and built.passed):
            raise OperatorError("The ledger has lost its patch", remedy="Ask for the build again")
        await self.post_result(JobResult(self._job.id, built))

    async def post_result(self, done: JobResult) -> None:
        """Post the result, and either end the job or ask for approval of its branch."""
        (name, result), roster = done, self._runtime.roster
        report, branch = job_reports.report_of(name, result), results.branch_for(name)
        tags = [job_reports.tag_of(report)]
        post = partial(wording.for_chat, name, result, roster.file.service.console_url, self._fits)
        if not (isinstance(result, Build) and result.passed):
            can_override = report.outcome == "block" and roster.team.approvers
            closing = wording.HOW_TO_OVERRIDE if can_override else ""
        elif self.is_offered(report):
            await results.land(self._work.factory, result, branch, rule="[forge]")
            closing = wording.to_be_offered(branch, report.commit)
        elif not roster.team.approvers:
            closing = wording.nobody_approves(name)
        else:
            patience = roster.file.review.expire_after
            subject = f"{self._work.spec.repo} {branch} {report.commit}"
            question = Question(new_id(), "branch", subject, branch, clock.now() + patience)
            text = post(wording.asking(branch, report.commit, patience))
            await self._runtime.ledger.write(self._ask, question, text, tags)
            self.approval = question.id
            return
        notice = self.replier.notice(self.kind, post(closing), once=self.result_key, also=tags)
        await self.end(notice, report, offer=self.is_offered(report))

    def _fits(self, text: str) -> bool:
        composer = self.replier.composer
        return composer.fits(composer.notice(self.kind, text + _TAG_ROOM, ends=False))

    def _ask(self, db: Connection, question: Question, text: str, tags: Sequence[Tag]) -> None:
        ask(db, self.replier, question, text, clock.now(), *tags, once=self.result_key)
        jobs.change(db, self._job.id, approval=question.id)

    async def land_if_approved(self, approval_id: str) -> None:
        runtime = self._runtime
        approval = await wait_for_decision(runtime, approval_id)
        built = await results.find(runtime.ledger, self._job.id)
        notice = []  # the thread has already been told of a rejection or an expiry
        if approval.state == "used" and approval.reaction and isinstance(built, Build):
            branch = approval.question.title
            by = runtime.roster.team.name_of(approval.reaction.pubkey)
            commit = await results.land(self._work.factory, built, branch, approver=by)
            text, once = wording.landed(branch, commit, by), outcome_key(approval_id, "done")
            notice = self.replier.notice(ReviewNotice.BRANCH, text, once=once)
        await self.end(notice, job_reports.report_of(self._job.id, built))

    async def end_early(self, reason: StrEnum, text: str) -> None:
        if await results.has_patch(self._runtime.ledger, self._job.id):
            text += f"\n\n{wording.patch_kept(self._job.id)}"
        once = outcome_key(self.approval, "failed") if self.approval else self.result_key
        await self.end(self.replier.notice(reason, text, once=once), None)

    async def end(self, posts: list[Post], report: Report | None, *, offer: bool = False) -> None:
        job = self._job
        branch = results.branch_for(job.id) if offer else None

        def commit(db: Connection, now: float) -> None:
            outbox.add(db, posts, now)
            jobs.change(db, job.id, ended_at=now, report=report, branch_to_offer=branch)

        await self._runtime.ledger.write(commit, clock.now())
        outcome = report.outcome if report else "none"
        log.info("job.ended", agent=self._runtime.name, job=job.id, outcome=outcome)
