"""Keeps programs from fnm, Homebrew, asdf and others working after a reboot or in a new HOME."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

# fnm gives each shell a link of its own, in a folder that a reboot empties.
_PER_SHELL = re.compile(r"(/(?:.*/)?fnm_multishell(?:s/|_)[^/]+)(.*)")
# An upgrade deletes Homebrew's Cellar/NAME/VERSION, and points opt/NAME at the new one.
_CELLAR = re.compile(r"(/.*)/Cellar/([^/]+)/[^/]+(.*)")


def lasting(path: str) -> str:
    """Return a path to the same file that still works after this shell exits or an upgrade.

    Other symlinks are not resolved, since a symlink usually outlasts the version that it points to.
    """
    if (found := _PER_SHELL.fullmatch(path)) and (link := Path(found[1])).is_symlink():
        path = f"{link.parent / link.readlink()}{found[2]}"
    if (found := _CELLAR.fullmatch(path)) and (link := Path(found[1], "opt", found[2])).exists():
        path = f"{link}{found[3]}"
    return path


def folders(parent_env: Mapping[str, str]) -> dict[str, str]:
    """Return variables that point version managers at the user's folders, whatever HOME is."""
    home = _home(parent_env)
    usual = {
        "ASDF_DATA_DIR": home / ".asdf",
        "MISE_CONFIG_DIR": Path(parent_env.get("XDG_CONFIG_HOME") or home / ".config", "mise"),
        "MISE_DATA_DIR": Path(parent_env.get("XDG_DATA_HOME") or home / ".local/share", "mise"),
        "MISE_STATE_DIR": Path(parent_env.get("XDG_STATE_HOME") or home / ".local/state", "mise"),
        "RUSTUP_HOME": home / ".rustup",
        "VOLTA_HOME": home / ".volta",
    }
    return {name: str(path) for name, path in usual.items() if os.access(path, os.F_OK)}


def share_default_versions(parent_env: Mapping[str, str], home: Path) -> None:
    """Link asdf's .tool-versions into `home`, since no variable can point asdf at its folder."""
    versions = _home(parent_env) / ".tool-versions"
    with suppress(OSError):  # the home may have a file of its own
        if versions.is_file():
            (home / versions.name).symlink_to(versions)


def _home(parent_env: Mapping[str, str]) -> Path:
    return Path(parent_env.get("HOME") or Path.home())
