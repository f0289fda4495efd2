"""Checks of this machine: secret files, the database, the sandbox and the units."""

import os
import shlex
import shutil
from collections.abc import Iterator, Mapping

from ...common.checks import Check, Result
from ...common.errors import OperatorError
from ...ledger.database import Ledger
from ...roster.loading import Agent, Roster
from ...roster.variables import proxy_file, read_variables
from ...runner import launcher
from ...systemd.manager import Manager
from ...systemd.units import TARGET, agent_unit, render
from ..startup import self_command
from . import namespaces


def service_environment(roster: Roster, agent: Agent, manager: Manager | None) -> Mapping[str, str]:
    """Return what the agent's bridge runs with: its unit's environment or, with no unit, ours."""
    unit = agent_unit(agent.name)
    if manager is None or unit not in manager.installed():
        return os.environ
    kept = read_variables(proxy_file(roster)) | read_variables(agent.variables_file)
    return manager.environment_of(unit) | kept


def check_files(roster: Roster) -> Iterator[Result]:
    exposed, proxy = roster.exposed_files(), proxy_file(roster)
    if os.access(proxy, os.F_OK) and proxy.stat().st_mode & 0o077:
        exposed.append(proxy)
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
        fix = namespaces.remedy(namespaces.Host.read())
    return check.warn(f"there is no boundary, as {why}: its shell can read every key", fix=fix)


def check_path(roster: Roster, agent: Agent, service: Mapping[str, str]) -> Iterator[Result]:
    """Find what a version manager has moved since the unit was written."""
    table = agent.table
    commands = [table.command, table.fallback_command]
    commands += (server.command for server in table.mcp_servers.values())
    path = launcher.environment_of(agent, service).get("PATH")
    for program in dict.fromkeys(command[0] for command in commands if command):
        if service is os.environ or "/" in program or program == "beekeep":
            continue
        if not shutil.which(program, path=path):
            fix = f"{self_command(roster)} systemd install   # from a shell that finds {program}"
            detail = f"it has no {program}, as after an upgrade by a version manager"
            yield Check("unit's PATH", agent.name).fail(detail, fix=fix)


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
