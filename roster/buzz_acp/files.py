"""The files in which buzz-acp's settings are kept."""

import io
import re
import shlex
import tomllib
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream

from ...common.errors import ConfigError
from ..source import read_text


def read_environment(path: Path) -> dict[str, str]:
    """Read an environment file, or a systemd unit with the files that it names."""
    text = _read(path)
    if not re.search(r"^\[Service\]", text, re.MULTILINE):
        return _assignments(path, text)
    inline: dict[str, str] = {}
    from_files: dict[str, str] = {}
    flags: dict[str, str] = {}
    lines = text.replace("\\\n", " ").replace("%h", str(Path.home()))
    for key, value in re.findall(r"^\s*(\w+)\s*=\s*(.*?)\s*$", lines, re.MULTILINE):
        if key == "Environment":
            inline |= dict(word.partition("=")[::2] for word in _words(path, value))
        elif key == "WorkingDirectory":
            inline["PWD"] = value.removeprefix("-")
        elif key == "ExecStart":
            flags |= _flags(_words(path, value)[1:])
        elif key == "EnvironmentFile":
            named = path.parent / value.removeprefix("-")
            from_files |= (
                _assignments(named, _read(named)) if named.exists() or value[:1] != "-" else {}
            )
    return inline | from_files | flags


def read_rules(path: Path) -> list[dict[str, Any]]:
    try:
        rules = tomllib.loads(_read(path)).get("rules", [])
    except ValueError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}", remedy="Mend it") from None
    if not (isinstance(rules, list) and all(isinstance(rule, dict) for rule in rules)):
        raise ConfigError(f"{path} has no [[rules]]", remedy="Give buzz-acp's own rules file")
    return rules


def _assignments(path: Path, text: str) -> dict[str, str]:
    found = {}
    for binding in parse_stream(io.StringIO(text)):
        if binding.error:
            problem = f"{path}:{binding.original.line} is not an assignment"
            raise ConfigError(problem, remedy="Write NAME=value, with quotes around any spaces")
        if binding.key and binding.value:
            found[binding.key] = re.sub(
                r"\$HOME\b|\$\{HOME\}", lambda _: str(Path.home()), binding.value
            )
    return found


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


def _words(path: Path, line: str) -> list[str]:
    try:
        return shlex.split(line)
    except ValueError as error:
        raise ConfigError(f"{path} has a line that cannot be read", remedy=str(error)) from None


def _read(path: Path) -> str:
    try:
        return read_text(path)
    except ValueError as error:
        raise ConfigError(f"Cannot read {path}: {error}", remedy="Check the path") from None
