"""Decides which files share a leaf.

A folder that fits the budget stays whole. In one that does not, each large subfolder is divided on
its own, and the files and small subfolders that remain are grouped by how they relate. Once made, a
leaf keeps its files and its label until it outgrows the budget, so that a small change to the code
is a small change to the zones.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..graph.listing import folder_of, role_of, stem_of
from .relation import Traits, closest, related_pairs

_HEADROOM = 0.9  # a new group leaves room to grow
_CRUMB = 0.05
_OWN_ZONE = 0.1  # of the budget: a subfolder of this size is worth a zone of its own


@dataclass
class Leaf:
    folder: str
    label: str
    owners: str
    paths: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Divider:
    tokens: Mapping[str, int]
    owners_of: Callable[[str], str]
    traits_of: Callable[[Sequence[str]], Traits]
    budget: int

    def divide(self, earlier: Sequence[Leaf]) -> list[Leaf]:
        """Put every file in exactly one leaf, changing the earlier leaves as little as possible."""
        leaves = [leaf for leaf in earlier if leaf.paths]
        placed = {path for leaf in leaves for path in leaf.paths}
        new = sorted(self.tokens.keys() - placed)
        if len(new) > len(placed):
            leaves, new = [], sorted(self.tokens)
        homes = {folder for leaf in leaves for folder in ancestors(leaf.folder)} | {""}
        arrivals = defaultdict(list)
        for path in new:
            home = next(folder for folder in ancestors(folder_of(path)) if folder in homes)
            arrivals[home].append(path)
        for home, paths in arrivals.items():
            hosts = [leaf for leaf in leaves if leaf.folder == home]
            leaves += self._place(home, paths, hosts) if hosts else self._split(home, paths)
        return self._labelled([part for leaf in leaves for part in self._fitted(leaf)])

    def _size(self, paths: Sequence[str]) -> int:
        return sum(self.tokens[path] for path in paths)

    def _join(self, hosts: list[Leaf], units: list[list[str]]) -> None:
        traits = [self.traits_of(host.paths) for host in hosts] if len(hosts) > 1 else [{}]
        for unit in units:
            room = self.budget - self._size(unit)
            near = {folder_of(path) for path in unit} - {hosts[0].folder}
            beside = [n for n, host in enumerate(hosts) if near & set(map(folder_of, host.paths))]
            roomy = [n for n, host in enumerate(hosts) if self._size(host.paths) <= room]
            choices = beside or roomy or list(range(len(hosts)))
            best = closest(self.traits_of(unit), [traits[n] for n in choices])
            hosts[choices[best]].paths += unit

    def _fitted(self, leaf: Leaf) -> list[Leaf]:
        if self._size(leaf.paths) <= self.budget or len(leaf.paths) == 1:
            return [leaf]
        parts = self._split(leaf.folder, sorted(leaf.paths))
        if heirs := [part for part in parts if part.folder == leaf.folder]:
            max(heirs, key=lambda part: len(part.paths)).label = leaf.label
        return parts

    def _split(self, folder: str, paths: list[str]) -> list[Leaf]:
        units, owners = _units(folder, paths), set(map(self.owners_of, paths))
        passes_through = len(units) == 1 and _is_folder(min(units))
        if self._size(paths) <= self.budget and len(owners) == 1 and not passes_through:
            return [Leaf(folder, "", owners.pop(), paths)]
        return self._place(folder, paths, [])

    def _place(self, folder: str, paths: list[str], hosts: list[Leaf]) -> list[Leaf]:
        """Add to a folder's leaves what they can take, and return new leaves for the rest."""
        new, small = list[Leaf](), defaultdict(list)
        for name, unit in _units(folder, paths).items():
            owners = set(map(self.owners_of, unit))
            if _is_folder(name) and (
                len(owners) > 1 or self._size(unit) >= self.budget * _OWN_ZONE
            ):
                new += self._split(name, unit)
            else:
                small[owners.pop()].append(unit)
        for owner, units in small.items():
            if theirs := [host for host in hosts if host.owners == owner]:
                self._join(theirs, units)
            else:
                new += [Leaf(folder, "", owner, group) for group in self._grouped(units)]
        return new

    def _grouped(self, units: list[list[str]]) -> list[list[str]]:
        """Join the most closely related first, and then what is left to its neighbour by name."""
        sizes = [self._size(unit) for unit in units]
        room = self.budget * _HEADROOM
        leaders = list(range(len(units)))

        def leader(n: int) -> int:
            while leaders[n] != n:
                leaders[n] = leaders[leaders[n]]
                n = leaders[n]
            return n

        def join(one: int, other: int) -> None:
            one, other = sorted((leader(one), leader(other)))
            if one != other and sizes[one] + sizes[other] <= room:
                leaders[other], sizes[one] = one, sizes[one] + sizes[other]

        if sum(sizes) > room:
            for pair in related_pairs([self.traits_of(unit) for unit in units]):
                join(*pair)
        scraps = [n for n, size in enumerate(sizes) if leader(n) == n and size <= room / 2]
        for pair in itertools.pairwise(scraps):
            join(*pair)
        groups: dict[int, list[str]] = defaultdict(list)
        for n, unit in enumerate(units):
            groups[leader(n)] += unit
        return self._without_crumbs(list(groups.values()))

    def _without_crumbs(self, groups: list[list[str]]) -> list[list[str]]:
        """Fold a group that is too small to need an owner into the next smallest."""
        while len(groups) > 1:
            crumb, host = sorted(groups, key=self._size)[:2]
            if self._size(crumb) > self.budget * _CRUMB or self._size(crumb + host) > self.budget:
                break
            groups.remove(crumb)
            host += crumb
        return groups

    def _labelled(self, leaves: list[Leaf]) -> list[Leaf]:
        taken = {(leaf.folder, leaf.label) for leaf in leaves}
        for leaf in leaves:
            if not leaf.label:
                leaf.label = next(n for n in self._labels(leaf) if (leaf.folder, n) not in taken)
                taken.add((leaf.folder, leaf.label))
        return leaves

    def _labels(self, leaf: Leaf) -> Iterator[str]:
        """Name a leaf for its largest parts, with source counting for more than the rest."""
        weights: Counter[str] = Counter()
        for name, unit in _units(leaf.folder, sorted(leaf.paths)).items():
            label = re.sub(r"[^\w.-]+", "-", stem_of(name.removeprefix(leaf.folder)))[:40]
            weights[label] += sum(self.tokens[p] * (1 + 3 * (role_of(p) == "source")) for p in unit)
        labels = [label for label, _ in weights.most_common()]
        if weights[labels[0]] * 2 < weights.total():
            labels[0] += f"+{labels[1]}"
        yield from labels
        yield from (f"{labels[0]}-{number}" for number in itertools.count(2))


def ancestors(folder: str) -> Iterator[str]:
    """Yield `a/b/`, `a/` and the top."""
    while folder:
        yield folder
        folder = folder_of(folder)
    yield ""


def _units(folder: str, paths: Sequence[str]) -> dict[str, list[str]]:
    """Sort paths by the file or subfolder of `folder` that holds them."""
    units = defaultdict(list)
    for path in paths:
        name, slash, _ = path.removeprefix(folder).partition("/")
        units[folder + name + slash].append(path)
    return units


def _is_folder(unit: str) -> bool:
    return unit.endswith("/")
