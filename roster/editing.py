"""Changes the roster's file, keeping its comments and its layout."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import Table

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
    if isinstance(table := parent[name], Table):
        table.add(tomlkit.nl())


def checked(document: TOMLDocument, path: Path, environment: Environment) -> Roster:
    """Return what the roster would be. Nothing is written."""
    return Roster(path, environment, tomlkit.dumps(document))


def save(roster: Roster) -> None:
    """Write the file in place. Replacing it would undo its read-only mount in running sandboxes.

    A full copy is written first. That shows there is room, and survives a crash during the write.
    """
    path = roster.path.resolve()
    draft = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        for each in (draft, path):
            each.write_text(roster.source.text, encoding="utf-8")
        draft.unlink()
    except OSError as error:
        remedy = "Check the folder's owner and its disk"
        raise ConfigError(f"Cannot write {path}: {error.strerror}", remedy=remedy) from None
