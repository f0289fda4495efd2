"""Sends a request down the tree for as long as the evidence is sure enough."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from .. import scoring
from ..scoring import Signals
from ..zones.tree import Tree, Zone

SURE = 0.7

_REASONS = {
    "named": "the request names it",
    "defines": "it defines a name in the request",
    "file_name": "its name is in the request",
    "like_commits": "commits with similar messages changed it",
    "text": "it has the request's words",
}


@dataclass(frozen=True)
class Ranked:
    path: str
    score: float
    """Its share of the evidence. The scores of all files add up to 1."""


@dataclass(frozen=True)
class Route:
    zone: str
    confidence: float
    """The chance that the work touches a file in the zone. The root holds every file, so there it
    is the chance for the next zone towards the likeliest file, which was too low to go on."""
    files: tuple[Ranked, ...]
    reason: str


def rank(signals: Mapping[str, Signals], model: str) -> dict[str, float]:
    return scoring.shares({path: scoring.score(model, each) for path, each in signals.items()})


def zone_signals(tree: Tree, shares: Mapping[str, float]) -> dict[Zone, Signals]:
    mass: dict[Zone, float] = defaultdict(float)
    for path, share in shares.items():
        for zone in tree.lineage(tree.leaf_of[path]):
            mass[zone] += share
    spread = -sum(share * math.log(share) for share in shares.values() if share)
    return {
        zone: {"always": 1, "share": scoring.log_odds(min(1, share)), "spread": spread}
        for zone, share in mass.items()
    }


def descend(tree: Tree, shares: Mapping[str, float]) -> tuple[Zone, float]:
    """Go towards the likeliest file. Doubt stops at a coordinator, which widens the scope.

    The child with the most evidence is no guide: many faint matches among the tests can outweigh
    the one source file that a request is about.
    """
    if not shares:
        return tree.root, 0
    signals = zone_signals(tree, shares)
    zone, *way = reversed(tree.lineage(tree.leaf_of[next(iter(shares))]))
    confidence = 0.0
    for child in way:
        sure = scoring.chance("zone", signals[child])
        if sure < SURE:
            return zone, sure if zone is tree.root else confidence
        zone, confidence = child, sure
    return zone, confidence


def explain(zone: Zone, shares: Mapping[str, float], signals: Mapping[str, Signals]) -> str:
    inside = set(zone.paths)
    path = next(filter(inside.__contains__, shares), None)
    if path is None:
        return "nothing there matches the request"
    reasons = [reason for name, reason in _REASONS.items() if signals[path][name] >= 0.5]
    why = f"the likeliest file is {path}" + (f": {', and '.join(reasons[:2])}" if reasons else "")
    return f"no one zone within it is sure enough; {why}" if zone.children else why


def first(shares: Mapping[str, float], count: int) -> tuple[Ranked, ...]:
    return tuple(Ranked(path, round(share, 6)) for path, share in islice(shares.items(), count))
