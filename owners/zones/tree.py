"""Names the leaves, and puts a coordinator over each folder that has several zones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from .division import Leaf, ancestors

ROOT = "root"


@dataclass(frozen=True, eq=False)
class Zone:
    name: str
    """`root`, a whole folder such as `lib/`, or a part of one such as `lib:reply`."""
    tokens: int
    children: tuple["Zone", ...] = field(default=(), repr=False)
    files: tuple[str, ...] = field(default=(), repr=False)
    """Only a leaf holds files. `paths` has those of any zone."""
    owners: tuple[str, ...] = ()
    """Whom CODEOWNERS names for all of a leaf's files."""

    @property
    def kind(self) -> Literal["root", "coordinator", "leaf"]:
        return "root" if self.name == ROOT else "coordinator" if self.children else "leaf"

    @property
    def paths(self) -> list[str]:
        return [path for zone in self.walk() for path in zone.files]

    def walk(self) -> Iterator["Zone"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Tree:
    def __init__(self, leaves: Sequence[Leaf], tokens: Mapping[str, int]) -> None:
        at: dict[str, list[Leaf]] = defaultdict(list)
        below: dict[str, set[str]] = defaultdict(set)
        for leaf in sorted(leaves, key=lambda leaf: leaf.label):
            at[leaf.folder].append(leaf)
            chain = list(ancestors(leaf.folder))
            for folder, parent in pairwise(chain):
                below[parent].add(folder)

        def build(folder: str) -> Zone:
            zones = [build(subfolder) for subfolder in sorted(below[folder])]
            for leaf in at[folder]:
                whole = folder and not zones and len(at[folder]) == 1
                name = folder if whole else f"{_prefix(folder)}:{leaf.label}"
                size = sum(tokens[path] for path in leaf.paths)
                zones.append(
                    Zone(name, size, (), tuple(sorted(leaf.paths)), (*leaf.owners.split(),))
                )
            if folder and len(zones) == 1:
                return zones[0]
            return Zone(folder or ROOT, sum(zone.tokens for zone in zones), tuple(zones))

        self.root = build("")
        self.named = {zone.name: zone for zone in self.root.walk()}
        self._parents = {child: zone for zone in self.root.walk() for child in zone.children}

    @cached_property
    def leaf_of(self) -> dict[str, Zone]:
        return {path: zone for zone in self.root.walk() for path in zone.files}

    def parent(self, zone: Zone) -> Zone | None:
        return self._parents.get(zone)

    def lineage(self, zone: Zone) -> list[Zone]:
        """Return the zone, its coordinator, and so on up to the root."""
        parent = self.parent(zone)
        return [zone, *self.lineage(parent)] if parent else [zone]


def _prefix(folder: str) -> str:
    """A folder named `root` keeps its slash, to differ from the top."""
    return folder if folder == f"{ROOT}/" else folder.removesuffix("/") or ROOT
