"""Weighs the clues: which files are likeliest to be missing, and whether any is at all."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ...common.text import one_line
from .. import scoring
from ..graph import listing
from ..graph.listing import role_of
from ..graph.store import Store
from ..scoring import Signals
from ..search.signals import activity
from . import analogy, habits, traces
from .change import Change
from .clues import Clues

WARN = 0.6

_SHARES = ("together", "together_lately", "together_overall", "follows", "precedent")
_PLAIN = (
    *("siblings", "siblings_listed", "lookalikes", "lookalikes_listed"),
    *("left_behind", "shared_name", "defines", "signature", "caller", "same_line"),
    *("namesake", "beside", "imported"),
)


@dataclass(frozen=True)
class Suspect:
    path: str
    score: float
    """The chance that it is missing, were half of all changes to lack a file."""
    warn: bool
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    changed: tuple[str, ...]
    files: tuple[Suspect, ...]
    """The likeliest first."""


def investigate(store: Store, root: Path, change: Change) -> Clues:
    clues = Clues({path for path, file in store.files.items() if file.tokens} - change.edits.keys())
    found = []
    for path in sorted(change.edits.keys() & store.files.keys()):
        if store.files[path].tokens and role_of(path) != "prose":
            defined = {edge.line: edge.name for edge in store.definitions_in(store.files[path])}
            found += analogy.newcomers(change.edits[path], listing.read_lines(root, path), defined)
    habits.gather(store, change, clues)
    analogy.gather(store, found, clues)
    traces.gather(store, root, change, clues)
    return clues


def signals_of(store: Store, change: Change, clues: Clues) -> dict[str, Signals]:
    lately, long_ago = activity(store)
    roles = set(map(role_of, change.edits))
    signals = {}
    for path, raw in clues.signals.items():
        role = role_of(path)
        signals[path] = {
            **{name: raw.get(name, 0) ** 0.5 for name in _SHARES},
            **{name: raw.get(name, 0) for name in _PLAIN},
            "shared_names": math.log1p(raw.get("shared_names", 0)),
            "lately": math.log(0.1 + lately.get(path, 0)),
            "long_ago": math.log(0.1 + long_ago.get(path, 0)),
            "size": math.log(50 + store.files[path].tokens),
            "test": role == "test",
            "prose": role == "prose",
            "other": role == "other",
            "role_lacking": role not in roles,
            "source_lacking": role == "source" and role not in roles,
        }
    return signals


def alarm_signals(signals: Signals, share: float, changed: int) -> Signals:
    """The first of many weak suspects is no cause for alarm, so each clue's strength counts."""
    return {**signals, "always": 1, "share": scoring.log_odds(share), "changed": math.log(changed)}


def suspects(
    clues: Clues, signals: Mapping[str, Signals], changed: int, most: int
) -> list[Suspect]:
    shares = scoring.shares({path: scoring.score("check", each) for path, each in signals.items()})
    found, ceiling, weights = [], 1.0, scoring.weights("check")
    for path in islice((path for path in shares if clues.evidence.get(path)), most):
        alarm = alarm_signals(signals[path], shares[path], changed)
        ceiling = min(ceiling, scoring.chance("alarm", alarm))
        said = clues.evidence[path]
        strongest = sorted(said, key=lambda name: -weights.get(name, 0) * signals[path][name])
        evidence = dict.fromkeys(one_line(said[name], 300) for name in strongest[:3])
        found.append(Suspect(path, round(ceiling, 4), ceiling >= WARN, tuple(evidence)))
    return found
