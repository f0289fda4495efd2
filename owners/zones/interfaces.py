"""What each zone offers to the rest: the names that it defines and that others use."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..graph.listing import role_of
from ..graph.store import Store
from .tree import Tree, Zone

# Names are not resolved, so one counts only if a single file defines it.
_USES = """
    SELECT own.name, own.file, own.line, json_group_array(DISTINCT use.file)
    FROM edges own JOIN edges use ON use.name = own.name AND use.line = 0 AND use.file != own.file
    WHERE own.file IN (SELECT value FROM json_each(?)) AND own.line > 0 AND use.kind != 'imports'
    AND NOT EXISTS (
        SELECT 1 FROM edges WHERE name = own.name AND line > 0 AND file != own.file
    )
    GROUP BY own.name"""
_KEPT = 60


@dataclass(frozen=True)
class Interface:
    name: str
    path: str
    line: int
    users: dict[str, int]
    """How many files use it, in each leaf outside the zone."""


def of_leaf(store: Store, tree: Tree, leaf: Zone) -> list[Interface]:
    offered = [store.files[path].id for path in leaf.files if role_of(path) == "source"]
    found = []
    for name, file, line, files in store.rows(_USES, offered):
        users: dict[str, int] = defaultdict(int)
        for user in files.strip("[]").split(","):
            users[tree.leaf_of[store.by_id[int(user)].path].name] += 1
        found.append(Interface(name, store.by_id[file].path, line, users))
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
