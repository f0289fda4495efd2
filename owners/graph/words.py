"""Turns code and prose into terms, so that `parseHeaders` is found by "parsing a header".

A term is a word's stem, or a whole compound name behind `=`: `parseHeaders` and `PARSE_HEADERS`
both give `pars`, `header` and `=parseheaders`.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

WHOLE = "="
_LONGEST = 64
_PART = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|[^\W\d_]+")
_FOREIGN = re.compile(r"[^\W\d_]{2,}")
# Scripts from U+2E80 on, such as Chinese, put no space before a name from the code.
_WORD = re.compile(r"[^\W\x00-\u2e7f]+|[^\W\u2e80-\U0010ffff]+")
_SPACED = bytes(b if b > 127 or b == ord("_") or chr(b).isalnum() else 32 for b in range(256))
_REMEMBERED = 100_000
_TERMS: dict[bytes, tuple[str, ...]] = {}


def parts_of(name: str) -> list[str]:
    if name.isascii() and name.islower() and name.replace("_", "").isalpha():  # as most are
        return name.replace("_", " ").split()
    return " ".join(_PART.findall(name)).lower().split()


def term_of(parts: list[str]) -> str:
    """Return the one term that finds a name, however its parts are joined."""
    return _stem(parts[0]) if len(parts) == 1 else WHOLE + "".join(parts)


def count_terms(text: bytes | str) -> dict[str, int]:
    data = text if isinstance(text, bytes) else text.encode(errors="replace")
    counts: dict[str, int] = {}
    known, so_far = _TERMS.get, counts.get  # this is the innermost loop of indexing
    for name, times in Counter(data.translate(_SPACED).split()).items():
        for term in known(name) or _learn(name):
            counts[term] = so_far(term, 0) + times
    return counts


def encode(counts: Mapping[str, int], field: str = "") -> str:
    """Spell terms as the store's tokens, which carry their own count."""
    return " ".join([f"{field}{term}_{times}" for term, times in counts.items()])


def _learn(name: bytes) -> tuple[str, ...]:
    if not name.isascii():  # it may be several words, or one within “quotes”
        words = [word.encode() for word in _WORD.findall(name.decode(errors="replace"))]
        if words != [name]:
            return tuple(term for word in words for term in _TERMS.get(word) or _learn(word))
    if not 1 < len(name) <= _LONGEST or name[0] in b"0123456789":
        return ()
    if len(_TERMS) > _REMEMBERED:
        _TERMS.clear()
    found = _TERMS[name] = _terms_of(name.decode())
    return found


def _terms_of(name: str) -> tuple[str, ...]:
    if not name.isascii():
        return tuple(_FOREIGN.findall(name.lower()))
    parts = parts_of(name)
    stems = [_stem(part) for part in parts if len(part) > 1]
    return (*stems, term_of(parts)) if len(parts) > 1 else tuple(stems)


@lru_cache(1 << 15)
def _stem(word: str) -> str:
    return _stemmer()(word)


@cache
def _stemmer() -> Callable[[str], str]:
    from Stemmer import Stemmer

    stem: Callable[[str], str] = Stemmer("english", 0).stemWord
    return stem
