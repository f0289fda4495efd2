"""One session of a reviewer or a builder: each prompt is a guarded turn, counted in the ledger."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NoReturn

import anyio

from ...chat.threads import Thread
from ...common.budgets import Gauge
from ...common.redaction import Redactor
from ...ledger.database import Ledger
from ...ledger.pauses import BY_OWNER
from ...owners.workshop.workers import Halted, Reply
from ...proxy.guards import wording
from ...proxy.guards.classify import Outcome
from ...proxy.guards.record import ToolCall
from ...proxy.guards.turn import Ending, Turn
from ...proxy.session import Session
from ...roster.loading import Agent
from ..settlement import PAUSING, Report
from ..turns import TICK_S
from . import metering
from .metering import Opened

_NOT_THE_MODEL = (Outcome.PROVIDER_ERROR, Outcome.BROKEN, Outcome.CRASHED, Outcome.BUDGET)


class Paused(Halted):
    def __init__(self, agent: Agent, reason: str) -> None:
        why = (
            "an owner has paused it" if reason == BY_OWNER else wording.why(Ending(Outcome(reason)))
        )
        super().__init__(f"{agent.name} cannot work: {why}", remedy="See `beekeep status`")


class OverBudget(Halted):
    pass


@dataclass(frozen=True)
class Sitting:
    ledger: Ledger
    redact: Redactor
    thread: Thread
    origin: str
    agent: Agent
    pubkey: str
    session: Session
    permit: Callable[[Agent, ToolCall], Awaitable[bool]]
    hands: bool

    async def ask(self, prompt: str) -> Reply:
        agent, session, hands = self.agent, self.session, self.hands
        place = (self.pubkey, self.thread, self.origin)
        opened = await self.ledger.write(metering.begin, agent, *place, time.time())
        if isinstance(opened, Gauge):
            raise _halted(agent, Ending(Outcome.BUDGET, budget=opened))
        limits = opened.limits if hands else replace(opened.limits, empty_retries=0)
        turn = Turn(limits, session.quirks, session.totals, opened.before, time.monotonic())
        permitted, peak = list[bool](), 0

        async def permit(call: ToolCall) -> bool:
            permitted.append(hands and await self.permit(agent, call))
            return permitted[-1]

        def on_change(_: object) -> None:
            nonlocal peak
            peak = max(peak, session.totals.context)

        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._keep_counting, opened, turn)
                ending = await session.run(turn, self.redact(prompt), permit, on_change)
                tasks.cancel_scope.cancel()
        finally:
            report = Report(
                turn.ending or Ending(Outcome.CANCELLED),
                turn.spend,
                login_advice=session.quirks.login,
                was_cancelled=turn.ending is None,
            )
            with anyio.CancelScope(shield=True):
                await self.ledger.write(metering.end, opened, report, time.time())
        if ending.outcome in PAUSING:
            raise Paused(agent, ending.outcome)
        if ending.outcome in _NOT_THE_MODEL:
            raise _halted(agent, ending)
        text, denied = self.redact(ending.text), permitted.count(False)
        is_cut_off = ending.outcome is Outcome.CUT_OFF
        return Reply(text, turn.spend, _problem(ending), peak or None, denied, is_cut_off)

    async def _keep_counting(self, opened: Opened, turn: Turn) -> NoReturn:
        while True:
            await anyio.sleep(TICK_S)
            turn.before = await self.ledger.write(
                metering.checkpoint, opened, turn.spend, time.time()
            )
            self.session.recheck()


def _problem(ending: Ending) -> str:
    is_answer = ending.text or ending.outcome in (Outcome.ANSWERED, Outcome.SILENT)
    return "" if is_answer else wording.why(ending)


def _halted(agent: Agent, ending: Ending) -> Halted:
    remedy = "Try again, or run `beekeep doctor`"
    if budget := ending.budget:
        remedy = wording.way_on(budget, f"`{budget.setting}` in the roster").rstrip(".")
    kind = OverBudget if ending.budget else Halted
    return kind(f"{agent.name} stopped: {wording.why(ending)}", remedy=remedy)
