"""Counts a reviewer's or a builder's turn in the ledger, as any turn in a thread is counted."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ...chat.threads import Thread
from ...common import budgets
from ...common.budgets import Gauge, Tally
from ...common.limits import Limits
from ...common.spend import Spend
from ...ledger import counters, grants, pauses, turns
from ...roster.loading import Agent
from ..settlement import PAUSING, Report, pause_after


@dataclass(frozen=True)
class Opened:
    turn: int
    agent: Agent
    pubkey: str
    thread: Thread
    limits: Limits
    before: Tally
    started_at: float


def begin(
    db: Connection, agent: Agent, pubkey: str, thread: Thread, origin: str, now: float
) -> Opened | Gauge:
    """Return the budget that leaves no room, if there is one."""
    limits = grants.limits_with(db, agent.limits, pubkey, thread, now)
    before = turns.tally(db, pubkey, thread, now)
    if spent := budgets.exhausted(limits, before):
        return spent
    # It wakes no agent, so it is no hop: attempts and runs bound it, and the budgets.
    turn = turns.begin(db, pubkey, thread.key, origin, False, now)
    return Opened(turn, agent, pubkey, thread, limits, before, now)


def checkpoint(db: Connection, opened: Opened, spend: Spend, now: float) -> Tally:
    """Return what all other turns have spent."""
    turns.checkpoint(db, opened.turn, spend, now)
    return turns.tally(db, opened.pubkey, opened.thread, now, opened.turn)


def end(db: Connection, opened: Opened, report: Report, now: float) -> None:
    outcome, spend = report.ending.outcome, report.spend
    if outcome in PAUSING:
        pause(db, opened.agent, report, now)
        spend = spend if spend.tool_calls or spend.tokens else replace(spend, turns=0)
    elif not report.was_cancelled:
        pauses.lift(db, opened.agent.account, opened.started_at)
    turns.end(db, opened.turn, outcome, spend, idle=False, said="", now=now)
    counters.add_turn(db, opened.pubkey, outcome, spend)


def pause(db: Connection, agent: Agent, report: Report, now: float) -> None:
    earlier = pauses.current(db, agent.account)
    pauses.put(db, pause_after(agent.account, earlier, report, agent.limits, now))
