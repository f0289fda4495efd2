"""`beekeep run`: the bridges of some agents, or of all."""

import gc
from collections.abc import Callable, Coroutine, Sequence

from ..bridge import bridges as bridge_set
from ..bridge.bridges import Bridges, open_bridges
from ..bridge.feature_hooks import Features
from ..roster.changes import ReloadReport
from ..roster.handle import RosterHandle
from ..roster.loading import Roster
from ..systemd.notify import is_supervised
from ..systemd.units import agent_unit, installed_text
from .features import used_by
from .reload_process import Reloader, long_running
from .signals import ready


async def run(handle: RosterHandle, names: Sequence[str]) -> bool:
    """Return whether its agents are to stay down."""
    reloader = Reloader(handle)
    unit = agent_unit(handle.current.select([*names])[0].name) if len(names) == 1 else ""
    async with open_bridges(handle, Features(handle, used_by), names) as bridges:
        await run_bridges(reloader, bridges, " ".join(["run", *names]), names=names, unit=unit)
    return bridges.are_to_stay_down


async def run_bridges(
    reloader: Reloader,
    bridges: Bridges,
    command: str,
    *beside: Callable[[], Coroutine[None, None, None]],
    names: Sequence[str] = (),
    unit: str = "",
) -> None:
    """Return when the bridges have stopped. The tasks `beside` them end then too."""
    unit_has_changed = _unit_watcher(reloader.handle.current, unit)

    async def restart_when_idle_for_new_unit() -> ReloadReport:
        if not unit_has_changed():
            return ReloadReport()
        is_busy = await bridges.are_busy()
        tasks.start_soon(bridges.stop_when_idle)
        return ReloadReport(waiting=[f"{unit} restarts when its running work has ended"] * is_busy)

    async def say_ready() -> None:
        # This does not wait for the relay. While it is away, systemd would keep restarting us.
        await bridges.started()
        ready("Serving its key")
        gc.freeze()  # or every full collection stops all turns to walk the imported modules

    reloader.checks.append(lambda roster: bridge_set.check(roster, names))
    reloader.steps += [bridges.follow_roster, restart_when_idle_for_new_unit]
    async with long_running(
        reloader, command, stop=lambda drain: bridges.stop(drain=drain), is_ready=bridges.started
    ) as tasks:
        for task in (say_ready, *beside):
            tasks.start_soon(task)
        await bridges.run()


def _unit_watcher(roster: Roster, unit: str) -> Callable[[], bool]:
    """Return a test of whether our systemd unit has been rewritten since now.

    A process whose unit has changed exits when it is idle, and systemd starts it again.
    """
    at_start = installed_text(roster, unit) if is_supervised() else None
    return lambda: at_start is not None and installed_text(roster, unit) != at_start
