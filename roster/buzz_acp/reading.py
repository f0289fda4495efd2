"""Opens a file of settings, and names the file and the line when it cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...common.errors import ConfigError
from ..source import read_text
from .errors import Unreadable


def read_file(path: Path) -> str:
    try:
        return read_text(path)
    except ValueError as error:
        raise ConfigError(f"Cannot read {path}: {error}", remedy="Check the path") from None


@contextmanager
def reading(path: Path) -> Iterator[str]:
    try:
        yield read_file(path)
    except Unreadable as error:
        raise ConfigError(f"{path}:{error.line} {error}", remedy=error.remedy) from None
