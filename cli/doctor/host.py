"""Checks of this machine: secret files, the database, the sandbox and the units."""

import os
import shlex
from collections.abc import Iterator, Mapping

from ...common.errors import OperatorError
from ...ledger.database import Ledger
from ...roster.loading import Agent, Roster
from ...roster.variables import read_variables
from ...runner import launcher
from ...systemd.manager import Manager
from ...systemd.units import TARGET, agent_unit, render
from ..common import self_command
from .results import Check, Result


def service_environment(agent: Agent, manager: Manager | None) -> Mapping[str, str]:
    """Return what the agent's bridge runs with: its unit's environment or, with no unit, ours."""
    unit = agent_unit(agent.name)
    if manager is None or unit not in manager.installed():
        return os.environ
    return manager.environment_of(unit) | read_variables(agent.variables_file)


def check_files(roster: Roster) -> Iterator[Result]:
    exposed = roster.exposed_files()
    for path in exposed:
        fix = f"chmod 600 {shlex.quote(str(path))}"
        yield Check("key files").fail(f"other users can read {path}", fix=fix)
    if not exposed:
        yield Check("key files").ok("only their owner can read them")


async def check_database(roster: Roster) -> Result:
    check = Check("database")
    try:
        async with Ledger.open(roster, read_only=True):
            return check.ok(f"{roster.file.database} holds the ledger")
    except OperatorError as error:
        return check.fail(error.problem, fix=error.remedy)


def check_sandbox(roster: Roster, agent: Agent) -> Result:
    check = Check("sandbox", agent.name)
    why = launcher.missing_boundary(agent)
    if why is None:
        return check.ok("bubblewrap hides the keys and the ledger")
    fix = f'set sandbox = "auto" in {roster.path}'
    if agent.sandbox != "off":
        fix = "sudo apt install bubblewrap   # and allow it user namespaces"
    return check.warn(f"there is no boundary, as {why}: its shell can read every key", fix=fix)


def check_units(roster: Roster, manager: Manager | None) -> Iterator[Result]:
    install = f"{self_command(roster)} systemd install"
    if manager is None:
        yield Check("units").warn(
            "none is installed, so the team ends with its terminal", fix=install
        )
        return
    install += " --system" if manager.system else ""
    try:
        yield from _check_installed(roster, manager, install)
    except OperatorError as error:
        yield Check("units").fail(error.problem, fix=error.remedy)
    if manager.lingers:
        yield Check("linger").ok("the units start at boot and outlive a logout")
    else:
        fix = f"loginctl enable-linger {manager.user}"
        yield Check("linger").fail("the units stop at logout and do not start at boot", fix=fix)


def _check_installed(roster: Roster, manager: Manager, install: str) -> Iterator[Result]:
    installed = manager.installed()
    for name, text in render(roster, manager, os.environ).items():
        check = Check("units", name)
        if name not in installed:
            yield check.fail("it is not installed", fix=install)
        elif _settings(installed[name]) != _settings(text):
            yield check.fail("the roster or beekeep has changed since it was written", fix=install)
        elif name == TARGET and manager.show(name, "UnitFileState") != "enabled":
            yield check.fail("it is not enabled", fix=f"systemctl {manager.scope} enable {name}")
        elif (state := manager.show(name, "ActiveState")) != "active":
            fix = f"systemctl {manager.scope} restart {name}; journalctl {manager.scope} -eu {name}"
            yield check.fail(f"it is {state}", fix=fix)
        else:
            yield check.ok("active")


def _settings(unit: str) -> list[str]:
    """Leave out the environment, which differs with the shell that asks."""
    return [line for line in unit.splitlines() if not line.startswith("Environment=")]
