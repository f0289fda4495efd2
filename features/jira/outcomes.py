"""Tells each thread what became of its drafts, and asks again about one that is in doubt."""

import time
from dataclasses import replace
from typing import NoReturn

import anyio
from sqlalchemy import Connection

from ...bridge.approvals.votes import TooLong, ask, new_id, replier_under
from ...bridge.runtime import AgentRuntime
from ...chat import marks
from ...ledger import approvals, drafts, outbox
from ...ledger.drafts import Draft
from ...relay.dialects import Dialect
from ...roster.schema import JiraTable
from . import wording
from .proposal import Proposal

PATIENCE_S = 45
"""An approved draft that has waited this long is reported as delayed."""

_POLL_S = 0.5


async def keep_telling(runtime: AgentRuntime, dialect: Dialect) -> NoReturn:
    while True:
        ruled, rules = runtime.ruled.next, runtime.roster.file.jira
        unfinished = await runtime.ledger.read(drafts.unfinished, runtime.pubkey) if rules else []
        if rules and any(_has_news(draft, time.time()) for draft in unfinished):
            await runtime.ledger.write(_tell_all, runtime, dialect, rules, time.time())
            runtime.posts_waiting.ring()
        with_serve = any(draft.status != "open" or draft.sent_at for draft in unfinished)
        with anyio.move_on_after(_POLL_S if with_serve else None):
            await ruled.wait()
        if any(draft.state == "doubtful" for draft in unfinished):
            runtime.approvals_waiting.ring()


def _has_news(draft: Draft, now: float) -> bool:
    if draft.status == "approved":
        return not draft.told_of_delay and now - (draft.approval.decided_at or now) >= PATIENCE_S
    return draft.status not in ("open", "sending", "unclear")


def _tell_all(
    db: Connection, runtime: AgentRuntime, dialect: Dialect, rules: JiraTable, now: float
) -> None:
    for draft in drafts.unfinished(db, runtime.pubkey):
        if _has_news(draft, now):
            _tell(db, runtime, dialect, rules, draft, now)


def _tell(
    db: Connection,
    runtime: AgentRuntime,
    dialect: Dialect,
    rules: JiraTable,
    draft: Draft,
    now: float,
) -> None:
    approval, team = draft.approval, runtime.roster.team
    replier, tag = replier_under(runtime, dialect, approval), marks.draft(draft.id)
    approver = team.get(draft.decided_by or "")

    def say(reason: str, text: str) -> None:
        call = [approver] if approver and reason != "filed" else []
        outbox.add(db, replier.notice(reason, text, call=call, also=[tag]), now)

    if draft.status == "approved":
        say("delayed", wording.delayed(draft))
        drafts.change(db, draft.id, told_of_delay=True)
        return
    if draft.state == "doubtful":
        again = replace(approval.question, id=new_id(), expires_at=now + rules.expire_after)
        proposal = Proposal.model_validate_json(again.subject)
        try:
            ask(
                db,
                replier,
                again,
                wording.draft(draft.id, proposal, rules, [wording.doubt(draft, rules)]),
                now,
                tag,
            )
        except TooLong:
            say("unfiled", wording.doubt(draft, rules))
            drafts.change(db, draft.id, state="failed", told=True)
        else:
            drafts.change(db, draft.id, state="waiting", approval=again.id, problem=None)
        return
    if draft.state == "filed":
        say("filed", wording.filed(draft, team.name_of(draft.approver or ""), rules))
    elif draft.state == "failed":
        say("unfiled", wording.failed(draft))
    approvals.decide(db, approval.id, "used", approval.reaction, now)  # if it is still live
    drafts.change(db, draft.id, told=True)
