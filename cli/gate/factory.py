"""Opens an office for one command, in which nobody can be asked for a permission."""

import secrets
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import anyio

from ...app.signals import as_a_service
from ...chat.threads import Thread
from ...common.redaction import Redactor, secret_values
from ...common.text import one_line
from ...ledger.database import Ledger
from ...proxy.forms import Form
from ...proxy.guards.record import ToolCall
from ...proxy.running import Handlers
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ...runner.worker_factory import WorkerFactory
from ...runner.workers import Halted

FAMILY = "commands"

T = TypeVar("T")


def new_thread() -> Thread:
    """One piece of work has the budget of one thread."""
    return Thread(FAMILY, secrets.token_hex(32))


@asynccontextmanager
async def open_factory(roster: Roster, *, allow: bool) -> AsyncIterator[WorkerFactory]:
    async with Ledger.open(roster) as ledger:
        thread, redact = new_thread(), launcher.redactor_of(roster)
        handlers = partial(_handlers, allow)
        yield WorkerFactory(
            roster, ledger, redact, thread, thread.key, FAMILY, handlers, allows=allow
        )


def _handlers(allow: bool, agent: Agent) -> Handlers:
    async def decline(form: Form) -> None:
        asked = form.call.title if form.call else form.message
        shown = one_line(Redactor(secret_values(launcher.environment_of(agent)))(asked), 300)
        tell(f"{agent.name} asked a question, which nobody can answer here: {shown}")

    return Handlers(partial(_permit, allow, agent), decline)


async def _permit(allow: bool, agent: Agent, call: ToolCall) -> bool:
    verdict = agent.rules.judge(call.rule_kind, call.command)
    if verdict == "ask" and not allow:
        tell(f"{agent.name} was denied a tool call that its rules ask about. --allow permits it.")
    return allow if verdict == "ask" else verdict == "allow"


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(work: Callable[[], Awaitable[T]]) -> T:
    """A signal ends the work, its agents and its checkouts, and is never taken for a pass."""

    async def main() -> T:
        async with as_a_service():
            return await work()
        raise Halted("That was interrupted", remedy="Run it again")

    return anyio.run(main)
