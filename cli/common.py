"""What most commands begin and end with: finding the roster, and printing."""

import json
from pathlib import Path

from ..common import logs
from ..common.errors import ConfigError
from ..common.redaction import Redactor
from ..roster.environment import Environment
from ..roster.loading import Roster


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


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def printable(text: str) -> str:
    """Keep a message from steering the terminal with escape codes."""
    return "".join(c if c in "\n\t\u200d\ufe0f" or c.isprintable() else " " for c in text)
