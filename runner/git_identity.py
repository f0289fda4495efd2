"""Gives an agent with its own `home` a name and an email address to commit with."""

import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_KEYS = ("user.name", "user.email")
_LOCATIONS = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")
_GIT_S = 5


def provide(
    agent: str, folder: Path, parent_env: Mapping[str, str], agent_env: Mapping[str, str]
) -> None:
    """Add any missing name or address to the git settings in the agent's home.

    The user's own are copied if there are any; otherwise they are made from the agent's name. They
    go in $XDG_CONFIG_HOME/git/config, which git ranks below ~/.gitconfig, a repository's settings
    and the GIT_AUTHOR variables.
    """
    home = Path(agent_env["HOME"]).resolve()
    path = Path(agent_env.get("XDG_CONFIG_HOME") or home / ".config", "git/config").resolve()
    # Never write to the user's own settings, or follow a symlink out of the agent's home.
    if (
        not path.is_relative_to(home)
        or home == Path(parent_env.get("HOME") or Path.home()).resolve()
    ):
        return
    if not (keys := _missing_keys(agent_env, folder)):
        return
    fallback = {"user.name": agent, "user.email": f"{agent}@beekeep.invalid"}
    identity = fallback | _configured(parent_env, folder)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    for key in keys:
        _git_config(["--file", str(path), "--", key, identity[key]], parent_env, home)


def _missing_keys(environment: Mapping[str, str], folder: Path) -> list[str]:
    """List the identity settings that are absent, not counting a repository's own."""
    known = _configured(environment, folder)
    if address := environment.get("EMAIL"):
        known.setdefault("user.email", address)
    return [key for key in _KEYS if key not in known]


def _configured(environment: Mapping[str, str], folder: Path) -> dict[str, str]:
    """Read the identity from within `folder`, since `includeIf` can make it depend on that."""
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
    """Run `git config`. A failure gives no output, since an agent can work without git."""
    try:
        done = subprocess.run(
            ["git", "config", *arguments],
            # This runs outside the sandbox, so it must not use the agent's PATH or other variables.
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
