"""`beekeep systemd`."""

import os
from pathlib import Path

from ..common.errors import ConfigError
from ..roster.environment import Environment
from ..roster.loading import Roster
from ..roster.variables import keep_variables
from ..runner import launcher
from ..systemd import install as installer
from ..systemd.manager import Manager
from ..systemd.units import render
from . import setup
from .common import load_roster, self_command


def install(flag: Path | None, *, system: bool, restart: bool) -> None:
    roster = load_roster(flag)
    manager = Manager.of(roster.environment, system=system)
    if system and Path.home().owner() != manager.user:
        raise ConfigError(
            f"The units would run as {manager.user}, with another user's home",
            remedy='Run: sudo -E env "PATH=$PATH" beekeep systemd install --system',
        )
    if not system:
        setup.make_keys(roster, named_too=False)
    _check(roster)
    for agent in roster.agents.values():
        if changed := keep_variables(agent, os.environ):
            print(f"kept {', '.join(changed)} in {agent.variables_file}")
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
