"""Makes the installed units match a roster, and disturbs only those that must change."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..common.errors import BusyError, OperatorError
from ..common.locks import is_locked
from ..ledger import leases
from ..roster.loading import Roster
from .manager import Manager
from .units import TARGET, agent_unit, fill, render

_POLKIT_RULES = Path("/etc/polkit-1/rules.d/50-beekeep.rules")


def install(
    roster: Roster, manager: Manager, ours: Mapping[str, str], *, restart_all: bool
) -> Iterator[str]:
    """Yield a line for each thing done."""
    wanted, before = render(roster, manager, ours), manager.installed()
    services = [name for name in wanted if name != TARGET]
    running = {name for name in services if manager.show(name, "ActiveState") == "active"}
    for agent in roster.agents.values():
        served = is_locked(
            leases.lock_file(roster.state_dir, leases.serving(roster.pubkey_of(agent)))
        )
        if served and agent_unit(agent.name) not in before:
            remedy = "Stop `beekeep up` or `beekeep run` first"
            raise BusyError(f"{agent.name} is running outside these units", remedy=remedy)

    yield from _remove(manager, [name for name in before if name not in wanted])
    for name, text in wanted.items():
        if before.get(name) != text:
            _write(manager.folder / name, text)
    if manager.system:
        _write(_POLKIT_RULES, polkit_rules(manager))
    manager.systemctl("daemon-reload")
    manager.systemctl("enable", TARGET)

    stale = [n for n in services if n in running and (restart_all or before.get(n) != wanted[n])]
    untouched = [name for name in services if name in running and name not in stale]
    if agents := [name for name in untouched if "@" in name]:
        manager.systemctl("reload", *agents)  # they learn of new people and teammates
    if stale:
        manager.systemctl("restart", *stale)
    manager.systemctl("start", TARGET, *services)
    for name in services:
        done = "left running" if name in untouched else "restarted" if name in stale else "started"
        yield f"{done} {name}"


def uninstall(manager: Manager) -> Iterator[str]:
    names = list(manager.installed())
    if TARGET in names:
        manager.systemctl("disable", TARGET)
    yield from _remove(manager, names)
    if manager.system:
        _POLKIT_RULES.unlink(missing_ok=True)
    manager.systemctl("daemon-reload")


def polkit_rules(manager: Manager) -> str:
    return fill("beekeep.rules.in", user=json.dumps(manager.user))


def _remove(manager: Manager, names: list[str]) -> Iterator[str]:
    if names:
        manager.systemctl("stop", *names)
    for name in names:
        (manager.folder / name).unlink()
        yield f"removed {name}"


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    except OSError as error:
        remedy = "For --system, run this with sudo"
        raise OperatorError(f"Cannot write {path}: {error.strerror}", remedy=remedy) from None
