"""What most commands share: loading the roster, and printing."""

import json
import sys
from pathlib import Path

from ..app.startup import self_command
from ..common import logs
from ..common.errors import ConfigError
from ..common.redaction import Redactor
from ..roster.environment import Environment
from ..roster.loading import Roster


def load_roster(roster_path: Path | None) -> Roster:
    """Load the file that --roster names, or else the one found in the usual places."""
    environment = Environment.read()
    path = environment.find_roster(roster_path)
    if path is None:
        raise ConfigError(
            f"There is no roster.toml here, or at {environment.home_roster}",
            remedy="Run `beekeep init` to write one, or name one with --roster",
        )
    logs.configure("error", "console", Redactor())
    return Roster(path, environment)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def printable(text: str) -> str:
    """Replace control characters, so that a message cannot send escape codes to the terminal."""
    return "".join(c if c in "\n\t\u200d\ufe0f" or c.isprintable() else " " for c in text)


def print_stderr(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def reload_advice(roster: Roster) -> str:
    return f"If the team is running, apply this with: {self_command(roster)} reload"
