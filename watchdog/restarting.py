"""Restarts an agent's bridge by a command, and sees whether it came back."""

import subprocess
from collections.abc import Awaitable, Callable, Sequence

import anyio

from ..common import clock
from ..common.text import one_line
from ..roster.loading import Agent, Roster
from .account import account_of

Restarter = Callable[[Agent], Awaitable[str | None]]
"""Returns what went wrong, if anything did."""

_COMMAND_S = 120  # on top of the time that a stopping bridge may take to drain
_COMEBACK_S = 30


def by_command(command: Sequence[str]) -> Restarter:
    async def restart(agent: Agent) -> str | None:
        words = [word.replace("{agent}", agent.name) for word in command]
        try:
            with anyio.fail_after(agent.limits.drain_timeout + _COMMAND_S):
                # Not `run_process`, which would wait for whatever the command leaves running.
                async with await anyio.open_process(
                    words, stdin=subprocess.DEVNULL, stdout=None, stderr=None
                ) as process:
                    status = await process.wait()
        except TimeoutError:
            return f"{words[0]} did not finish"
        except OSError as error:
            return f"{words[0]} could not be run ({one_line(error.strerror or '', 100)})"
        return f"{words[0]} exited with status {status}" if status else None

    return restart


async def came_back(roster: Roster, agent: Agent, since: float) -> bool:
    with anyio.move_on_after(_COMEBACK_S):
        while True:
            standing = (await account_of(roster, agent, [], clock.now())).standing
            if standing and standing.started_at >= since:
                return True
            await clock.sleep(0.5)
    return False
