"""`beekeep attach`."""

import signal
from pathlib import Path

import anyio

from ..app import attach
from ..chat.threads import Thread
from ..common.errors import OperatorError, first_cause
from ..ledger import sightings
from ..ledger.database import Ledger
from ..proxy.process import CannotStart, Launch
from ..runner import launcher
from .common import load_roster, print_stderr
from .why import find_message


def run(roster_path: Path | None, message: str, name: str | None) -> int:
    roster = load_roster(roster_path)

    async def main() -> int:
        async with Ledger.open(roster) as ledger:
            found = await ledger.read(find_message, message)
            key = await ledger.read(sightings.any_thread_of, found)
            thread = Thread.from_key(key or "")
            agent = await ledger.read(attach.agent_in, roster, thread, name)
            launcher.check(roster, agent)
            async with attach.attached(roster, ledger, agent, thread, print_stderr) as terminal:
                what = "a shell" if terminal.is_shell else f"{agent.name}'s session"
                print_stderr(f"Opening {what} in {terminal.launch.cwd}. Exit to hand it back.")
                status = await _run_in_terminal(terminal.launch)
        print_stderr(f"{agent.name} has the thread again.")
        return status

    try:
        return anyio.run(main)
    except* (CannotStart, FileNotFoundError) as errors:
        problem = f"Cannot attach: {first_cause(errors)}"
    raise OperatorError(problem, remedy="Run `beekeep doctor`")


async def _run_in_terminal(launch: Launch) -> int:
    """Ctrl-C is for the program. A hang-up or TERM ends it, so that the thread is handed back."""
    with anyio.open_signal_receiver(signal.SIGINT, signal.SIGHUP, signal.SIGTERM) as signals:
        async with (
            await anyio.open_process(
                launch.command, stdin=None, stdout=None, stderr=None, cwd=launch.cwd, env=launch.env
            ) as program,
            anyio.create_task_group() as tasks,
        ):

            async def pass_on() -> None:
                async for number in signals:
                    if number != signal.SIGINT:
                        program.send_signal(signal.SIGHUP)

            tasks.start_soon(pass_on)
            status = await program.wait()
            tasks.cancel_scope.cancel()
    return status if status >= 0 else 128 - status
