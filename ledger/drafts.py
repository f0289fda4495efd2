"""Jira drafts, between the bridge that shows them and `serve`, which files them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from . import approvals
from .approvals import Approval
from .schema import approvals as approvals_table
from .schema import drafts, jira_calls
from .wakeups import Topic, announce

State = Literal["waiting", "sending", "unclear", "doubtful", "filed", "failed"]
"""`unclear`: it was sent and the reply was lost. `doubtful`: no search has found it since."""


class Step(Enum):
    """What can happen to a draft."""

    SEND = auto()
    NOT_SENT = auto()
    """Jira surely did nothing, and may take it later."""
    REPLY_LOST = auto()
    NOT_FOUND = auto()
    """Searches have not found its marker within `search_lag`."""
    ASK_AGAIN = auto()
    """The thread is asked for a new approval."""
    IN_JIRA = auto()
    GIVE_UP = auto()


NEXT: Mapping[tuple[State, Step], State] = {
    ("waiting", Step.SEND): "sending",
    ("waiting", Step.NOT_SENT): "waiting",
    ("waiting", Step.IN_JIRA): "filed",
    ("waiting", Step.GIVE_UP): "failed",
    ("sending", Step.NOT_SENT): "waiting",
    ("sending", Step.REPLY_LOST): "unclear",
    ("sending", Step.IN_JIRA): "filed",
    ("sending", Step.GIVE_UP): "failed",
    ("unclear", Step.NOT_FOUND): "doubtful",
    ("unclear", Step.IN_JIRA): "filed",
    ("doubtful", Step.ASK_AGAIN): "waiting",
    ("doubtful", Step.IN_JIRA): "filed",
    ("doubtful", Step.GIVE_UP): "failed",
    ("failed", Step.IN_JIRA): "filed",  # a search that was under way as the bridge gave up
    ("filed", Step.IN_JIRA): "filed",  # a search that was under way as the thread showed it filed
}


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


def move(db: Connection, draft: str, step: Step, /, **values: object) -> None:
    """Take a step, and set other columns with it. A step that `NEXT` lacks fails the commit."""
    state = db.execute(select(drafts.c.state).filter_by(id=draft)).scalar_one()
    if (state, step) not in NEXT:
        raise RuntimeError(f"draft {draft} is {state}, and cannot take the step {step.name}")
    change(db, draft, state=NEXT[state, step], **values)


def change(db: Connection, draft: str, /, **values: object) -> None:
    """Set columns other than the state, which `move` changes."""
    db.execute(update(drafts).filter_by(id=draft).values(**values))
    announce(db, Topic.DRAFTS)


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
    announce(db, Topic.JIRA_CALLS)


def unanswered(db: Connection, since: float) -> dict[str, str]:
    query = select(jira_calls).filter_by(answer=None).where(jira_calls.c.asked_at >= since)
    return {row.id: row.question for row in db.execute(query.order_by(jira_calls.c.asked_at))}


def answer(db: Connection, call: str, text: str, forget_before: float) -> None:
    db.execute(update(jira_calls).filter_by(id=call).values(answer=text))
    db.execute(delete(jira_calls).where(jira_calls.c.asked_at < forget_before))
    announce(db, Topic.JIRA_CALLS)


def answer_to(db: Connection, call: str) -> str | None:
    return next(iter(db.scalars(select(jira_calls.c.answer).filter_by(id=call)).all()), None)
