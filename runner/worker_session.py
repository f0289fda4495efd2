"""Prompts a worker. Each prompt is a guarded turn that is charged in the ledger."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..ledger.database import Ledger
from ..ledger.pauses import BY_OWNER
from ..proxy.guards import wording
from ..proxy.guards.classify import Outcome
from ..proxy.guards.record import ToolCall
from ..proxy.guards.turn import Ending
from ..proxy.running import Handlers
from ..roster.loading import Agent
from .charged_prompt import run_charged
from .charging import PAUSING, Payer
from .session import AgentSession
from .workers import Halted, Reply

_NOT_THE_MODELS_FAULT = (Outcome.PROVIDER_ERROR, Outcome.BROKEN, Outcome.CRASHED, Outcome.BUDGET)
_HALTING = (*_NOT_THE_MODELS_FAULT, Outcome.FORBIDDEN)


class Paused(Halted):
    """The agent is paused: by an owner, or because its account is logged out or out of quota."""

    def __init__(self, agent: Agent, reason: str) -> None:
        why = (
            "an owner has paused it" if reason == BY_OWNER else wording.why(Ending(Outcome(reason)))
        )
        super().__init__(f"{agent.name} cannot work: {why}", remedy="See `beekeep status`")


class OverBudget(Halted):
    """A budget was used up before or during the turn."""


@dataclass(frozen=True)
class WorkerSession:
    """One open session of a worker. `ask` prompts it, and raises Halted if it cannot go on."""

    ledger: Ledger
    payer: Payer
    session: AgentSession
    handlers: Callable[[Agent], Handlers]
    tools_allowed: bool
    subjects: Sequence[str]

    async def ask(self, prompt: str) -> Reply:
        agent, session, redact = self.payer.agent, self.session, self.session.plan.redact
        agent_handlers = self.handlers(agent) if self.tools_allowed else Handlers()
        permitted, peak = list[bool](), 0

        async def permit(call: ToolCall) -> bool:
            permitted.append(await agent_handlers.permit(call))
            return permitted[-1]

        def on_change(_: object) -> None:
            nonlocal peak
            peak = max(peak, session.acp.totals.context)

        handlers = Handlers(permit, agent_handlers.ask, on_change)
        ending, spend = await run_charged(
            self.ledger,
            self.payer,
            session,
            redact(prompt),
            handlers,
            subjects=self.subjects,
            retries=self.tools_allowed,
        )
        if ending.outcome in PAUSING:
            raise Paused(agent, ending.outcome)
        if ending.outcome in _HALTING:
            raise _halted(agent, ending, redact)
        text, denied = redact(ending.text), permitted.count(False)
        is_cut_off = ending.outcome is Outcome.CUT_OFF
        return Reply(text, spend, redact(_problem(ending)), peak or None, denied, is_cut_off)


def _problem(ending: Ending) -> str:
    is_answer = ending.text or ending.outcome in (Outcome.ANSWERED, Outcome.SILENT)
    return "" if is_answer else wording.why(ending)


def _halted(agent: Agent, ending: Ending, redact: Callable[[str], str]) -> Halted:
    remedy = "Try again, or run `beekeep doctor`"
    if budget := ending.budget:
        remedy = wording.way_on(budget, f"`{budget.setting}` in the roster").rstrip(".")
    kind = OverBudget if ending.budget else Halted
    return kind(f"{agent.name} stopped: {redact(wording.why(ending))}", remedy=remedy)
