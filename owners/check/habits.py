"""Clues from history: what has changed along with these files before."""

from collections import Counter, defaultdict

from ..graph import history
from ..graph.store import Store
from .change import Change
from .clues import Clues

_COMMITS_A_FILE = 400
_HALF_LIFE, _OWN_HALF_LIFE = 1000, 8  # in the repository's commits, and in the file's own


def gather(store: Store, change: Change, clues: Clues) -> None:
    own = history.ids_of(store, change.commits)
    pasts = {
        path: [each for each in changes if each not in own][-_COMMITS_A_FILE:]
        for path, changes in history.changes_to(store, change.edits).items()
    }
    overlaps = Counter(each for past in pasts.values() for each in past)
    touched, newest = history.touched_by(store, overlaps), history.newest(store)
    fades = {each: 0.5 ** ((newest - each) / _HALF_LIFE) for each in overlaps}
    together: dict[str, Counter[str]] = {}
    for path, past in pasts.items():
        together[path] = Counter(other for each in past for other in touched[each])
        recent = {each: 0.5 ** (age / _OWN_HALF_LIFE) for age, each in enumerate(reversed(past))}
        for other, share in _shares(recent, touched).items():
            said = f"changed in {together[path][other]} of the last {len(past)} commits to {path}"
            clues.best(other, "together_lately", share, said)
        for other, share in _shares({each: fades[each] for each in past}, touched).items():
            clues.add(other, "together_overall", share / len(pasts))
    totals = history.changes_to(store, {other for counts in together.values() for other in counts})
    for counts in together.values():
        for other, count in counts.items():
            clues.best(other, "follows", count / (len(totals[other]) + 2))
    # A commit that touched these very files, and few others, is the best precedent.
    likeness = {
        each: fades[each] * (count**2 / (len(pasts) * max(count, len(touched[each]) - 1))) ** 2
        for each, count in overlaps.items()
    }
    for other, share in _shares(likeness, touched, doubt=0.3).items():
        clues.best(other, "precedent", share)


def _shares(
    weights: dict[int, float], touched: dict[int, list[str]], doubt: float = 1
) -> dict[str, float]:
    """Return each file's weighted share of these commits. `doubt` keeps a few from proving much."""
    total = doubt + sum(weights.values())
    shares: dict[str, float] = defaultdict(float)
    for each, weight in weights.items():
        for path in touched[each]:
            shares[path] += weight / total
    return shares
