"""The evidence that a text concerns a file: from its words, its names and its past."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

from ..graph import edges, history, words
from ..graph.listing import folder_of, role_of, stem_of
from ..graph.store import Store
from ..scoring import Signals, rarity
from . import bm25

Scores = dict[str, float]

_TERMS = 100
_CANDIDATES = 120
_COMMITS_A_TERM = 300
_LONG_AGO = 800  # a half-life, in commits


def terms_of(text: str) -> list[str]:
    """Return the first terms of a text: the start of a long report says what it is about."""
    return list(words.count_terms(text))[:_TERMS]


def gather(store: Store, text: str, similar: Mapping[str, float]) -> dict[str, Signals]:
    """Return the signals of each file that the text might concern. `similar` has any cosines."""
    terms = terms_of(text)
    found = bm25.score(store, terms) | _in_names(store, text) | _in_history(store, terms)
    found["meaning"] = dict(similar)
    paths = {path for scores in found.values() for path in _best(scores)}
    if not paths:
        return {}
    lately = history.activity(store)
    paths.update(_best(lately, 30))
    tops = {name: max(scores.values(), default=0) or 1 for name, scores in found.items()}
    asked, files = set(terms), store.files_at(paths)
    gathered = {}
    for path in sorted(paths):
        raw = {name: scores.get(path, 0.0) for name, scores in found.items()}
        name = set(words.count_terms(stem_of(path)))
        folder = set(words.count_terms(folder_of(path)))
        role = role_of(path)
        gathered[path] = {
            "text": raw["text"] / tops["text"],
            "text_strength": math.log1p(raw["text"]),
            "text_cover": raw["cover"] / tops["cover"],
            "whole_names": math.log1p(raw["whole"]),
            "path": math.log1p(raw["path"]),
            "file_name": len(name & asked) / max(1, len(name)),
            "folder": min(2, len(folder & asked)),
            "symbols": math.log1p(raw["symbols"]),
            "defines": raw["defines"],
            "named": raw["named"],
            "like_commits": math.log1p(raw["like"] * 20),
            "like_recent": math.log1p(raw["like_recent"] * 20),
            "word_history": math.log1p(raw["word"] * 5),
            "lately": math.log(0.1 + lately.get(path, 0)),
            "size": math.log(50 + files[path].tokens),
            "test": role == "test",
            "prose": role == "prose",
            "other": role == "other",
            "meaning": raw["meaning"],
        }
    return gathered


def _best(scores: Scores, count: int = _CANDIDATES) -> Iterable[str]:
    return (path for _, path in heapq.nlargest(count, zip(scores.values(), scores, strict=True)))


def _in_names(store: Store, text: str) -> dict[str, Scores]:
    """Find the files that the text names, and those that define a name in it."""
    defines: Scores = defaultdict(float)
    for name in list(dict.fromkeys(re.findall(r"\w{3,}", text, re.ASCII)))[: 4 * _TERMS]:
        definers = edges.definers_of(store, name)
        sure = 1 if len(words.parts_of(name)) > 1 else 0.4
        for path in definers:
            defines[path] = max(defines[path], sure / math.sqrt(len(definers)))
    named: Scores = {}
    spelled = [word.strip("./") for word in re.findall(r"[\w./-]+", text)]
    for ending in list(dict.fromkeys(w for w in spelled if re.search(r"\w\.[A-Za-z]", w)))[:8]:
        endings = {ending[at + 1 :] for at, c in enumerate(ending[:300]) if c == "/"}
        alike = store.rows("SELECT path FROM files WHERE instr(path, ?)", ending.split("/")[-1])
        paths = [p for (p,) in alike if p.endswith(f"/{ending}") or p == ending or p in endings]
        named |= dict.fromkeys(paths, 1 / math.sqrt(len(paths) or 1))
    return {"defines": defines, "named": named}


def _in_history(store: Store, terms: list[str]) -> dict[str, Scores]:
    """Find what earlier commits touched when their messages used these words."""
    newest = history.newest(store)
    likeness: dict[int, float] = defaultdict(float)
    uses, whole = [], 0.0
    for term in terms:
        subjects = history.saying(store, term)
        weight = rarity(len(subjects), newest)
        whole += weight if subjects else weight / 2
        strengths = dict.fromkeys(history.saying(store, history.BODY + term), 0.4)
        strengths |= dict.fromkeys(subjects, 1.0)
        for change, strength in strengths.items():
            likeness[change] += weight * strength
        uses.append((weight, heapq.nlargest(_COMMITS_A_TERM, subjects)))
    alike = heapq.nlargest(_COMMITS_A_TERM, likeness, key=lambda c: (likeness[c], c))
    touched = history.touched_by(store, {*alike, *(c for _, changes in uses for c in changes)})
    remaining = store.files_at(chain.from_iterable(touched.values()))
    found: dict[str, Scores] = {n: defaultdict(float) for n in ("like", "like_recent", "word")}

    def credit(name: str, change: int, amount: float) -> None:
        for path in filter(remaining.__contains__, touched[change]):
            found[name][path] += amount / math.sqrt(len(touched[change]))

    for change in alike:
        strength = (likeness[change] / whole) ** 3
        credit("like", change, strength * 0.5 ** ((newest - change) / (2 * _LONG_AGO)))
        credit("like_recent", change, strength * 0.5 ** ((newest - change) / history.LATELY))
    for weight, changes in uses:
        fades = [0.5 ** ((newest - change) / _LONG_AGO) for change in changes]
        total = 1 + sum(fades)
        for change, fade in zip(changes, fades, strict=True):
            credit("word", change, weight * fade / total)
    return found
