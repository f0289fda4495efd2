"""Jira drafts, between the bridge that shows them and `serve`, which files them.

waiting ──✅──▶ sending ──▶ filed, failed
  ▲  ▲           │  └──▶ unclear ──marker found──▶ filed
  │  └─not sent──┘          └──▶ doubtful          nothing found within `search_lag`
  └───────the bridge asks for a new ✅───┘
"""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from . import approvals
from .approvals import Approval
from .schema import approvals as approvals_table
from .schema import drafts, jira_calls

State = Literal["waiting", "sending", "unclear", "doubtful", "filed", "failed"]


@dataclass(frozen=True)
class Draft:
    id: str
    approval: Approval
    """The latest. Each sending takes one."""
    state: State
    not_before: float
    tries: int
    sent_at: float | None
    """Set while Jira may have it."""
    approver: str | None
    """On whose ✅ it was last sent."""
    key: str | None
    problem: str | None
    told_of_delay: bool
    told: bool
    """It is over, and the thread knows."""

    @property
    def status(self) -> str:
        return self.approval.state if self.state == "waiting" else self.state

    @property
    def decided_by(self) -> str | None:
        reaction = self.approval.reaction
        return reaction.pubkey if reaction else self.approver


def add(db: Connection, draft: str) -> None:
    """A draft has the id of its first approval."""
    row = {"id": draft, "approval": draft, "state": "waiting", "not_before": 0, "tries": 0}
    db.execute(insert(drafts), {**row, "told_of_delay": False, "told": False})


def change(db: Connection, draft: str, /, **values: object) -> None:
    db.execute(update(drafts).filter_by(id=draft).values(**values))


def unfinished(db: Connection, agent: str | None = None) -> list[Draft]:
    return _find(db, ~drafts.c.told, *([approvals_table.c.agent == agent] if agent else []))


def in_thread(db: Connection, agent: str, thread: str) -> list[Draft]:
    return _find(db, approvals_table.c.thread == thread, approvals_table.c.agent == agent)


def everything(db: Connection) -> list[Draft]:
    return _find(db)


def latest(db: Connection, count: int) -> list[Draft]:
    ids = (
        select(approvals_table.c.id).filter_by(kind="jira").order_by(approvals_table.c.post.desc())
    )
    return _find(db, drafts.c.approval.in_(ids.limit(count)))


def _find(db: Connection, *conditions: ColumnElement[bool]) -> list[Draft]:
    query = select(drafts).join(approvals_table, approvals_table.c.id == drafts.c.approval)
    return [
        Draft(**{**row._asdict(), "approval": approvals.get(db, row.approval)})
        for row in db.execute(query.where(*conditions).order_by(approvals_table.c.post)).all()
    ]


def ask(db: Connection, call: str, question: str, now: float) -> None:
    db.execute(insert(jira_calls), {"id": call, "question": question, "asked_at": now})


def unanswered(db: Connection, since: float) -> dict[str, str]:
    query = select(jira_calls).filter_by(answer=None).where(jira_calls.c.asked_at >= since)
    return {row.id: row.question for row in db.execute(query.order_by(jira_calls.c.asked_at))}


def answer(db: Connection, call: str, text: str, forget_before: float) -> None:
    db.execute(update(jira_calls).filter_by(id=call).values(answer=text))
    db.execute(delete(jira_calls).where(jira_calls.c.asked_at < forget_before))


def answer_to(db: Connection, call: str) -> str | None:
    return next(iter(db.scalars(select(jira_calls.c.answer).filter_by(id=call)).all()), None)
