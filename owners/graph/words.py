"""Turns code and prose into terms, so that `parseHeaders` is found by "parsing a header".

A term is a word's stem, or a whole compound name behind `=`: `parseHeaders` and `PARSE_HEADERS`
both give `pars`, `header` and `=parseheaders`.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from string import digits
from typing import TypeVar

WHOLE = "="
_LONGEST = 64
_PART = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|[^\W\d_]+")
_FOREIGN = re.compile(r"[^\W\d_]{2,}")
# Scripts from U+2E80 on, such as Chinese, put no space before a name from the code.
_WORD = re.compile(r"[^\W\x00-\u2e7f]+|[^\W\u2e80-\U0010ffff]+")
_SPACED = bytes(b if b > 127 or b == ord("_") or chr(b).isalnum() else 32 for b in range(256))
_REMEMBERED = 100_000

_Value = TypeVar("_Value")


class _Memo(dict[str, _Value]):
    """A bounded cache, whose hits are plain lookups."""

    def __init__(self, find: Callable[[str], _Value]) -> None:
        self._find = find

    def __missing__(self, key: str) -> _Value:
        if len(self) > _REMEMBERED:
            self.clear()
        found = self[key] = self._find(key)
        return found


def parts_of(name: str) -> list[str]:
    if name.isascii() and name.islower() and name.replace("_", "").isalpha():  # as most are
        return name.replace("_", " ").split()
    return " ".join(_PART.findall(name)).lower().split()


def term_of(parts: list[str]) -> str:
    """Return the one term that finds a name, however its parts are joined."""
    return _STEMS[parts[0]] if len(parts) == 1 else WHOLE + "".join(parts)


def count_terms(text: bytes | str) -> dict[str, int]:
    data = text if isinstance(text, bytes) else text.encode(errors="replace")
    names = data.translate(_SPACED).decode(errors="replace").split()
    counts: dict[str, int] = {}
    for name, times in Counter(names).items():  # this is the innermost loop of indexing
        for term in _TERMS[name]:
            if term in counts:
                counts[term] += times
            else:
                counts[term] = times
    return counts


def encode(counts: Mapping[str, int], field: str = "") -> str:
    """Spell terms as the store's tokens, which carry their own count."""
    return " ".join([f"{field}{term}_{times}" for term, times in counts.items()])


def tokens_of(text: str, field: str = "") -> str:
    return encode(count_terms(text), field)


def span_of(term: str) -> tuple[str, str]:
    """Return the bounds on a term's tokens."""
    return f"{term}_0", f"{term}_:"


def times_in(token: str) -> int:
    return int(token.rpartition("_")[2])


def _terms_of(name: str) -> tuple[str, ...]:
    # What is not ASCII may be several words, or one within “quotes”.
    if not name.isascii() and (words := _WORD.findall(name)) != [name]:
        return tuple(term for word in words for term in _TERMS[word])
    if len(name.encode()) > _LONGEST or name[0] in digits:
        return ()
    if not name.isascii():
        return tuple(_FOREIGN.findall(name.lower()))
    parts = parts_of(name)
    stems = [_STEMS[part] for part in parts if len(part) > 1]
    return (*stems, term_of(parts)) if len(parts) > 1 else tuple(stems)


@cache
def _stemmer() -> Callable[[str], str]:
    from Stemmer import Stemmer

    stem: Callable[[str], str] = Stemmer("english", 0).stemWord
    return stem


_TERMS = _Memo(_terms_of)
_STEMS = _Memo(lambda word: _stemmer()(word))
