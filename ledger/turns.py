"""Turns, and what they have spent."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, insert, select, text, update

from ..chat.threads import Thread
from ..common.budgets import Tally
from ..common.spend import SUMS, Spend
from ..common.units import day_start
from .schema import turns

_CHAIN_TURNS_READ = 50


@dataclass(frozen=True)
class ChainSoFar:
    origin: str
    hops: int
    idle: list[bool]
    said: str
    began_at: float | None


def begin(
    db: Connection,
    agent: str,
    thread: str,
    origin: str,
    by_agent: bool,
    now: float,
    *,
    for_alarm: bool = False,
) -> int:
    """Count the first prompt before it is sent, so that a crash cannot lose it."""
    row = insert(turns).values(
        agent=agent,
        thread=thread,
        origin=origin,
        by_agent=by_agent,
        for_alarm=for_alarm,
        started_at=now,
        alive_at=now,
        **Spend(turns=1).columns(),
    )
    return int(db.execute(row.returning(turns.c.id)).scalar_one())


def checkpoint(db: Connection, turn: int, spend: Spend, now: float) -> None:
    db.execute(update(turns).filter_by(id=turn).values(alive_at=now, **spend.columns()))


def end(
    db: Connection, turn: int, outcome: str, spend: Spend, *, idle: bool, said: str, now: float
) -> None:
    ending = {"ended_at": now, "alive_at": now, "outcome": outcome, "idle": idle, "said": said}
    db.execute(update(turns).filter_by(id=turn).values(**ending, **spend.columns()))


def abandon(db: Connection, agent: str, now: float) -> None:
    """End the agent's unfinished turns, with the spend of their last checkpoint."""
    unfinished = update(turns).where(turns.c.agent == agent, turns.c.ended_at.is_(None))
    db.execute(unfinished.values(ended_at=now, outcome="interrupted", partial=True))


def tally(
    db: Connection,
    agent: str,
    thread: Thread,
    now: float,
    besides: int = 0,
    *,
    for_alarm: bool = False,
) -> Tally:
    """Alarms and people have separate budgets, so that neither can use up the other's."""
    counted = (turns.c.id != besides) & (turns.c.for_alarm == for_alarm)
    today = turns.c.started_at >= day_start(now)
    in_thread = turns.c.thread == thread.key
    # A DM is one endless thread, so its budget starts again each day.
    return Tally(
        _spent(db, counted, in_thread & today if thread.root is None else in_thread),
        _spent(db, counted, turns.c.agent == agent, today),
    )


def spent_today(db: Connection, agent: str, now: float) -> Spend:
    return _spent(db, turns.c.agent == agent, turns.c.started_at >= day_start(now))


def spent_between(db: Connection, agent: str, start: float, end: float) -> Spend:
    return _spent(db, turns.c.agent == agent, turns.c.started_at >= start, turns.c.started_at < end)


def chain(db: Connection, origin: str) -> ChainSoFar:
    """Describe the turns that descend from one person's message, by any agent, in any thread."""
    query = select(turns.c.by_agent, turns.c.idle, turns.c.said, turns.c.started_at).filter_by(
        origin=origin
    )
    rows = db.execute(query.where(turns.c.prompts > 0).order_by(turns.c.id)).all()
    return ChainSoFar(
        origin,
        hops=sum(row.by_agent for row in rows),
        idle=[row.idle for row in rows if row.by_agent and row.idle is not None],
        said="\n".join(row.said or "" for row in rows[-_CHAIN_TURNS_READ:]),
        began_at=rows[0].started_at if rows else None,
    )


def _spent(db: Connection, *conditions: ColumnElement[bool]) -> Spend:
    query = select(text(SUMS)).select_from(turns).where(turns.c.prompts > 0, *conditions)
    return Spend.from_sums(db.execute(query).one())
