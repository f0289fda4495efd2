"""Takes one offered commit to the forge.

    inspect ──▶ review gate ──▶ ✅ ──▶ push and open       the two in the middle are optional

After a restart it starts again from the top, and each step finds what it did before. A newer offer
cancels it, and then none of its writes count.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Concatenate, Literal, ParamSpec

from sqlalchemy import Connection

from ....bridge.approvals.votes import TooLong, ask, outcome_key
from ....bridge.posts.earlier_posts import InDoubt
from ....bridge.runtime import AgentRuntime
from ....chat.marks import marks_of
from ....common import clock
from ....common.errors import OperatorError
from ....common.logs import log
from ....ledger import (
    approvals,
    audit,
    forge_calls,
    outbox,
    pull_request_events,
    pull_requests,
    turns,
)
from ....ledger.approvals import Question
from ....ledger.audit import Action
from ....ledger.jobs import Job
from ....ledger.pull_requests import Record
from ....ledger.wakeups import Topic
from .. import wording
from ..api import PullRequest
from ..calls import CallFailed, Proposal, Send, Sent, Summary
from ..events import Details, Kind, event
from ..markers import Binding
from ..wording import ForgeNotice
from . import gate_jobs, offers, serve_calls
from .places import clone_for, posts_in_thread, replier_for

P = ParamSpec("P")

APPROVAL_KIND = "pull_request"


class _Superseded(Exception):
    """The record has gone on to another push."""


class PushRun:
    def __init__(self, runtime: AgentRuntime, record: Record) -> None:
        assert record.push is not None
        self._runtime, self._record, self._id = runtime, record, record.push
        self._replier = replier_for(runtime, record)

    async def run(self) -> None:
        with suppress(_Superseded):
            try:
                await self._push()
            except CallFailed as error:
                if error.failure.has_diverged and self._record.number:
                    await self._write(self._give_back_to_agent)
                else:
                    await self._write(self._give_up, error.failure.problem)
            except OperatorError as error:
                await self._write(self._give_up, str(error))

    async def _push(self) -> None:
        runtime, record = self._runtime, self._record
        inspected = await offers.ask_to_inspect(runtime, record)
        summary = await serve_calls.answer_to(runtime, inspected, Summary, self._replier)
        if not summary.commits:
            await self._write(self._record_nothing_new)
            return
        # A build's review covers its one commit, and none that lie under it.
        is_reviewed = record.is_reviewed and "\n" not in summary.commits
        if (is_gated := runtime.roster.file.review.before_pull_request) and not is_reviewed:
            await self._pass_gate(summary)
        proposal = Proposal(
            repository=record.repository,
            base=summary.base,
            commit=record.offered_commit,
            title=record.title,
            body=record.body,
        )
        if record.needs_approval:
            await self._wait_for_approval(proposal, summary)
        call = Send(
            proposal=proposal,
            binding=Binding(
                record=record.id,
                agent=record.agent,
                thread=record.thread,
                local_branch=record.local_branch,
            ),
            number=record.number,
            inspected=inspected,
            approval=self._id if record.needs_approval else None,
            passed_gate=is_gated,
            asker=await runtime.ledger.read(turns.asker_of, record.origin),
        )
        await self._write(serve_calls.store, f"{self._id}/send", call)
        sent = await serve_calls.answer_to(runtime, f"{self._id}/send", Sent, self._replier)
        if not sent.has_commit:
            raise CallFailed(f"the pull request was {sent.pull_request.state} first")
        # A commit that was made while people were deciding has not been shown to them.
        tip = await clone_for(runtime, record.thread).tip(record.local_branch)
        has_more = record.needs_approval and tip not in (
            None,
            proposal.commit,
            record.pushed_commit,
        )
        is_new = record.number is None and not await self._is_shown_as_open(sent.pull_request)
        await self._write(
            self._record_sent, call, sent, summary, is_new=is_new, needs_approval=has_more
        )

    async def _is_shown_as_open(self, found: PullRequest) -> bool:
        """After a restore, an offer may find a pull request that the thread has been told of."""
        team, link = self._runtime.roster.team, wording.link(found)
        try:
            posts = await posts_in_thread(self._runtime, self._record)
        except InDoubt:  # it is better to say it twice than to leave it unfollowed
            return False
        said = Counter(marks_of(post, team).notice for post in posts if link in post.content)
        return said[ForgeNotice.OPENED] > said[ForgeNotice.CLOSED]

    async def _pass_gate(self, summary: Summary) -> None:
        runtime, record = self._runtime, self._record
        assert record.request is not None
        clone, commit = clone_for(runtime, record.thread), record.offered_commit
        spec = gate_jobs.spec_for(clone, summary.merge_base, commit, record.title, record.body)
        job = Job(
            spec.job_id(record.agent, self._id),
            record.agent,
            record.thread,
            record.request,
            record.origin or record.request.id,
            spec.model_dump_json(),
            clock.now(),
        )
        await self._write(gate_jobs.add, job)
        report = await gate_jobs.report_of(runtime, job.id)
        if report and report.outcome == "block":
            await self._write(self._record_block, report.summary)
            report = await gate_jobs.override_of(runtime, job.id)
        if not (report and report.lets_through):
            raise CallFailed("the review gate did not pass it")
        await self._write(pull_requests.change, record, is_blocked=False)

    async def _wait_for_approval(self, proposal: Proposal, summary: Summary) -> None:
        """Return once it has a ✅. `serve` uses that up, so until then it can be taken back."""
        runtime = self._runtime
        if not runtime.roster.team.approvers:
            raise CallFailed('nobody in the roster has the role "approver"')
        try:
            await self._write(self._ask, proposal, summary)
        except TooLong:
            raise CallFailed("its description is too long for one chat message") from None
        with runtime.ledger.watch(Topic.APPROVALS, agent=runtime.pubkey) as changed:
            while (state := (await runtime.ledger.read(approvals.get, self._id)).state) == "open":
                await changed.wait()
        if state not in ("approved", "used"):
            raise CallFailed(f"its approval is {state}")

    async def _write(
        self, work: Callable[Concatenate[Connection, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        @wraps(work)
        def if_current(db: Connection) -> bool:
            stored = pull_requests.get(db, self._record.id)
            if is_current := stored is not None and stored.push == self._id:
                work(db, *args, **kwargs)
            return is_current

        if not await self._runtime.ledger.write(if_current):
            raise _Superseded

    def _ask(self, db: Connection, proposal: Proposal, summary: Summary) -> None:
        if approvals.find_one(db, self._id) is None:
            now, patience = clock.now(), self._runtime.roster.file.review.expire_after
            subject = proposal.model_dump_json()
            question = Question(self._id, APPROVAL_KIND, subject, proposal.title, now + patience)
            text = wording.asking(self._record, proposal, summary, patience)
            ask(db, self._replier, question, text, now, once=f"push/{self._id}")

    def _record_block(self, db: Connection, summary: str) -> None:
        blocked = event(Kind.BLOCKED, self._id, Details(text=summary))
        pull_request_events.add(db, self._record, [blocked])
        pull_requests.change(db, self._record, is_blocked=True)

    def _record_sent(
        self,
        db: Connection,
        call: Send,
        sent: Sent,
        summary: Summary,
        *,
        is_new: bool,
        needs_approval: bool,
    ) -> None:
        record, found, team = self._record, sent.pull_request, self._runtime.roster.team
        approval = approvals.find_one(db, self._id)
        approver = team.name_of(approval.reaction.pubkey) if approval and approval.reaction else ""
        if approval:  # still live if `serve` found that all was done already
            approvals.decide(db, self._id, "used", approval.reaction, clock.now())
        commit = record.offered_commit
        if is_new:
            self._say(db, ForgeNotice.OPENED, wording.opened(found, commit, approver), "done")
        else:
            self._say(db, ForgeNotice.PUSHED, wording.pushed(found, summary), "done")
        if record.number is None:
            place = {"number": found.number, "url": found.url, "branch": found.branch}
            pull_requests.change(db, record, state="open", base=found.base, **place)
        self._end(db, pushed_commit=commit, needs_approval=needs_approval)
        rule = "a push to an open pull request" if record.number else "forge.open"
        action = Action(
            id=self._id,
            at=clock.now(),
            agent=self._runtime.name,
            asker=call.asker and team.name_of(call.asker),
            asker_key=call.asker,
            thread=record.thread,
            subject=record.origin,
            action="push" if record.number else APPROVAL_KIND,
            detail=f"{record.repository}#{found.number} at {commit[:12]}",
            outcome="ok",
            rule="" if approver else rule,
            person=approver,
        )
        audit.record(db, [action])
        log.info("pull_request.pushed", id=record.id, number=found.number, commit=commit)

    def _record_nothing_new(self, db: Connection) -> None:
        if self._record.number is None:
            text = wording.not_pushed(self._record, "the base branch has all of its commits")
            self._say(db, ForgeNotice.UNPUSHED, text, "done")
        pull_requests.change(db, self._record, pushed_commit=self._record.offered_commit)
        self._drop(db)

    def _give_back_to_agent(self, db: Connection) -> None:
        pull_request_events.add(db, self._record, [event(Kind.DIVERGED, self._id, Details())])
        self._drop(db)

    def _give_up(self, db: Connection, problem: str) -> None:
        approval = approvals.find_one(db, self._id)
        # The thread has been told of an approval that was rejected, expired or withdrawn.
        if approval is None or approval.state in (*approvals.LIVE, "used"):
            self._say(db, ForgeNotice.UNPUSHED, wording.not_pushed(self._record, problem), "failed")
        log.warning("pull_request.unpushed", id=self._record.id, push=self._id)
        self._drop(db)

    def _drop(self, db: Connection) -> None:
        approvals.decide(db, self._id, "withdrawn", None, clock.now())
        if self._record.number is None:
            pull_requests.change(db, self._record, state="dropped", ended_at=clock.now())
        self._end(db)

    def _end(self, db: Connection, **values: object) -> None:
        forge_calls.forget(db, f"{self._id}/")
        pull_requests.change(db, self._record, push=None, is_blocked=False, **values)

    def _say(
        self, db: Connection, reason: ForgeNotice, text: str, outcome: Literal["done", "failed"]
    ) -> None:
        replier = self._replier.quietly() if reason is ForgeNotice.PUSHED else self._replier
        once = outcome_key(self._id, outcome)
        outbox.add(db, replier.notice(reason, text, once=once), clock.now())
