"""Makes the installed units match a roster, and disturbs only those that must change."""

import json
import subprocess
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..common.errors import BusyError, OperatorError
from ..common.locks import is_locked
from ..common.text import one_line
from ..ledger import leases
from ..roster.loading import Roster
from .manager import Manager
from .units import RELAY, SERVE, TARGET, WATCH, agent_unit, environment_in, fill, render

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
    if reloading := [name for name in untouched if name != RELAY]:
        manager.change("reload", *reloading)
    if stale:
        manager.change("restart", *stale)
    manager.change("start", TARGET, *services)
    for name in services:
        done = "left running" if name in untouched else "restarted" if name in stale else "started"
        yield f"{done} {name}"


class Update(NamedTuple):
    done: list[str]
    needs_restarts: bool
    """An agent's unit was rewritten. After its next reload, it restarts once it is idle."""


def update(roster: Roster, manager: Manager, busy: Collection[str]) -> Update:
    """After a reload, add and remove units, and stop none that is `busy`.

    The units keep the environment that they were installed with.
    """
    before = manager.installed()
    wanted = render(roster, manager, environment_in(before[WATCH]))
    rewritten = [name for name, text in wanted.items() if before.get(name) != text]
    gone = [name for name in before if name not in wanted and name not in busy]
    done = list(_remove(manager, gone))
    for name in rewritten:
        _write(manager, manager.folder / name, wanted[name])
    if rewritten or gone:
        manager.change("daemon-reload")
    if added := [name for name in rewritten if name not in before]:
        manager.change("start", *added)
    done += (f"started {name}" for name in added)
    # These have no work to finish, and systemd restarts them faster than it would after an exit.
    if stale := [name for name in rewritten if name in (SERVE, WATCH)]:
        manager.change("try-restart", *stale)
    done += (f"restarted {name}" for name in stale)
    agents = [name for name in rewritten if name in before and "@" in name]
    done += (f"rewrote {name}" for name in agents)
    return Update(done, needs_restarts=bool(agents))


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
