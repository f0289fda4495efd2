"""Adds what came of a feature's approval, such as a Jira draft, to the audit trail."""

from sqlalchemy import Connection

from ...common import clock
from ...ledger import audit, turns
from ...ledger.approvals import Approval
from ...ledger.audit import Action
from ..posts.replier import Author


def record(db: Connection, author: Author, approval: Approval, detail: str, outcome: str) -> None:
    team, asker = author.team, turns.asker_behind(db, approval.agent, approval.request)
    action = Action(
        id=approval.id,
        at=clock.now(),
        agent=author.name,
        asker=asker and team.name_of(asker),
        asker_key=asker,
        thread=approval.thread,
        subject=approval.request,
        action=approval.question.kind,
        detail=author.redact(detail),
        outcome=outcome,
        person=team.name_of(approval.reaction.pubkey) if approval.reaction else "",
    )
    audit.record(db, [action])
