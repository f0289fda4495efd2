"""`owners route --descend`: asks an ACP agent to choose a zone, under the turn proxy's guards."""

import os
import shlex
import tempfile
from functools import partial
from pathlib import Path

import anyio

from ... import prompts
from ...common import logs
from ...common.budgets import Tally
from ...common.errors import ConfigError, OperatorError, first_cause
from ...common.limits import Limits
from ...common.redaction import Redactor, secret_values
from ...common.text import one_line
from ...common.units import MINUTE
from ...owners import Ask
from ...proxy.guards import wording
from ...proxy.guards.classify import Outcome
from ...proxy.guards.turn import Ending
from ...proxy.process import CannotStart, Launch
from ...proxy.running import Handlers
from ...runner.session import SessionPlan, StartFailed, open_session

_LIMITS = Limits(turn_timeout=5 * MINUTE)


def parse_command(text: str, option: str) -> list[str]:
    try:
        command = shlex.split(text)
    except ValueError:
        command = []
    if not command:
        raise ConfigError(
            f"{option} is not a command", remedy=f'Write it as for a shell: {option} "goose acp"'
        )
    return command


def ask_with(command: str) -> Ask:
    logs.configure("error", "console", Redactor(secret_values(os.environ)))
    return partial(_ask, parse_command(command, "--descend"))


def _ask(command: list[str], prompt: str) -> str:
    try:
        ending = anyio.run(_turn, command, prompt)
        if ending.outcome in (Outcome.ANSWERED, Outcome.SILENT):
            return ending.text
        problem = f"{wording.why(ending)}: {ending.detail}".removesuffix(": ")
    except* (CannotStart, StartFailed) as group:
        problem = str(first_cause(group))
    raise OperatorError(
        f"The agent gave no answer: {one_line(Redactor(secret_values(os.environ))(problem), 400)}",
        remedy="See what it says when run by hand, or leave out --descend",
    )


async def _turn(command: list[str], prompt: str) -> Ending:
    # The agent works in an empty folder, since the prompt has all that it needs to choose.
    with tempfile.TemporaryDirectory() as folder:
        launch, redact = Launch(command, os.environ, family="owners"), Redactor()
        system_prompt = prompts.text("owners/router")
        plan = SessionPlan(launch, command, Path(folder), system_prompt, redact, _LIMITS)
        async with open_session(plan) as session:
            return await session.prompt(session.new_turn(_LIMITS, Tally()), prompt, Handlers())
