"""Checks that an agent starts, as its bridge would start it, and that its model answers."""

import os
import shlex
import time
from collections.abc import Mapping
from dataclasses import replace

import anyio

from ... import prompts
from ...common.budgets import Tally
from ...common.errors import OperatorError, first_cause
from ...common.redaction import Redactor, secret_values
from ...common.text import one_line
from ...proxy.guards import wording
from ...proxy.guards.classify import Finding, Outcome
from ...proxy.guards.turn import Ending, Turn
from ...proxy.process import CannotStart
from ...proxy.quirks import Quirks
from ...proxy.session import Session, SessionFailed, open_agent
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ..common import self_command
from .results import Check, Result


async def check_agent(
    roster: Roster, agent: Agent, ours: Mapping[str, str], *, ask_model: bool
) -> list[Result]:
    start, results = Check("agent start", agent.name), []
    by_hand = f"{shlex.join(agent.table.command)}   # see what it says when run by hand"
    try:
        launch = replace(launcher.launch_of(roster, agent, ours), family="doctor")
        async with open_agent(launch) as session:
            with anyio.fail_after(agent.limits.start_timeout):
                await session.initialize()
                await session.begin(agent.workdir, [], prompts.text("personas/default"))
                await session.configure(agent.settings)
            results.append(start.ok(one_line(session.version, 100) or "it speaks ACP"))
            if ask_model:
                results.append(_login(agent, await _ask(session, agent), session.quirks, by_hand))
    except* SessionFailed as group:
        failure = first_cause(group)
        assert isinstance(failure, SessionFailed)
        found: Finding = failure.finding
        if found.outcome in (Outcome.LOGGED_OUT, Outcome.OUT_OF_QUOTA):
            results.append(
                _login(agent, Ending(found.outcome, detail=found.detail), failure.quirks, by_hand)
            )
        else:
            results.append(start.fail(found.detail, fix=by_hand))
    except* TimeoutError:
        results.append(start.fail("it did not start within `start_timeout`", fix=by_hand))
    except* (OperatorError, CannotStart, OSError) as group:
        fix = f"{self_command(roster)} systemd install   # from a shell in which the agent starts"
        fix = f"{self_command(roster)} check" if ours is os.environ else fix
        results.append(start.fail(str(first_cause(group)), fix=fix))
    redact = Redactor(secret_values(launcher.environment_of(agent, ours)))
    return [replace(result, detail=one_line(redact(result.detail), 400)) for result in results]


async def _ask(session: Session, agent: Agent) -> Ending:
    # Most agents accept a new session without a login, so only a prompt can tell.
    limits = replace(agent.limits, empty_retries=0, turn_timeout=2 * agent.limits.start_timeout)
    turn = Turn(limits, session.quirks, session.totals, Tally(), time.monotonic())
    return await session.run(turn, prompts.text("doctor"))


def _login(agent: Agent, ending: Ending, quirks: Quirks, by_hand: str) -> Result:
    check = Check("model login", agent.name)
    if ending.outcome in (Outcome.ANSWERED, Outcome.SILENT):
        return check.ok("its model answers")
    detail = f"{wording.why(ending)}: {ending.detail}".removesuffix(": ")
    if ending.outcome is Outcome.LOGGED_OUT:
        return check.fail(
            detail, fix=f"{quirks.login}, or set a new key and run `beekeep systemd install`"
        )
    if ending.outcome is Outcome.OUT_OF_QUOTA:
        return check.warn(detail, fix="wait, or raise the account's limit: requests are kept")
    return check.fail(detail, fix=by_hand)
