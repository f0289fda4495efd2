"""Keys that are stored, and so must come out the same in every later release.

A key hashes the `repr()` of its parts. The `repr()` of one of our own classes changes when the
class or a field is renamed, so only built-in types, paths and `Fields` may be parts.
"""

from pathlib import Path

from .text import digest


class Fields:
    """A record under a fixed name. It is spelled as a dataclass of that name would be."""

    def __init__(self, name: str, /, **values: object) -> None:
        _check(values)
        listed = ", ".join(f"{field}={value!r}" for field, value in values.items())
        self._text = f"{name}({listed})"

    def __repr__(self) -> str:
        return self._text


def stored_key(*parts: object) -> str:
    _check(parts)
    return digest(repr(parts))


def _check(value: object) -> None:
    if isinstance(value, dict) and type(value) is dict:
        _check(list(value.items()))
    elif isinstance(value, list | tuple) and type(value) in (list, tuple):
        for each in value:
            _check(each)
    elif not (type(value) in (str, int, float, bool) or isinstance(value, Path | Fields | None)):
        raise TypeError(f"A stored key cannot hold a {type(value).__name__}. Wrap it in Fields.")
