"""Checks that an agent starts, as its bridge would start it, and that its model answers."""

import os
import secrets
import shlex
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from ... import prompts
from ...chat.threads import Thread
from ...common.budgets import Tally
from ...common.checks import Check, Result
from ...common.errors import OperatorError, first_cause
from ...common.redaction import Redactor, secret_values
from ...common.spend import Measure, Spend
from ...common.text import one_line
from ...ledger.database import Ledger
from ...proxy.guards import wording
from ...proxy.guards.classify import Outcome
from ...proxy.guards.turn import Ending
from ...proxy.process import CannotStart
from ...proxy.running import Handlers
from ...roster.loading import Agent, Roster
from ...runner import guard_gaps, launcher
from ...runner.charged_prompt import run_charged
from ...runner.charging import PAUSING, Payer
from ...runner.session import AgentSession, StartFailed, open_session
from ..startup import self_command

_ANSWERS = (Outcome.ANSWERED, Outcome.SILENT)


async def check_agent(
    roster: Roster, agent: Agent, parent_env: Mapping[str, str], *, ask_model: bool
) -> list[Result]:
    start = Check("agent start", agent.name)
    results = []
    by_hand = f"{shlex.join(agent.table.command)}   # see what it says when run by hand"
    redact = Redactor(secret_values(launcher.environment_of(agent, parent_env)))
    try:
        plan = launcher.plan_for(
            roster, agent, prompts.text("personas/default"), redact, parent_env
        )
        launch = replace(plan.launch, family="doctor")
        async with open_session(replace(plan, launch=launch)) as session:
            results.append(start.ok(one_line(session.acp.version, 100) or "it speaks ACP"))
            spend = None
            if ask_model:
                ending, spend = await _prompt_model(roster, agent, session)
                results.append(_check_login(agent, ending, session.login_advice, by_hand))
                spend = spend if ending.outcome in _ANSWERS else None
            results += _check_guard_gaps(agent, session, spend)
    except* StartFailed as group:
        failure = first_cause(group)
        assert isinstance(failure, StartFailed)
        if (found := failure.finding).outcome in PAUSING:
            ending = Ending(found.outcome, detail=found.detail)
            results.append(_check_login(agent, ending, failure.login_advice, by_hand))
        else:
            results.append(start.fail(found.detail, fix=by_hand))
    except* (OperatorError, CannotStart, OSError) as group:
        fix = f"{self_command(roster)} systemd install   # from a shell in which the agent starts"
        fix = f"{self_command(roster)} check" if parent_env is os.environ else fix
        results.append(start.fail(str(first_cause(group)), fix=fix))
    return [replace(result, detail=one_line(redact(result.detail), 400)) for result in results]


async def _prompt_model(
    roster: Roster, agent: Agent, session: AgentSession
) -> tuple[Ending, Spend]:
    # Most agents open a session without a login, so only a prompt proves that there is one.
    limits = replace(agent.limits, empty_retries=0, turn_timeout=2 * agent.limits.start_timeout)
    thread, prompt = Thread("doctor", secrets.token_hex(32)), prompts.text("doctor")
    async with AsyncExitStack() as stack:
        ledger = None
        with suppress(OperatorError):  # a broken ledger must not hide the state of the agent
            ledger = await stack.enter_async_context(Ledger.open(roster))
        if ledger is None:
            turn = session.new_turn(limits, Tally())
            return await session.prompt(turn, prompt, Handlers()), turn.spend
        payer = Payer(replace(agent, limits=limits), roster.pubkey_of(agent), thread, thread.key)
        # This agent's variables may differ from the bridge's, so a failure must pause nothing.
        return await run_charged(ledger, payer, session, prompt, Handlers(), updates_account=False)


def _check_guard_gaps(agent: Agent, session: AgentSession, spend: Spend | None) -> Iterator[Result]:
    """Report what the guards cannot enforce. `spend`, of a real turn, shows what is reported."""
    quirks, mode = session.acp.quirks, session.acp.current.get("mode")
    unasked, what = Check("runs unasked", agent.name), guard_gaps.runs_unasked(agent, quirks, mode)
    if guard_gaps.evades_rules(agent, quirks, mode):
        yield unasked.warn(what, fix="remove `mode` from the roster, so that its rules apply")
    else:
        yield unasked.ok(what)
    reports: dict[Measure, bool | None] = {"cost": bool(session.price) or quirks.reports_cost}
    if spend:
        has_cost = bool(spend.cost) or spend.estimated
        reports = {"tokens": spend.tokens is not None, "cost": has_cost}
    budgets = Check("budgets", agent.name)
    if unenforced := guard_gaps.budgets_that_cannot_trip(agent, reports):
        fix = guard_gaps.OTHER_BUDGETS
        if reports.get("tokens", True):
            fix = f"{guard_gaps.add_a_price(session.model)}; or {fix}"
        yield budgets.warn(guard_gaps.cannot_trip(unenforced), fix=fix)
    else:
        yield budgets.ok("each one that is set can trip" if spend else "none is known not to trip")


def _check_login(agent: Agent, ending: Ending, advice: str, by_hand: str) -> Result:
    check = Check("model login", agent.name)
    if ending.outcome in _ANSWERS:
        return check.ok("its model answers")
    detail = f"{wording.why(ending)}: {ending.detail}".removesuffix(": ")
    if ending.outcome is Outcome.LOGGED_OUT:
        return check.fail(
            detail, fix=f"{advice}, or set a new key and run `beekeep systemd install`"
        )
    if ending.budget:
        return check.warn(detail, fix=wording.way_on(ending.budget, f"`{ending.budget.setting}`"))
    if ending.outcome is Outcome.OUT_OF_QUOTA:
        return check.warn(detail, fix="wait, or raise the account's limit: requests are kept")
    return check.fail(detail, fix=by_hand)
