"""Gathers the variables that a systemd unit, with its drop-ins and files, gives to buzz-acp."""

import getpass
import glob
import re
from pathlib import Path

from ...common.errors import ConfigError
from . import systemd_file
from .errors import NotAnAssignment, Unreadable
from .reading import read_file, reading

_SHELLS = ("sh", "bash", "dash", "zsh")
_PREFIXES = "-@:+!|"


def is_unit(path: Path) -> bool:
    return path.suffix == ".service" or bool(re.search(r"(?m)^\s*\[Service\]", read_file(path)))


def read_unit(path: Path) -> dict[str, str]:
    """Flags outrank files, and files outrank `Environment=`, whatever their order."""
    lists: dict[str, list[str]] = {"Environment": [], "EnvironmentFile": [], "ExecStart": []}
    specifiers, folder = _specifiers(path), ""
    for file in _files_of(path):
        with reading(file) as text:
            for setting in systemd_file.service_settings(text):
                if setting.key == "WorkingDirectory":
                    folder = systemd_file.resolved(setting, specifiers).removeprefix("-")
                elif setting.key in lists and setting.value:
                    lists[setting.key] += _items(setting, specifiers)
                elif setting.key in lists:
                    lists[setting.key] = []
    variables = dict(word.partition("=")[::2] for word in lists["Environment"])
    for pattern in lists["EnvironmentFile"]:
        for file in _environment_files(path, pattern):
            with reading(file) as text:
                variables |= systemd_file.read_assignments(text)
    if folder:
        variables["PWD"] = specifiers["h"] if folder == "~" else folder
    return variables | _flags(_arguments(lists["ExecStart"], {"HOME": specifiers["h"]} | variables))


def _items(setting: systemd_file.Setting, specifiers: dict[str, str]) -> list[str]:
    if setting.key == "EnvironmentFile":
        return [systemd_file.resolved(setting, specifiers)]
    words = systemd_file.words_of(setting, specifiers)
    if setting.key == "Environment" and not all(re.match(r"\w+=", word) for word in words):
        raise NotAnAssignment(setting.line)
    is_script = any(re.fullmatch(r"-\w*c", word) for word in words)
    if setting.key == "ExecStart" and is_script and Path(words[0]).name in _SHELLS:
        remedy = "The import runs nothing. Give it the file that the shell sources instead"
        raise Unreadable(setting.line, "starts buzz-acp through a shell", remedy=remedy)
    return words


def _files_of(path: Path) -> list[Path]:
    """Return the unit, or its template, and then the drop-ins beside it."""
    template = path.with_name(re.sub(r"@.*\.", "@.", path.name))
    drop_ins = {
        file.name: file
        for unit in (template, path)
        for file in unit.with_name(f"{unit.name}.d").glob("*.conf")
    }
    unit = template if template.exists() and not path.exists() else path
    return [unit, *(drop_ins[name] for name in sorted(drop_ins))]


def _specifiers(path: Path) -> dict[str, str]:
    """They are those of a user's unit, for the user who runs the import."""
    home, (prefix, _, instance) = Path.home(), path.stem.partition("@")
    known = {"h": str(home), "u": getpass.getuser(), "n": path.name, "N": path.stem, "p": prefix}
    if instance:
        known |= {"i": instance, "I": instance.replace("-", "/")}
    return known


def _environment_files(unit: Path, pattern: str) -> list[Path]:
    named = pattern.removeprefix("-")
    found = sorted(glob.glob(named, root_dir=unit.parent))  # noqa: PTH207 - it may be absolute
    if not found and named == pattern:
        raise ConfigError(f"Cannot read {named}, which {unit} names", remedy="Check the path")
    return [unit.parent / name for name in found]


def _arguments(command: list[str], variables: dict[str, str]) -> list[str]:
    program, *arguments = command or [""]
    is_literal = ":" in program.removesuffix(program.lstrip(_PREFIXES))
    return arguments if is_literal else systemd_file.with_variables(arguments, variables)


def _flags(words: list[str]) -> dict[str, str]:
    """Each of buzz-acp's flags is a variable's name in another spelling."""
    found, name = {}, ""
    for word in words:
        if word.startswith("--"):
            flag, has_value, value = word[2:].partition("=")
            name = flag.upper().replace("-", "_")
            name = f"BUZZ_{name}" if name in ("PRIVATE_KEY", "RELAY_URL") else f"BUZZ_ACP_{name}"
            found[name], name = value if has_value else "true", "" if has_value else name
        elif name:
            found[name], name = word, ""
    return found
