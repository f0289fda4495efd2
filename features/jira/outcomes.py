"""Tells each thread what became of its drafts, and asks again about one that is in doubt."""

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NoReturn

from sqlalchemy import Connection

from ...bridge.approvals import audit_trail
from ...bridge.approvals.votes import TooLong, ask, outcome_among, outcome_key, replier_under
from ...bridge.posts import earlier_posts
from ...bridge.posts.replier import Author
from ...bridge.runtime import AgentRuntime
from ...chat import marks
from ...chat.threads import Thread
from ...common import clock
from ...common.stored_keys import stored_key
from ...ledger import approvals, drafts, outbox
from ...ledger.drafts import Draft, Step
from ...ledger.wakeups import Topic
from ...relay.errors import RelayError
from ...relay.events import Event, Tag
from ...roster.schema import JiraTable
from . import wording
from .proposal import Proposal

PATIENCE_S = 45
"""An approved draft that has waited this long is reported as delayed."""


class JiraNotice(StrEnum):
    FILED = "filed"
    UNFILED = "unfiled"
    DELAYED = "delayed"


async def keep_reporting(runtime: AgentRuntime) -> NoReturn:
    ledger = runtime.ledger
    with ledger.watch(Topic.DRAFTS, Topic.APPROVALS, agent=runtime.pubkey) as changed:
        while True:
            await runtime.connection.link()
            rules, now = runtime.roster.file.jira, clock.now()
            unfinished = await ledger.read(drafts.unfinished, runtime.pubkey) if rules else []
            for draft in (each for each in unfinished if each.status == "used"):
                with suppress(RelayError):  # the next wake-up asks again
                    await _take_outcome_from_thread(runtime, draft)
            if rules and any(_has_news(draft, now) for draft in unfinished):
                await ledger.write(_report_all, runtime.author, rules, now)
            late_at = (at for draft in unfinished if (at := _late_at(draft)) and at > now)
            await changed.wait(min((at - now for at in late_at), default=None))


async def _take_outcome_from_thread(runtime: AgentRuntime, draft: Draft) -> None:
    """The draft's approval was used, but not by this ledger, which is therefore a restored one."""
    link, approval = await runtime.connection.link(), draft.approval
    posts = await earlier_posts.after(link, Thread.from_key(approval.thread).channel, approval.post)
    await runtime.ledger.write(_record_outcome, draft, outcome_among(posts, approval.id))


def _record_outcome(db: Connection, draft: Draft, post: Event | None) -> None:
    if draft not in drafts.unfinished(db):
        return
    tags = post.tags_named(marks.TAG) if post else ()
    if key := next((tag[2] for tag in tags if tag[1] == "issue"), None):
        drafts.move(db, draft.id, Step.IN_JIRA, key=key, problem=None, told=True)
    else:
        drafts.move(db, draft.id, Step.GIVE_UP, problem="its thread says why", told=True)


def _late_at(draft: Draft) -> float | None:
    """Return when an approved draft counts as delayed, unless the thread has been told so."""
    decided_at = draft.approval.decided_at
    is_waiting = draft.status == "approved" and not draft.told_of_delay
    return decided_at + PATIENCE_S if decided_at and is_waiting else None


def _has_news(draft: Draft, now: float) -> bool:
    if draft.status == "approved":
        return (at := _late_at(draft)) is not None and at <= now
    return draft.status not in ("open", "sending", "unclear", "used")


def _report_all(db: Connection, author: Author, rules: JiraTable, now: float) -> None:
    for draft in drafts.unfinished(db, author.pubkey):
        if _has_news(draft, now):
            _report(db, author, rules, draft, now)


def _report(
    db: Connection,
    author: Author,
    rules: JiraTable,
    draft: Draft,
    now: float,
) -> None:
    approval, team = draft.approval, author.team
    replier, tag = replier_under(author, approval), marks.draft(draft.id)
    approver = team.get(draft.decided_by or "")

    once = {
        JiraNotice.FILED: outcome_key(draft.id, "done"),
        JiraNotice.UNFILED: outcome_key(approval.id, "failed"),
        JiraNotice.DELAYED: f"delayed/{approval.id}",
    }

    def say(reason: JiraNotice, text: str, *also: Tag) -> None:
        call = [approver] if approver and reason is not JiraNotice.FILED else []
        outbox.add(
            db, replier.notice(reason, text, once=once[reason], call=call, also=[tag, *also]), now
        )

    if draft.status == "approved":
        say(JiraNotice.DELAYED, wording.delayed(draft))
        drafts.change(db, draft.id, told_of_delay=True)
        return
    if draft.state == "doubtful":
        # Derived, so that a restored ledger takes up the same post and its ✅.
        again_id = stored_key(approval.id)[:12]
        again = replace(approval.question, id=again_id, expires_at=now + rules.expire_after)
        proposal = Proposal.model_validate_json(again.subject)
        try:
            ask(
                db,
                replier,
                again,
                wording.draft(draft.id, proposal, rules, [wording.doubt(draft, rules)]),
                now,
                tag,
                once=f"again/{approval.id}",
            )
        except TooLong:
            say(JiraNotice.UNFILED, wording.doubt(draft, rules))
            drafts.move(db, draft.id, Step.GIVE_UP, told=True)
        else:
            drafts.move(db, draft.id, Step.ASK_AGAIN, approval=again.id, problem=None)
        return
    if draft.state in ("filed", "failed"):
        what = " ".join(filter(None, (draft.key, approval.question.title)))
        audit_trail.record(db, author, approval, what, draft.state)
    if draft.state == "filed":
        text = wording.filed(draft, team.name_of(draft.approver or ""), rules)
        say(JiraNotice.FILED, text, (marks.TAG, "issue", draft.key or ""))
    elif draft.state == "failed":
        say(JiraNotice.UNFILED, wording.failed(draft))
    approvals.decide(
        db, approval.id, "used", approval.reaction, now
    )  # close it, if it is still open
    drafts.change(db, draft.id, told=True)
