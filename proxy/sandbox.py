"""What an agent is kept from: our environment, and (with bubblewrap) our files and processes."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..common.network import CA_VARIABLES, PROXY_VARIABLES, loopback_bypass

SAFE_VARIABLES = (
    *("HOME", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER"),
    *("LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE"),
    *("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"),
    # Where a version manager's shims find their programs.
    *("ASDF_DATA_DIR", "ASDF_DIR", "RUSTUP_HOME", "VOLTA_HOME"),
    *("MISE_CONFIG_DIR", "MISE_DATA_DIR", "MISE_GLOBAL_CONFIG_FILE", "MISE_STATE_DIR"),
    *CA_VARIABLES,
    *PROXY_VARIABLES,
)

_ISOLATION = (
    *("--dev-bind", "/", "/"),
    *("--unshare-pid", "--proc", "/proc"),
    *("--cap-drop", "ALL"),  # or an agent that runs as root could unmount the covers
    # Root needs this one to make a user namespace, as Codex does for a sandbox of its own.
    *(("--cap-add", "CAP_SETFCAP") if os.geteuid() == 0 else ()),
    "--die-with-parent",
)


def clean_environment(
    ours: Mapping[str, str], passed: Iterable[str], extra: Mapping[str, str]
) -> dict[str, str]:
    kept = {name: ours[name] for name in (*SAFE_VARIABLES, *passed) if name in ours}
    # A proxy that the roster sets or clears must not lose to ours in the other letter case.
    replaced = {name.swapcase() for name in extra if name in PROXY_VARIABLES}
    environment = {name: value for name, value in kept.items() if name not in replaced} | {**extra}
    return environment | loopback_bypass(environment)


@dataclass(frozen=True)
class Sandbox:
    """Covers some paths and hides other processes. The rest of the machine stays as it is."""

    hidden: Sequence[Path]
    read_only: Sequence[Path] = ()
    replaced: Mapping[Path, Path] = field(default_factory=dict)
    """Files, each with the one to show in its place."""

    def wrap(self, command: Sequence[str], cwd: Path) -> list[str]:
        covered = _existing(self.hidden)
        mounts: list[str] = []
        for path in _existing(self.read_only):
            mounts += ("--ro-bind", str(path), str(path))
        for path, substitute in self.replaced.items():
            mounts += ("--ro-bind", str(substitute), str(path))
        for path in covered:
            if any(parent in covered for parent in path.parents):
                continue
            if path.is_dir():
                mounts += ("--tmpfs", str(path), "--remount-ro", str(path))
            else:
                mounts += ("--ro-bind", os.devnull, str(path))
        return [_bubblewrap() or "bwrap", *_ISOLATION, *mounts, "--chdir", str(cwd), "--", *command]

    def hides(self, path: Path) -> Path | None:
        """Return the hidden path that holds `path`, if one does."""
        real = path.resolve()
        return next((each for each in self.hidden if real.is_relative_to(each.resolve())), None)


def systemd_paths(runtime_dir: Path | None, credentials: Path | None) -> list[Path]:
    """List systemd's credentials, and the sockets by which it would run a command outside."""
    runtimes = {Path(f"/run/user/{os.getuid()}"), *([runtime_dir] if runtime_dir else [])}
    return [
        *(runtime / name for runtime in runtimes for name in ("systemd", "bus", "credentials")),
        *map(Path, ("/run/credentials", "/run/systemd/private", "/run/dbus/system_bus_socket")),
        *([credentials] if credentials else []),
    ]


@cache
def why_unavailable() -> str | None:
    """Try bubblewrap once. Return what is wrong, or None if it works."""
    program = _bubblewrap()
    if program is None:
        return "bubblewrap (bwrap) is not installed"
    try:
        trial = subprocess.run(
            [program, *_ISOLATION, "--", "/bin/sh", "-c", ":"], capture_output=True, timeout=20
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"bubblewrap does not run here ({error})"
    said = trial.stderr.decode(errors="replace").strip()
    return f"bubblewrap does not run here ({said})" if trial.returncode else None


@cache
def _bubblewrap() -> str | None:
    return shutil.which("bwrap")


def _existing(paths: Iterable[Path]) -> list[Path]:
    return sorted({path.resolve() for path in paths if os.path.exists(path)})  # noqa: PTH110
