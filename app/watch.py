"""`beekeep watch`: the watchdog alone."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from ..common import clock
from ..roster.handle import RosterHandle
from ..roster.loading import Agent, Roster
from ..systemd.units import ask_unit, restart_command
from ..watchdog.restarting import by_command
from ..watchdog.watch import Finding, Watchdog, WatchedTeam, open_watchdog
from .reload_process import Reloader, long_running
from .signals import as_a_service, ready


def check(roster: Roster) -> None:
    """Raise ConfigError if a key or a URL that the watchdog needs cannot be read."""
    WatchedTeam.of(roster)


async def watch(handle: RosterHandle, *, system: bool) -> None:
    reloader = Reloader(handle, checks=[check])
    async with long_running(reloader, "watch"), _open(handle, system) as watchdog:
        ready("Watching")
        await watchdog.run()


async def watch_aloud(
    handle: RosterHandle,
    show: Callable[[list[Finding]], None],
    *,
    system: bool,
    once: bool,
    dry_run: bool,
) -> bool:
    """Show what each round finds. Return whether the relay could not be read in the only round."""
    async with as_a_service(), _open(handle, system, dry_run=dry_run) as watchdog:
        ready("Watching")
        while True:
            show(findings := await watchdog.round())
            if once:
                return any(finding.blind for finding in findings)
            await clock.sleep(handle.current.file.watchdog.interval)
    return False


def _open(
    handle: RosterHandle, system: bool, *, dry_run: bool = False
) -> AbstractAsyncContextManager[Watchdog]:
    async def restart(agent: Agent) -> str | None:
        command = handle.current.file.watchdog.restart_command or restart_command(system=system)
        return await by_command(command)(agent)

    return open_watchdog(handle, restart, ask_unit=ask_unit, dry_run=dry_run)
