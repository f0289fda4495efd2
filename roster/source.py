"""The roster as text: reading it, and pointing at the place of a mistake."""

import re
import tomllib
import typing
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ..common.errors import ConfigError
from ..common.redaction import Redactor
from ..common.text import decode_saved, one_line
from .schema import RosterFile

MAX_FILE_BYTES = 1024 * 1024

Place = Sequence[str | int]

_EXPECTED = {
    "dict_type": "Write a table here",
    "model_type": "Write a table here",
    "string_type": "Write text in quotes",
    "tuple_type": "Write a list in square brackets",
    "bool_type": "Write true or false",
    "bool_parsing": "Write true or false",
    "missing": "Add it",
}


def read_text(path: Path) -> str:
    """Read a small file that a person saved. Raise ValueError with what is wrong."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ValueError("it is larger than 1 MiB")
        return decode_saved(data)
    except OSError as error:
        raise ValueError((error.strerror or "it cannot be opened").lower()) from None
    except UnicodeDecodeError:
        raise ValueError("it is not saved as UTF-8") from None


@dataclass(frozen=True)
class Source:
    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "Source":
        try:
            return cls(path, read_text(path))
        except ValueError as error:
            remedy = "Mend the file" if path.exists() else "Check the path, or run `beekeep init`"
            raise ConfigError(f"Cannot read the roster {path}: {error}", remedy=remedy) from None

    def parse(self) -> RosterFile:
        try:
            tables = tomllib.loads(self.text)
        except RecursionError:
            raise ConfigError(f"{self.path} nests too deeply", remedy="Flatten it") from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None
        try:
            return RosterFile.model_validate(tables, context={"folder": self.path.parent})
        except ValidationError as error:
            # A misspelt key is also a missing one, and the misspelling is the better clue.
            worst = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
            raise self._value_error(worst) from None

    def error(self, place: Place, problem: str, *, remedy: str) -> ConfigError:
        keys = [part for part in place if isinstance(part, str) and part != "[key]"]
        line = self._line_of(keys)
        where = f"{self.path}:{line}" if line else str(self.path)
        return ConfigError(f"{where}: `{_harmless('.'.join(keys))}` {problem}", remedy=remedy)

    def _syntax_error(self, detail: str) -> ConfigError:
        remedy = 'Put text and durations in straight quotes, as in catch_up = "24h"'
        if re.search("twice|overwrite|Duplicate", detail):
            remedy = "Each name and key may appear once: rename or remove the duplicate"
        elif re.search("Unescaped|hex value", detail):
            remedy = "Write paths with / rather than \\"
        return ConfigError(f"{self.path} is not valid TOML: {_harmless(detail)}", remedy=remedy)

    def _value_error(self, error: ErrorDetails) -> ConfigError:
        place, kind, context = error["loc"], error["type"], error.get("ctx", {})
        if kind == "extra_forbidden" and place[0] == "prices" and isinstance(error["input"], dict):
            remedy = 'Put a model\'s name in quotes if it has a dot, as in [prices."gpt-5.1"]'
            return self.error(place, "is not a roster key", remedy=remedy)
        if kind == "extra_forbidden":
            return self.error(place, "is not a roster key", remedy=_suggest(place))
        remedy = _EXPECTED.get(kind, error["msg"])
        if kind == "value_error":
            remedy = str(context["error"])
        elif kind == "literal_error":
            remedy = "Write " + context["expected"].replace("'", '"')
        return self.error(place, "is missing" if kind == "missing" else "is wrong", remedy=remedy)

    def _line_of(self, keys: list[str]) -> int | None:
        """Find the line that sets the key or, failing that, opens its closest table."""
        table: list[str] = []
        best: tuple[int, int | None] = (0, None)
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(r"\s*\[+([^\[\]]+)\]+\s*(#|$)", line):
                here = table = _dotted(header[1])
            elif "=" in line:
                here = table + _dotted(line.partition("=")[0])
            else:
                continue
            depth = min(len(here), len(keys))
            if here[:depth] == keys[:depth] and depth > best[0]:
                best = (depth, number)
        return best[1]


def _dotted(text: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(r""""[^"]*"|'[^']*'|[^\s.]+""", text)]


def _harmless(text: str) -> str:
    """People paste secrets in odd places, a key's name included."""
    return one_line(re.sub(r"[0-9a-fA-F]{48,}", "…", Redactor()(text)), 160)


def _suggest(place: Place) -> str:
    key = str(place[-1]).lower().replace("-", "_")
    known = _keys_at(place[:-1])
    if key not in known and key in RosterFile.model_fields:
        return "Move it above the first [table]"
    if key not in known and key in _keys_at(["limits"]):
        return "Move it under [limits], or [agents.NAME.limits]"
    from difflib import get_close_matches

    if close := get_close_matches(key, known, n=1):
        return f"Rename it to `{close[0]}`, if that is what you meant"
    return "The keys here are " + ", ".join(known)


def _keys_at(place: Place) -> list[str]:
    table: typing.Any = RosterFile
    for key in place:
        if isinstance(table, type) and issubclass(table, BaseModel):
            table = table.model_fields[str(key)].annotation
        else:
            table = typing.get_args(table)[0 if isinstance(key, int) else -1]
        table = next(iter(typing.get_args(table)), table) if _is_optional(table) else table
    return list(table.model_fields)


def _is_optional(annotation: object) -> bool:
    return type(None) in typing.get_args(annotation)
