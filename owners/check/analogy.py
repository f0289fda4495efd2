"""Clues from analogy: a new name probably belongs wherever its siblings appear.

A name's siblings stand where it does on lines of the same shape, or are defined beside it. What
they share with it is set aside, so that `cmd_stop`, new beside `cmd_start`, is compared by `stop`
and `start`, and a file with `CMD_START` or `"start"` is found too. A name spelled almost alike,
anywhere in the repository, is a sibling as well.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from os.path import commonprefix
from pathlib import Path

from ..graph import edges, postings, words
from ..graph.facts import SYMBOL
from ..graph.listing import read_lines, role_of
from ..graph.store import Store
from ..scoring import rarity
from . import lists
from .change import Change, Edit
from .clues import Clues

NAME = re.compile(r"[A-Za-z_]\w{2,63}\b", re.ASCII)
_NEAR, _SIBLINGS, _NEW_NAMES, _REREAD = 40, 40, 10, 20
_COMMON = 200  # files: a name in more of them points nowhere


@dataclass(frozen=True)
class Newcomer:
    name: str
    siblings: tuple[str, ...]
    once: bool
    """Its file has it only once."""


def newcomers(edit: Edit, lines: Sequence[str], defined: Mapping[int, str]) -> list[Newcomer]:
    """Find the names that are new to a file, each with the older ones that it resembles."""
    kept = {number: line for number, line in enumerate(lines, 1) if number not in edit.added}
    old = set(NAME.findall("\n".join([*kept.values(), *edit.removed])))
    found: dict[str, list[str]] = defaultdict(list)
    for number, line in list(edit.added.items())[:300]:
        fresh = [name for name in NAME.findall(line[:300]) if name not in old]
        if defined.get(number) in fresh:
            beside = sorted(defined.keys() & kept.keys(), key=lambda at: abs(at - number))
            found[defined[number]] += [defined[at] for at in beside]
        elif fresh:
            near = sorted(range(number - _NEAR, number + _NEAR), key=lambda at: abs(at - number))
            for name, sibling in _counterparts(line[:300], [kept[n] for n in near if n in kept]):
                if name in fresh:
                    found[name].append(sibling)
    code = (line for line in edit.added.values() if not lists.COMMENT.match(line))
    uses = Counter(NAME.findall("\n".join(code)))
    return [
        Newcomer(name, (*dict.fromkeys(each),)[:_SIBLINGS], once=uses[name] == 1)
        for name, each in found.items()
        if uses[name]
    ]


def gather(store: Store, root: Path, change: Change, clues: Clues) -> None:
    found = []
    for path in sorted(change.edits.keys() & store.files.keys()):
        if store.files[path].tokens and role_of(path) != "prose":
            defined = {d.line: d.name for d in edges.definitions_in(store, store.files[path])}
            found += newcomers(change.edits[path], read_lines(root, path), defined)
    for new in sorted(found, key=lambda each: -len(each.siblings))[:_NEW_NAMES]:
        _follow(store, root, new, clues)


def _counterparts(line: str, others: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pair the names of a line with those in the same place on lines that begin the same way."""
    names, shape = NAME.findall(line), _shape(line)
    for other in others:
        shared = commonprefix([shape, _shape(other[:300])])  # noqa: RUF071 (not paths)
        if shared == shape or len(shared) > shared.count("n") + 1 > 1:
            pairs = zip(names[: shared.count("n")], NAME.findall(other), strict=False)
            yield from ((name, theirs) for name, theirs in pairs if name != theirs)


def _shape(line: str) -> str:
    return re.sub(r"[\w\s]", "", NAME.sub("\0", line)).replace("\0", "n")


def _lookalikes(store: Store, name: str) -> list[str]:
    """Return the defined names that end in nearly the same word, as `sys_getgid` for `getegid`."""
    parts = words.parts_of(name)
    if not parts or len(parts[-1]) < 5:
        return []
    ending = words.term_of(parts[-1:])
    starts = dict.fromkeys((ending[:2], ending[1:3]))
    found = (postings.terms_from(store, SYMBOL + start) for start in starts)
    known = {term.removeprefix(SYMBOL) for terms in found for term in terms}
    close = get_close_matches(ending, sorted(known - {ending}), 2, 0.8)
    return [name[: name.lower().rfind(parts[-1])] + word for word in close]


def _follow(store: Store, root: Path, new: Newcomer, clues: Clues) -> None:
    lookalikes = _lookalikes(store, new.name)
    parts = {name: _own_parts(new.name, name) for name in (*lookalikes, *new.siblings)}
    parts = {name: pair for name, pair in parts.items() if all(pair)}
    own = {tuple(ours): ours for ours, _ in parts.values()}.values()
    wired = {path for ours in own for path in _places(store, new.name, ours)}
    alone = new.once and len(wired) <= 2  # defined and declared
    unused = alone and not edges.users_of(store, new.name)
    weights: dict[str, float] = {}
    sightings: dict[str, list[str]] = defaultdict(list)
    for name, (_, theirs) in parts.items():
        if 1 < len(places := _places(store, name, theirs)) <= _COMMON:
            weights[name] = rarity(len(places), len(store.files)) * (3 if name in lookalikes else 1)
            for path in places - wired:
                sightings[path].append(name)
    shares = {
        path: sum(map(weights.__getitem__, names)) / (sum(weights.values()) + 2)
        for path, names in sightings.items()
    }
    for rank, path in enumerate(sorted(shares, key=lambda path: (-shares[path], path))):
        names = sightings[path]
        said = f"has the likes of {', '.join(names[:3])}, but not {new.name}"
        clues.best(path, "siblings", shares[path], said)
        if rank >= _REREAD or not clues.wanted(path):
            continue
        defined = {each.line for each in edges.definitions_in(store, store.files[path])}
        sought = {name: parts[name][1] for name in names}
        if found := lists.find(read_lines(root, path), defined, sought):
            listed = ", ".join(found.names[:3])
            said = f"lists {listed} as in `{found.example[:60]}`, but not {new.name}"
            strength = min(1, sum(3 if name in lookalikes else 1 for name in found.names) / 4)
            clues.best(path, "listed", strength**2, said if strength >= 0.5 else "")
            clues.best(path, "mirrored", (len(found.names) - 1) / (len(parts) + 1))
            if unused and strength == 1:
                clues.best(path, "unwired", 1)


def _own_parts(name: str, sibling: str) -> tuple[list[str], list[str]]:
    ours, theirs = words.parts_of(name), words.parts_of(sibling)
    for end in (0, -1):
        while min(len(ours), len(theirs)) > 1 and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    return ours, theirs


def _places(store: Store, name: str, own: list[str]) -> set[str]:
    """Return the files that have the telling part of a name or, if that is common, all of it."""
    whole = postings.paths_with(store, words.term_of(words.parts_of(name)))
    part = postings.paths_with(store, words.term_of(own))
    return whole | part if len(part) <= max(30, 4 * len(whole)) else whole
