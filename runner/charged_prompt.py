"""Runs and charges a turn that is outside the chat: a worker's, or one of `beekeep doctor`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, NoReturn

import anyio
from sqlalchemy import Connection

from ..common import budgets, clock
from ..common.budgets import Gauge
from ..common.spend import Spend
from ..ledger.database import Ledger
from ..proxy.guards.classify import Outcome
from ..proxy.guards.turn import Ending, Turn
from ..proxy.running import Handlers
from . import charging
from .charging import TICK_S, Charge, Payer
from .recorder import Recorder, Recording
from .session import AgentSession


class ChargedTurn(NamedTuple):
    ending: Ending
    spend: Spend


async def run_charged(
    ledger: Ledger,
    payer: Payer,
    session: AgentSession,
    prompt: str,
    handlers: Handlers,
    *,
    subjects: Sequence[str] = (),
    retries: bool = True,
    updates_account: bool = True,
) -> ChargedTurn:
    """Run one turn within the payer's budgets, and record its spend even if it is cancelled.

    `subjects` are the ids by which `beekeep log` finds the turn. With `updates_account`, the way
    that the turn ends can pause the model account or lift its pause.
    """
    charge = await ledger.write(_begin, payer, clock.now())
    if isinstance(charge, Gauge):
        return ChargedTurn(Ending(Outcome.BUDGET, budget=charge), Spend())
    limits = charge.limits if retries else replace(charge.limits, empty_retries=0)
    turn, recorder = session.new_turn(limits, charge.before), Recorder()
    session.activity.record(turn, recorder.take)

    def end(db: Connection, spend: Spend, recording: Recording, now: float) -> None:
        ending = turn.ending or Ending(Outcome.CANCELLED)
        recording.store(db)
        charging.end(db, charge, ending.outcome, spend, now)
        if updates_account:
            charging.update_account(db, charge, ending, session.login_advice, now)

    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_keep_checkpointing, ledger, charge, session, turn)
            tasks.start_soon(recorder.keep_storing, ledger, charge, subjects)
            ending = await session.prompt(turn, prompt, handlers)
            recorder.stop()
            tasks.cancel_scope.cancel()
    finally:
        spend = turn.spend + session.take_stopped_spend()
        with anyio.CancelScope(shield=True):
            await ledger.write(end, spend, recorder.unstored(charge, subjects), clock.now())
    return ChargedTurn(ending, spend)


def _begin(db: Connection, payer: Payer, now: float) -> Charge | Gauge:
    """Open the turn in the ledger, or return the budget that is used up."""
    allowed = charging.allowance(db, payer, now)
    return budgets.exhausted(*allowed) or charging.begin(db, payer, allowed, now)


async def _keep_checkpointing(
    ledger: Ledger, charge: Charge, session: AgentSession, turn: Turn
) -> NoReturn:
    while True:
        await clock.sleep(TICK_S)
        turn.before = await ledger.write(charging.checkpoint, charge, turn.spend, clock.now())
        session.acp.recheck()
