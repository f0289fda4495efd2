"""`beekeep systemd`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from ..app.startup import make_keys, self_command
from ..common.errors import ConfigError
from ..roster.environment import Environment
from ..roster.loading import Agent, Roster
from ..roster.variables import keep_proxy, keep_variables, proxy_file
from ..runner import launcher
from ..runner.version_managers import lasting
from ..systemd import install as installer
from ..systemd.manager import Manager
from ..systemd.units import render
from .common import load_roster


def install(flag: Path | None, *, system: bool, restart: bool) -> None:
    manager = Manager.of(Environment.read(), system=system)
    # Before the roster is looked for, in what may be root's home.
    if system and Path.home().owner() != manager.user:
        raise ConfigError(
            f"The units would run as {manager.user}, with another user's home",
            remedy="Run it without sudo: it calls sudo itself for the steps that need root",
        )
    roster = load_roster(flag)
    if not system or manager.needs_sudo:  # keys that root made would be root's
        make_keys(roster, named_too=False)
    _check(roster)
    for agent in roster.agents.values():
        if changed := keep_variables(agent, os.environ):
            print(f"kept {', '.join(changed)} in {agent.variables_file}")
    if changed := keep_proxy(roster, os.environ):
        print(f"kept {', '.join(changed)} in {proxy_file(roster)}")
    for line in installer.install(roster, manager, os.environ, restart_all=restart):
        print(line, flush=True)
    if not manager.lingers:
        print("\nThe team will stop when you log out, and will not start at boot, until you run:")
        print(f"\n    loginctl enable-linger {manager.user}")
    print(f"\nCheck it with:\n\n    {self_command(roster)} doctor")


def uninstall(*, system: bool) -> None:
    lines = list(installer.uninstall(Manager.of(Environment.read(), system=system)))
    print("\n".join(lines) or "No beekeep unit is installed.")
    print("The roster, the keys and the ledger are untouched.")


def show(flag: Path | None, *, system: bool) -> None:
    roster = load_roster(flag)
    manager = Manager.of(roster.environment, system=system)
    _check(roster)
    for name, text in render(roster, manager, os.environ).items():
        print(f"### {manager.folder / name}\n{text}")


def _check(roster: Roster) -> None:
    roster.service.identity()
    for agent in roster.select([]):
        agent.slot.identity()
        launcher.check(roster, agent)
        for warning in _short_lived_paths(agent):
            print(f"warning: {warning}", file=sys.stderr)


def _short_lived_paths(agent: Agent) -> Iterator[str]:
    """A unit's PATH is ours to mend, but what the roster names is used as it is written."""
    table = agent.table
    named = {
        "command": table.command,
        "fallback_command": table.fallback_command or (),
        "env": table.env.get("PATH", "").split(os.pathsep),
        **{f"mcp_servers.{name}": each.command or () for name, each in table.mcp_servers.items()},
    }
    for key, paths in named.items():
        for path in paths:
            if (better := lasting(path)) != path:
                problem = f"names {path}, which a reboot or an upgrade will remove"
                yield str(agent.error(key, problem, remedy=f"Write {better}"))
