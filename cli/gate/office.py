"""Opens an office for one command, in which nobody can be asked for a permission."""

import secrets
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import anyio

from ...bridge.gate.office import Office
from ...chat.threads import Thread
from ...ledger.database import Ledger
from ...owners.workshop.workers import Halted
from ...proxy.guards.record import ToolCall
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ..lifetime import as_a_service

FAMILY = "commands"

T = TypeVar("T")


def new_thread() -> Thread:
    """One piece of work has the budget of one thread."""
    return Thread(FAMILY, secrets.token_hex(32))


@asynccontextmanager
async def open_office(roster: Roster, *, allow: bool) -> AsyncIterator[Office]:
    async with Ledger.open(roster) as ledger:
        thread, redact = new_thread(), launcher.redactor_of(roster)
        permit = partial(_permit, allow)
        yield Office(roster, ledger, redact, thread, thread.key, FAMILY, permit, allows=allow)


async def _permit(allow: bool, agent: Agent, call: ToolCall) -> bool:
    verdict = agent.rules.judge("execute" if call.command else call.kind, call.command)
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
