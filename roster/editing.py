"""Changes the roster's file, keeping its comments and its layout."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit import TOMLDocument

from ..common.errors import ConfigError
from .environment import Environment
from .loading import Roster
from .source import Source


def read(path: Path) -> TOMLDocument:
    if not path.exists():
        return tomlkit.document()
    source = Source.read(path)
    source.parse()  # for its better errors
    return tomlkit.parse(source.text)


def add(document: TOMLDocument, group: str, name: str, values: Mapping[str, Any]) -> None:
    """Add the table `[group.name]`."""
    if group not in document:
        document[group] = tomlkit.table(is_super_table=True)
    parent: Any = document[group]
    parent[name] = dict(values)


def checked(document: TOMLDocument, path: Path, environment: Environment) -> Roster:
    """Return what the roster would be. Nothing is written."""
    return Roster(path, environment, tomlkit.dumps(document))


def save(roster: Roster) -> None:
    path = roster.path.resolve()
    draft = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(roster.source.text, encoding="utf-8")
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        remedy = "Check the folder's owner and its disk"
        raise ConfigError(f"Cannot write {path}: {error.strerror}", remedy=remedy) from None
