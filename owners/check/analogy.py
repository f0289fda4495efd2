"""Clues from analogy: a new name probably belongs wherever its siblings appear.

A name's siblings stand where it does on lines of the same shape, or are defined beside it. What
they share with it is set aside, so that `cmd_stop`, new beside `cmd_start`, is compared by `stop`
and `start`, and a file with `CMD_START` or `"start"` is found too. A name spelled almost alike,
anywhere in the repository, is a sibling as well.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from os.path import commonprefix

from ..graph import words
from ..graph.store import Store
from ..scoring import rarity
from .change import Edit
from .clues import Clues

NAME = re.compile(r"[A-Za-z_]\w{2,63}\b", re.ASCII)
_NEAR, _SIBLINGS, _NEW_NAMES = 40, 24, 12
_COMMON = 200  # files: a name in more of them points nowhere


@dataclass(frozen=True)
class Newcomer:
    name: str
    siblings: tuple[str, ...]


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
    return [Newcomer(name, (*dict.fromkeys(each),)[:_SIBLINGS]) for name, each in found.items()]


def gather(store: Store, found: Sequence[Newcomer], clues: Clues) -> None:
    for newcomer in sorted(found, key=lambda each: -len(each.siblings))[:_NEW_NAMES]:
        _follow(store, newcomer, newcomer.siblings, "siblings", clues)
        _follow(store, newcomer, _lookalikes(store, newcomer.name), "lookalikes", clues)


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
    query = (
        "SELECT DISTINCT substr(term, 3, instr(term, '_') - 3) FROM file_postings"
        " WHERE term >= ? AND term <= ?"
    )
    ending = words.term_of(parts[-1:])
    starts = dict.fromkeys((ending[:2], ending[1:3]))
    known = {t for start in starts for (t,) in store.rows(query, f"s:{start}", f"s:{start}~")}
    close = get_close_matches(ending, sorted(known - {ending}), 2, 0.8)
    return [name[: name.lower().rfind(parts[-1])] + word for word in close]


def _follow(store: Store, new: Newcomer, siblings: Sequence[str], kind: str, clues: Clues) -> None:
    everywhere = len(store.files)
    sightings: dict[int, list[tuple[str, float]]] = defaultdict(list)
    wired: set[int] = set()
    total, seen = 0.0, set()
    for sibling in siblings:
        ours, theirs = _own_parts(new.name, sibling)
        if (core := "".join(ours)) not in seen:
            seen.add(core)
            places = _places(store, new.name, ours)
            wired |= places if len(places) <= _COMMON else set()
        places = _places(store, sibling, theirs)
        if 1 < len(places) <= _COMMON:
            total += (weight := rarity(len(places), everywhere))
            for number in places:
                sightings[number].append((sibling, weight))
    for number in sightings.keys() - wired:
        file, found = store.by_id[number], sightings[number]
        share = sum(weight for _, weight in found) / (total + 2)
        names = ", ".join(name for name, _ in sorted(found, key=lambda pair: -pair[1])[:3])
        clues.best(file.path, kind, share, f"has the likes of {names}, but not {new.name}")
        # A short file that is mostly such names is a list of them, where a long one only uses some.
        clues.best(
            file.path, f"{kind}_listed", min(1, (len(found) * 10 / (file.length + 10)) ** 0.5)
        )


def _own_parts(name: str, sibling: str) -> tuple[list[str], list[str]]:
    ours, theirs = words.parts_of(name), words.parts_of(sibling)
    for end in (0, -1):
        while min(len(ours), len(theirs)) > 1 and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    return ours, theirs


def _places(store: Store, name: str, own: list[str]) -> set[int]:
    """Return the files that have the telling part of a name or, if that is common, all of it."""
    whole = set(store.postings("file", words.term_of(words.parts_of(name))))
    part = set(store.postings("file", words.term_of(own)))
    return whole | part if len(part) <= max(20, 4 * len(whole)) else whole
