"""How a running process takes up a changed roster. SIGUSR1 starts this."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NoReturn

import anyio
from anyio.abc import TaskGroup

from ..common import clock
from ..common.errors import ConfigError, OperatorError
from ..common.logs import log
from ..common.waiting import Bell
from ..roster import changes
from ..roster.changes import ReloadReport
from ..roster.handle import RosterHandle
from ..roster.loading import Roster
from ..runner import launcher
from ..systemd.notify import is_supervised
from ..systemd.units import installed_text
from . import running_processes
from .signals import as_a_service


@dataclass
class Reloader:
    """Each part of the process adds what it checks before a reload, and what it does after."""

    handle: RosterHandle
    checks: list[Callable[[Roster], None]] = field(default_factory=list)
    steps: list[Callable[[], Awaitable[ReloadReport]]] = field(default_factory=list)

    async def reload(self) -> ReloadReport:
        """Replace the roster if the new one passes every check. Otherwise keep the old one."""
        try:
            new, report = await anyio.to_thread.run_sync(self._load)
        except OperatorError as error:
            log.error("roster.kept", problem=str(error))
            return ReloadReport(refused=[self.handle.redact(str(error))])
        self.handle.replace(new)
        for step in self.steps:
            report.add(await step())
        log.info(
            "roster.reloaded",
            changed=", ".join(report.changed),
            waiting="; ".join(report.waiting),
            cannot_apply="; ".join(report.cannot_apply),
        )
        return report

    def _load(self) -> tuple[Roster, ReloadReport]:
        old = self.handle.current
        new, fixed = changes.read_again(old)
        make_new_keys(new, old.agents)
        self.handle.redact.add(launcher.secrets_to_mask(new))
        was, now = (_service_key(roster) for roster in (old, new))
        if was not in (None, now):
            remedy = "Put the old key back, or restart the whole team"
            raise ConfigError("The service's key has changed", remedy=remedy)
        for check in self.checks:
            check(new)
        cannot_apply = [f"`{key}` changes only when the team is restarted" for key in fixed]
        return new, ReloadReport(changes.differences(old, new), cannot_apply=cannot_apply)


def make_new_keys(roster: Roster, known: Collection[str]) -> None:
    """Make a key for each added agent. One that has lost its key must not get a new identity."""
    for name, agent in roster.agents.items():
        if name not in known and agent.slot.missing and not agent.slot.named:
            agent.slot.create()


@asynccontextmanager
async def long_running(
    reloader: Reloader,
    command: str,
    *,
    stop: Callable[[bool], None] | None = None,
    is_ready: Callable[[], Awaitable[None]] | None = None,
) -> AsyncIterator[TaskGroup]:
    """Run the block as a process that stops on SIGTERM and reloads on SIGUSR1."""
    signalled, handle = Bell(), reloader.handle

    async def keep_reloading(registration: running_processes.Registration) -> NoReturn:
        if is_ready:
            await is_ready()
        while True:
            await signalled.wait()
            read_at = clock.monotonic()
            report = await reloader.reload()
            registration.write(handle.current, report, read_at)

    async with as_a_service(stop, signalled.ring) as tasks:
        with running_processes.register(handle.current, command) as registration:
            tasks.start_soon(keep_reloading, registration)
            yield tasks


def unit_watcher(roster: Roster, unit: str) -> Callable[[], bool]:
    """Return a test of whether our systemd unit has been rewritten since now.

    A process whose unit has changed exits when it is idle, and systemd starts it again.
    """
    at_start = installed_text(roster, unit) if is_supervised() else None
    return lambda: at_start is not None and installed_text(roster, unit) != at_start


def restart_for_new_unit(
    roster: Roster, unit: str, tasks: TaskGroup
) -> Callable[[], Awaitable[ReloadReport]]:
    """Return a reload step for a process that can exit at any time, by cancelling `tasks`."""
    has_changed = unit_watcher(roster, unit)

    async def step() -> ReloadReport:
        if has_changed():
            tasks.cancel_scope.cancel()
        return ReloadReport()

    return step


def _service_key(roster: Roster) -> str | None:
    return next((member.pubkey for member in roster.team.members if member.kind == "service"), None)
