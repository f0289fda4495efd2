"""`beekeep reload`: has each running process of the team take up the roster's file."""

import os

import anyio

from ..bridge import bridges
from ..common.errors import OperatorError
from ..roster.changes import ReloadReport
from ..roster.loading import Roster
from ..roster.variables import keep_variables, read_variables
from ..systemd import install
from ..systemd.manager import Manager
from ..systemd.units import WATCH, agent_unit, environment_in, installed_text
from . import running_processes, serve, watch
from .reload_process import new_keys
from .running_processes import RunningProcess


class NotRunning(OperatorError):
    def __init__(self, roster: Roster) -> None:
        super().__init__(
            f"No process on this host runs {roster.path} with its state in {roster.state_dir}",
            remedy="Start the team. If you have changed `state_dir`, or upgraded, restart it",
        )


async def reload_team(roster: Roster) -> ReloadReport:
    if not (running := running_processes.running(roster)):
        raise NotRunning(roster)
    known, total = {name for process in running for name in process.agents}, ReloadReport()
    is_up = any(process.command == "up" for process in running)
    unit = None if is_up else installed_text(roster, WATCH)
    if len(running) > 1 or unit:
        # Check for all of them first, so that none takes a roster that another refuses.
        with new_keys(roster, known) as total.changed:
            for process in running:
                _check_for(process, roster)
            if unit:
                bridges.check(roster, [], environment_in(unit))

    reports = await running_processes.reload_each(running)
    for report in reports.values():
        total.add(report)
    unserved = [a.name for a in roster.select([]) if a.name not in (*known, *total.serving)]
    if unit and not (total.refused or total.cannot_apply):
        busy = (process.command for process, report in reports.items() if report.waiting)
        units = [agent_unit(command.removeprefix("run ")) for command in busy]
        total.add(await _update_units(roster, units))
    elif unserved and not total.refused:
        how = "`beekeep systemd install`" if unit else "`beekeep run NAME`"
        total.cannot_apply.append(f"no process serves {', '.join(unserved)} yet. Run {how}")
    return total


def _check_for(process: RunningProcess, roster: Roster) -> None:
    command, *names = process.command.split()
    if command in ("up", "run"):
        bridges.check(roster, names, process.environment())
    if command in ("up", "serve"):
        serve.check(roster)
    if command in ("up", "watch"):
        watch.check(roster)


async def _update_units(roster: Roster, busy: list[str]) -> ReloadReport:
    manager = Manager.find(roster.environment)
    assert manager is not None
    for agent in roster.select([]):
        # Only `systemd install` replaces a value that is kept, since this shell's may be older.
        kept = read_variables(agent.variables_file)
        keep_variables(agent, {k: value for k, value in os.environ.items() if k not in kept})
    try:
        update = await anyio.to_thread.run_sync(install.update, roster, manager, busy)
    except OperatorError as error:
        return ReloadReport(cannot_apply=[f"the units were not all updated: {error}"])
    report = ReloadReport(changed=update.done)
    if update.needs_restarts:
        agents = [p for p in running_processes.running(roster) if p.command.startswith("run ")]
        for again in (await running_processes.reload_each(agents)).values():
            report.add(again)
    return report
