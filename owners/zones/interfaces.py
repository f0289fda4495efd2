"""What each zone offers to the rest: the names that it defines and that others use."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..graph import edges
from ..graph.listing import role_of
from ..graph.store import Store
from .tree import Tree, Zone

_KEPT = 60


@dataclass(frozen=True)
class Interface:
    name: str
    path: str
    line: int
    users: dict[str, int]
    """How many files use it, in each leaf outside the zone."""


def of_leaf(store: Store, tree: Tree, leaf: Zone) -> list[Interface]:
    """Names are not resolved, so one counts only if a single file defines it."""
    offered = {
        each.name: (path, each.line)
        for path in leaf.files
        if role_of(path) == "source"
        for each in reversed(edges.definitions_in(store, store.files[path]))
    }
    found = [
        Interface(name, *place, Counter(tree.leaf_of[user].name for user in users))
        for name, place in offered.items()
        if len(edges.definers_of(store, name, most=2)) == 1
        and (users := edges.users_of(store, name))
    ]
    return seen_from_outside(leaf, found)


def seen_from_outside(zone: Zone, interfaces: Sequence[Interface]) -> list[Interface]:
    """Leave out the zone's own uses, and put the most used first."""
    inside = {each.name for each in zone.walk()}
    outward = [
        Interface(each.name, each.path, each.line, users)
        for each in interfaces
        if (users := {name: n for name, n in sorted(each.users.items()) if name not in inside})
    ]
    return sorted(outward, key=lambda each: (-sum(each.users.values()), each.name))[:_KEPT]
