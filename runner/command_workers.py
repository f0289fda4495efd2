"""Workers for a command such as `review`, `task` or `eval`, where no person can be asked."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from ..chat.threads import Thread
from ..common.permissions import Decider
from ..common.redaction import Redactor, secret_values
from ..common.text import one_line
from ..ledger.database import Ledger
from ..proxy.forms import Form
from ..proxy.guards.record import ToolCall
from ..proxy.running import Handlers
from ..roster.loading import Agent, Roster
from . import launcher
from .worker_factory import WorkerFactory

FAMILY = "commands"
"""Marks the processes and the scratch folders of these workers."""


def new_thread() -> Thread:
    """Make up a thread, so that one review, build, task or trial has a thread's budgets."""
    return Thread(FAMILY, secrets.token_hex(32))


@asynccontextmanager
async def open_factory(
    roster: Roster, warn: Callable[[str], None], *, allow: bool
) -> AsyncIterator[WorkerFactory]:
    """Open the ledger, and yield a factory for one command's workers.

    A tool call that an agent's rules would ask about is permitted only if `allow` is set, and an
    agent's question is always declined. `warn` is given a line for the user about each refusal.
    """
    async with Ledger.open(roster) as ledger:
        thread, redact = new_thread(), launcher.redactor_of(roster)
        handlers = partial(_handlers, allow, warn)
        yield WorkerFactory(
            roster, ledger, redact, thread, thread.key, FAMILY, handlers, allows=allow
        )


def _handlers(allow: bool, warn: Callable[[str], None], agent: Agent) -> Handlers:
    async def decline(form: Form) -> None:
        asked = form.call.title if form.call else form.message
        shown = one_line(Redactor(secret_values(launcher.environment_of(agent)))(asked), 300)
        warn(f"{agent.name} asked a question, which nobody can answer here: {shown}")

    return Handlers(partial(_permit, allow, warn, agent), decline)


async def _permit(allow: bool, warn: Callable[[str], None], agent: Agent, call: ToolCall) -> bool:
    decision, rule = agent.rules.explain(call.rule_kind, call.command)
    call.decided_by = Decider("--allow" if decision == "ask" and allow else rule)
    if decision == "ask" and not allow:
        warn(f"{agent.name} was denied a tool call that its rules ask about. --allow permits it.")
    return allow if decision == "ask" else decision == "allow"
