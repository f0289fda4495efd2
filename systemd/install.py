"""Makes the installed units match a roster, and disturbs only those that must change."""

import json
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..common.errors import BusyError, OperatorError
from ..common.locks import is_locked
from ..common.text import one_line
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
            _write(manager, manager.folder / name, text)
    if manager.system:
        _write(manager, _POLKIT_RULES, polkit_rules(manager))
    manager.change("daemon-reload")
    manager.change("enable", TARGET)

    stale = [n for n in services if n in running and (restart_all or before.get(n) != wanted[n])]
    untouched = [name for name in services if name in running and name not in stale]
    if agents := [name for name in untouched if "@" in name]:
        manager.change("reload", *agents)  # they learn of new people and teammates
    if stale:
        manager.change("restart", *stale)
    manager.change("start", TARGET, *services)
    for name in services:
        done = "left running" if name in untouched else "restarted" if name in stale else "started"
        yield f"{done} {name}"


def uninstall(manager: Manager) -> Iterator[str]:
    names = list(manager.installed())
    if TARGET in names:
        manager.change("disable", TARGET)
    yield from _remove(manager, names)
    if manager.system:
        _delete(manager, _POLKIT_RULES)
    manager.change("daemon-reload")


def polkit_rules(manager: Manager) -> str:
    return fill("beekeep.rules.in", user=json.dumps(manager.user))


def _remove(manager: Manager, names: list[str]) -> Iterator[str]:
    if names:
        manager.change("stop", *names)
    for name in names:
        _delete(manager, manager.folder / name)
        yield f"removed {name}"


def _write(manager: Manager, path: Path, text: str) -> None:
    if manager.needs_sudo:
        _sudo("mkdir", "-p", str(path.parent))
        _sudo("tee", str(path), text=text)
        _sudo("chmod", "644", str(path))  # sudo keeps a strict umask, and `doctor` reads the units
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    except OSError as error:
        remedy = "Mend the owner or the mode of its folder"
        raise OperatorError(f"Cannot write {path}: {error.strerror}", remedy=remedy) from None


def _delete(manager: Manager, path: Path) -> None:
    if manager.needs_sudo:
        _sudo("rm", "-f", str(path))
    else:
        path.unlink(missing_ok=True)


def _sudo(*command: str, text: str = "") -> None:
    """Only single steps run as root, since no sudo can be relied on to keep our environment."""
    remedy = "--system needs a user who may use sudo. Without that, leave it out"
    try:
        done = subprocess.run(["sudo", *command], input=text, capture_output=True, encoding="utf-8")
    except OSError:
        raise OperatorError("sudo is not on PATH", remedy=remedy) from None
    if done.returncode:
        said = one_line(done.stderr, 300).rstrip(".")
        raise OperatorError(f"`sudo {' '.join(command)}` failed: {said}", remedy=remedy)
