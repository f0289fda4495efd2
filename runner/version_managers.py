"""Keeps what a version manager installed within reach: after a reboot, and from another home."""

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
    """Return a path to the same file that outlives this shell and an upgrade.

    No other link is followed, since a link is what stays while versions come and go.
    """
    if (found := _PER_SHELL.fullmatch(path)) and (link := Path(found[1])).is_symlink():
        path = f"{link.parent / link.readlink()}{found[2]}"
    if (found := _CELLAR.fullmatch(path)) and (link := Path(found[1], "opt", found[2])).exists():
        path = f"{link}{found[3]}"
    return path


def folders(ours: Mapping[str, str]) -> dict[str, str]:
    """Name the folders that shims would look for under HOME, so that HOME may change."""
    home = _home(ours)
    usual = {
        "ASDF_DATA_DIR": home / ".asdf",
        "MISE_CONFIG_DIR": Path(ours.get("XDG_CONFIG_HOME") or home / ".config", "mise"),
        "MISE_DATA_DIR": Path(ours.get("XDG_DATA_HOME") or home / ".local/share", "mise"),
        "MISE_STATE_DIR": Path(ours.get("XDG_STATE_HOME") or home / ".local/state", "mise"),
        "RUSTUP_HOME": home / ".rustup",
        "VOLTA_HOME": home / ".volta",
    }
    return {name: str(path) for name, path in usual.items() if os.access(path, os.F_OK)}


def share_default_versions(ours: Mapping[str, str], home: Path) -> None:
    """asdf reads them from a file in HOME, and has no variable for its folder."""
    versions = _home(ours) / ".tool-versions"
    with suppress(OSError):  # the home may have a file of its own
        if versions.is_file():
            (home / versions.name).symlink_to(versions)


def _home(ours: Mapping[str, str]) -> Path:
    return Path(ours.get("HOME") or Path.home())
