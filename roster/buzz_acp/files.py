"""The files in which buzz-acp's settings are kept, and whose grammar each one has."""

import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...common.errors import ConfigError
from . import shell_file, systemd_file
from .errors import NotAnAssignment
from .reading import read_file, reading
from .units import is_unit, read_unit

_ONLY_FOR_A_SHELL = re.compile(r"\A#!|^[ \t]*(?:export[ \t]|set[ \t]+[-+])", re.MULTILINE)
_BARE_JSON = re.compile(r'^[ \t]*\w+=[\[{]"', re.MULTILINE)


def read_environment(
    path: Path, remark: Callable[[str], None] = lambda text: None
) -> dict[str, str]:
    """Read a shell's file of variables, systemd's, or a unit with the files that it names.

    `remark` is told of each variable whose value depends on which of the two reads the file.
    """
    if is_unit(path):
        return read_unit(path)
    with reading(path) as text:
        if path.suffix.lower() == ".sh" or _ONLY_FOR_A_SHELL.search(text):
            return _sourced(text)
        if not _BARE_JSON.search(text):  # a shell would take its quotes away
            with suppress(NotAnAssignment):
                return _rather_sourced(text, remark)
        variables = systemd_file.read_assignments(text)
    for name in (name for name, value in variables.items() if re.search(r"\$|\s#", value)):
        remark(f"{name}: it is read as systemd reads it, so a `$` or `#` in it is plain text")
    return variables


def _sourced(text: str) -> dict[str, str]:
    inherited = {"HOME": str(Path.home()), "PATH": os.environ.get("PATH", os.defpath)}
    return shell_file.read_assignments(text, inherited)


def _rather_sourced(text: str, remark: Callable[[str], None]) -> dict[str, str]:
    """Read as a shell does a file that may have been systemd's."""
    variables = _sourced(text)
    with suppress(NotAnAssignment):
        for name, value in systemd_file.read_assignments(text).items():
            if variables.get(name) != value:
                remark(f"{name}: it is read as a shell reads it, and systemd gives another value")
    return variables


def read_rules(path: Path) -> list[dict[str, Any]]:
    try:
        rules = tomllib.loads(read_file(path)).get("rules", [])
    except ValueError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}", remedy="Mend it") from None
    if not (isinstance(rules, list) and all(isinstance(rule, dict) for rule in rules)):
        raise ConfigError(f"{path} has no [[rules]]", remedy="Give buzz-acp's own rules file")
    return rules
