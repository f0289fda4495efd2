"""Tells each thread what became of its drafts, and asks again about one that is in doubt."""

import time
from dataclasses import replace
from typing import NoReturn

import anyio
from sqlalchemy import Connection

from ...chat import marks
from ...ledger import approvals, drafts, outbox
from ...ledger.drafts import Draft
from ...relay.dialects import Dialect
from ...roster.schema import JiraTable
from ..approvals import TooLong, ask, new_id, voice_under
from ..seat import Seat
from . import words
from .proposal import Proposal

PATIENCE_S = 45
"""An approved draft that has waited this long is reported as delayed."""

_POLL_S = 0.5


async def keep_telling(seat: Seat, dialect: Dialect) -> NoReturn:
    while True:
        ruled, rules = seat.ruled.next, seat.roster.file.jira
        unfinished = await seat.ledger.read(drafts.unfinished, seat.pubkey) if rules else []
        if rules and any(_has_news(draft, time.time()) for draft in unfinished):
            await seat.ledger.write(_tell_all, seat, dialect, rules, time.time())
            seat.posts_waiting.ring()
        with_serve = any(draft.status != "open" or draft.sent_at for draft in unfinished)
        with anyio.move_on_after(_POLL_S if with_serve else None):
            await ruled.wait()
        if any(draft.state == "doubtful" for draft in unfinished):
            seat.approvals_waiting.ring()


def _has_news(draft: Draft, now: float) -> bool:
    if draft.status == "approved":
        return not draft.told_of_delay and now - (draft.approval.decided_at or now) >= PATIENCE_S
    return draft.status not in ("open", "sending", "unclear")


def _tell_all(db: Connection, seat: Seat, dialect: Dialect, rules: JiraTable, now: float) -> None:
    for draft in drafts.unfinished(db, seat.pubkey):
        if _has_news(draft, now):
            _tell(db, seat, dialect, rules, draft, now)


def _tell(
    db: Connection, seat: Seat, dialect: Dialect, rules: JiraTable, draft: Draft, now: float
) -> None:
    approval, team = draft.approval, seat.roster.team
    voice, tag = voice_under(seat, dialect, approval), marks.draft(draft.id)
    approver = team.get(draft.decided_by or "")

    def say(reason: str, text: str) -> None:
        call = [approver] if approver and reason != "filed" else []
        outbox.add(db, voice.remark(reason, text, call=call, also=[tag]), now)

    if draft.status == "approved":
        say("delayed", words.delayed(draft))
        drafts.change(db, draft.id, told_of_delay=True)
        return
    if draft.state == "doubtful":
        again = replace(approval.question, id=new_id(), expires_at=now + rules.expire_after)
        proposal = Proposal.model_validate_json(again.subject)
        try:
            ask(
                db,
                voice,
                again,
                words.draft(draft.id, proposal, rules, [words.doubt(draft, rules)]),
                now,
                tag,
            )
        except TooLong:
            say("unfiled", words.doubt(draft, rules))
            drafts.change(db, draft.id, state="failed", told=True)
        else:
            drafts.change(db, draft.id, state="waiting", approval=again.id, problem=None)
        return
    if draft.state == "filed":
        say("filed", words.filed(draft, team.name_of(draft.approver or ""), rules))
    elif draft.state == "failed":
        say("unfiled", words.failed(draft))
    approvals.decide(db, approval.id, "used", approval.reaction, now)  # if it is still live
    drafts.change(db, draft.id, told=True)
