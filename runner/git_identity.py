"""The name and address under which an agent with a home of its own commits."""

import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_KEYS = ("user.name", "user.email")
_LOCATIONS = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")
_GIT_S = 5


def provide(agent: str, folder: Path, ours: Mapping[str, str], theirs: Mapping[str, str]) -> None:
    """Give the agent's home what it lacks of an identity: the user's, or else the agent's name.

    git ranks this file below ~/.gitconfig, a repository's settings and the GIT_AUTHOR variables.
    """
    home = Path(theirs["HOME"]).resolve()
    path = Path(theirs.get("XDG_CONFIG_HOME") or home / ".config", "git/config").resolve()
    # Otherwise we would write to the user's own settings, or wherever a link of the agent's led.
    if not path.is_relative_to(home) or home == Path(ours.get("HOME") or Path.home()).resolve():
        return
    if not (wanted := missing(theirs, folder)):
        return
    fallback = {"user.name": agent, "user.email": f"{agent}@beekeep.invalid"}
    identity = fallback | _configured(ours, folder)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    for key in wanted:
        _git_config(["--file", str(path), "--", key, identity[key]], ours, home)


def missing(environment: Mapping[str, str], folder: Path) -> list[str]:
    """List what a commit would lack in a repository that has no identity of its own."""
    known = _configured(environment, folder)
    if address := environment.get("EMAIL"):
        known.setdefault("user.email", address)
    return [key for key in _KEYS if key not in known]


def _configured(environment: Mapping[str, str], folder: Path) -> dict[str, str]:
    """Ask in the folder, since `includeIf` may choose an identity by it."""
    pattern = r"^user\.(name|email)$"
    listed = _git_config(["--show-scope", "--null", "--get-regexp", pattern], environment, folder)
    fields = listed.split("\0")
    settings = (
        setting.partition("\n")
        for scope, setting in zip(fields[::2], fields[1::2], strict=False)
        if scope in ("system", "global")
    )
    return {key: value for key, _, value in settings if value}


def _git_config(arguments: list[str], environment: Mapping[str, str], folder: Path) -> str:
    """An agent can work without git, so a failure here is no reason not to start it."""
    try:
        done = subprocess.run(
            ["git", "config", *arguments],
            # Not the agent's PATH or its other variables: this runs outside the sandbox.
            env={
                "PATH": os.environ.get("PATH", os.defpath),
                **{name: environment[name] for name in _LOCATIONS if name in environment},
            },
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_GIT_S,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(done.stdout)
