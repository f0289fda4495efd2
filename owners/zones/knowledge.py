"""What an owner should know of its zone, as data and as text for a prompt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypedDict

from ... import prompts
from ...common.text import one_line
from ..graph import edges, history, listing
from ..graph.store import Store
from . import conventions, interfaces
from .interfaces import Interface
from .tree import Tree, Zone

_SAMPLED_FILES, _SAMPLED_LINES, _SAMPLED_COMMITS = 6, 300, 100
_INTERFACES, _PEOPLE, _NEIGHBOURS, _LISTED = 12, 3, 5, 150

_say = partial(prompts.line, "owners/lines")


class InterfaceData(TypedDict):
    name: str
    path: str
    line: int
    used_by: int


class ZoneData(TypedDict):
    name: str
    kind: str
    tokens: int
    files: list[str]
    children: list["ZoneData"]
    owners: list[str]
    authors: list[str]
    reviewers: list[str]
    interfaces: list[InterfaceData]
    conventions: list[str]
    neighbours: list[str]


class Survey:
    """Answers for one state of the index."""

    def __init__(self, store: Store, tree: Tree, root: Path) -> None:
        self._store, self._tree, self._root = store, tree, root
        self._interfaces: dict[Zone, list[Interface]] = {}
        self._latest: dict[Zone, list[history.Commit]] = {}

    def data(self, zone: Zone) -> ZoneData:
        commits = self._commits(zone)
        return {
            "name": zone.name,
            "kind": zone.kind,
            "tokens": zone.tokens,
            "files": list(zone.files),
            "owners": list(zone.owners),
            "authors": self.authors(zone),
            "reviewers": _most(name for each in commits for name in each.reviewers.splitlines()),
            "interfaces": [
                {"name": i.name, "path": i.path, "line": i.line, "used_by": sum(i.users.values())}
                for i in self.interfaces(zone)[:_INTERFACES]
            ],
            "conventions": self.conventions(zone),
            "neighbours": self.neighbours(zone),
            "children": [self.data(child) for child in zone.children],
        }

    def text(self, zone: Zone) -> str:
        parts = [_say("child", name=c.name, files=len(c.paths)) for c in zone.children]
        offered = [
            _say("interface", name=i.name, path=i.path, line=i.line, users=sum(i.users.values()))
            for i in self.interfaces(zone)[:_INTERFACES]
        ]
        latest = self._commits(zone)[:5]
        return prompts.render(
            "owners/knowledge",
            name=one_line(zone.name, 300),
            count=len(zone.paths),
            parts=bullets(parts or zone.files, _LISTED),
            interfaces=bullets(offered),
            conventions=bullets(self.conventions(zone)),
            neighbours=bullets(self.neighbours(zone)),
            people=bullets(zone.owners or self.authors(zone)),
            commits=bullets([commit.subject for commit in latest]),
        )

    def authors(self, zone: Zone) -> list[str]:
        """Someone who has used several addresses counts once, with the latest."""
        latest: dict[str, str] = {}
        people = (commit.author for commit in self._commits(zone) if "[bot]" not in commit.author)
        return _most(latest.setdefault(each.partition(" <")[0] or each, each) for each in people)

    def interfaces(self, zone: Zone) -> list[Interface]:
        if zone is self._tree.root:
            return []
        if zone not in self._interfaces:
            below = [each for child in zone.children for each in self.interfaces(child)]
            self._interfaces[zone] = (
                interfaces.seen_from_outside(zone, below)
                if zone.children
                else interfaces.of_leaf(self._store, self._tree, zone)
            )
        return self._interfaces[zone]

    def conventions(self, zone: Zone) -> list[str]:
        paths = zone.paths
        code = [path for path in paths if self._store.files[path].state == "parsed"]
        chosen = code[:: -(-len(code) // _SAMPLED_FILES) or 1]
        samples = {path: listing.read_lines(self._root, path)[:_SAMPLED_LINES] for path in chosen}
        files = (self._store.files[path] for path in chosen)
        defined = [each for file in files for each in edges.definitions_in(self._store, file)]
        commits = self._commits(zone)
        touched = history.touched_by(self._store, (commit.id for commit in commits))
        return [*conventions.in_source(samples, defined), *conventions.in_history(commits, touched)]

    def neighbours(self, zone: Zone) -> list[str]:
        """Return the leaves outside that change with this zone, or use what it defines."""
        commits = self._commits(zone)
        ties: Counter[str] = Counter()
        for paths in history.touched_by(self._store, (commit.id for commit in commits)).values():
            ties.update(sorted({leaf.name for p in paths if (leaf := self._tree.leaf_of.get(p))}))
        for interface in self.interfaces(zone):
            ties.update(list(interface.users))
        inside = {each.name for each in zone.walk()}
        return [name for name, _ in ties.most_common() if name not in inside][:_NEIGHBOURS]

    def _commits(self, zone: Zone) -> list[history.Commit]:
        if zone not in self._latest:
            self._latest[zone] = history.latest_in(self._store, zone.paths, _SAMPLED_COMMITS)
        return self._latest[zone]


def bullets(lines: Sequence[str], most: int = _LISTED) -> str:
    """List texts that came from the repository, none of which can then pass for a heading."""
    shown = [one_line(line, 300) for line in lines[:most]] or [_say("none")]
    if len(lines) > most:
        shown.append(_say("more", count=len(lines) - most))
    return "\n".join(f"- {line}" for line in shown)


def _most(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(names).most_common(_PEOPLE)]
