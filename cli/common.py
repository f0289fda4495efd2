"""What most commands begin and end with: finding the roster, and printing."""

import json
import shlex
import shutil
import sys
from pathlib import Path

from ..common import logs
from ..common.errors import ConfigError
from ..common.places import SELF_COMMAND
from ..common.redaction import Redactor
from ..roster.environment import Environment
from ..roster.loading import Roster
from ..runner import launcher


def load_roster(flag: Path | None) -> Roster:
    environment = Environment.read()
    path = environment.find_roster(flag)
    if path is None:
        raise ConfigError(
            f"There is no roster.toml here, or at {environment.home_roster}",
            remedy="Run `beekeep init` to write one, or name one with --roster",
        )
    logs.configure("error", "console", Redactor())
    return Roster(path, environment)


def start_logging(roster: Roster) -> None:
    environment = roster.environment
    style = environment.beekeep_log_format or ("console" if sys.stderr.isatty() else "json")
    logs.configure(environment.beekeep_log_level, style, launcher.redactor_of(roster))


def self_command(roster: Roster) -> str:
    """Spell `beekeep` so that it works in another terminal, and finds this roster."""
    script = Path(sys.executable).with_name("beekeep")
    on_path = shutil.which("beekeep")
    words = [str(script)] if script.exists() else list(SELF_COMMAND)
    if on_path and Path(on_path).resolve() == script.resolve():
        words = ["beekeep"]
    if roster.path != roster.environment.home_roster:
        words += ["--roster", str(roster.path)]
    return shlex.join(words)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def printable(text: str) -> str:
    """Keep a message from steering the terminal with escape codes."""
    return "".join(c if c in "\n\t\u200d\ufe0f" or c.isprintable() else " " for c in text)
