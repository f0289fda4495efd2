"""Takes a thread's session from its bridge, for a person to use in a terminal."""

import getpass
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import anyio
from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common import clock
from ..common.errors import BusyError, OperatorError
from ..ledger import agents, audit, leases, sessions, thread_holds, transcripts
from ..ledger.audit import Action
from ..ledger.database import Ledger
from ..ledger.thread_holds import Hold
from ..proxy.process import Launch
from ..proxy.quirks import terminal_command
from ..roster.loading import Agent, Roster
from ..runner import launcher, worktrees

_LOOK_EVERY_S = 0.2
_SAY_AFTER_S = 3


@dataclass(frozen=True)
class Terminal:
    """What to run for the person. It has the agent's variables and sandbox."""

    launch: Launch
    is_shell: bool


def agent_in(db: Connection, roster: Roster, thread: Thread, name: str | None) -> Agent:
    keys = {turn.agent for turn in transcripts.turns_in(db, thread.key)}
    found = [a for a in roster.select([name] if name else []) if roster.pubkey_of(a) in keys]
    if not found:
        problem = f"{name} has not" if name else "No agent has"
        raise OperatorError(f"{problem} worked in that thread", remedy="See `beekeep why`")
    if len(found) > 1:
        remedy = f"Choose with --agent: {', '.join(agent.name for agent in found)}"
        raise OperatorError("Several agents have worked in that thread", remedy=remedy)
    return found[0]


@asynccontextmanager
async def attached(
    roster: Roster, ledger: Ledger, agent: Agent, thread: Thread, tell: Callable[[str], None]
) -> AsyncIterator[Terminal]:
    """Wait for any running turn. No other starts in the thread until the block ends."""
    now, pubkey = clock.now(), roster.pubkey_of(agent)
    hold = Hold(pubkey, thread.key, secrets.token_hex(6), getpass.getuser(), now, now)
    try:
        await _wait_for_bridge(roster, ledger, agent, hold, tell)
        channels = await ledger.read(agents.known_channels, pubkey)
        channel = next((each for each in channels if each.id == thread.channel), None)
        repository = worktrees.folder_for(agent, channel)
        worktree = worktrees.of_thread(roster, agent, repository, thread)
        async with (
            anyio.create_task_group() as tasks,
            worktree.in_use() if worktree else nullcontext(repository) as folder,
        ):
            tasks.start_soon(_keep_holding, ledger, hold, tell)
            saved = await ledger.read(sessions.load, pubkey, thread.key)
            terminal = _terminal(roster, agent, folder, saved)
            await ledger.write(audit.record, [_action(agent, hold, thread, folder)])
            yield terminal
            tasks.cancel_scope.cancel()
    finally:
        with anyio.CancelScope(shield=True):
            await ledger.write(thread_holds.release, hold)


async def _wait_for_bridge(
    roster: Roster, ledger: Ledger, agent: Agent, hold: Hold, tell: Callable[[str], None]
) -> None:
    say_at = clock.monotonic() + _SAY_AFTER_S
    while True:
        current = await ledger.write(thread_holds.take, hold, clock.now())
        if current.id != hold.id:
            remedy = "Wait until they leave. If that command was killed, wait a minute"
            raise BusyError(f"{current.by} is attached to that thread", remedy=remedy)
        lease = leases.serving(hold.agent)
        if current.granted or not await ledger.read(leases.is_held, roster.state_dir, lease):
            return
        if clock.monotonic() >= say_at:
            tell(f"Waiting for {agent.name}'s turn to end. `!stop` in the thread ends it now.")
            say_at = float("inf")
        await clock.sleep(_LOOK_EVERY_S)


async def _keep_holding(ledger: Ledger, hold: Hold, tell: Callable[[str], None]) -> NoReturn:
    while True:
        renewed_at = clock.now()
        await clock.sleep(thread_holds.RENEW_EVERY_S)
        await ledger.write(thread_holds.take, hold, clock.now())
        if clock.now() - renewed_at >= thread_holds.LASTS_S:
            tell(
                "This was suspended, so the agent may have used the session. Exit and attach again."
            )


def _terminal(roster: Roster, agent: Agent, folder: Path, saved: sessions.Saved | None) -> Terminal:
    """The session may be the fallback's. One from other settings cannot be opened."""
    for each in filter(None, (agent, agent.fallback)):
        is_its = saved and saved.setup == launcher.setup_key(each, folder)
        if saved and is_its and (words := terminal_command(each.table.command, saved.id)):
            command = launcher.resolved(each, "command", words)
            launch = launcher.launch_of(roster, each, folder=folder, command=command)
            return Terminal(launch, is_shell=False)
    shell = launcher.environment_of(agent).get("SHELL") or "/bin/sh"
    return Terminal(
        launcher.launch_of(roster, agent, folder=folder, command=[shell]), is_shell=True
    )


def _action(agent: Agent, hold: Hold, thread: Thread, folder: Path) -> Action:
    return Action(
        id=f"attach/{hold.id}",
        at=clock.now(),
        agent=agent.name,
        asker="",
        asker_key="",
        thread=thread.key,
        subject=thread.root or "",
        action="attach",
        detail=f"the user {hold.by} took over the session in {folder}",
        outcome="ok",
        rule="beekeep attach",
    )
