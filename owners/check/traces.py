"""Clues from the code as it stands: who shares the changed names, lines and file names."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ..graph import edges, listing, postings, words
from ..graph.listing import folder_of, stem_of
from ..graph.store import Store
from ..scoring import rarity
from .analogy import NAME
from .change import Change
from .clues import Clues

_FEW, _COMMON = 8, 60  # files
_TERMS, _REREAD = 300, 25


def gather(store: Store, root: Path, change: Change, clues: Clues) -> None:
    edits = change.edits.values()
    added = _names(line for edit in edits for line in edit.added.values())
    removed = _names(line for edit in edits for line in edit.removed)
    changed = change.edits.keys()
    names = dict(islice((removed | added).items(), _TERMS))
    having = {term: postings.paths_with(store, term) for term in names}
    for term in sorted(names, key=lambda term: len(having[term])):  # the rarest is the evidence
        name, places = names[term], having[term]
        if len(places) > _COMMON or not (others := places - changed):
            continue
        gone = term not in added and places.isdisjoint(changed)
        telling = not gone and len(others) <= _FEW
        for path in sorted(others):
            weight = rarity(len(places), len(store.files)) / len(others)
            clues.add(path, "shared_names", weight, f"also has {name}" if telling else "")
            if gone and term.startswith(words.WHOLE):
                said = f"still has {name}, which the change removes"
                clues.best(path, "left_behind", 1 / len(others), said)
        for definer in (definers := edges.definers_of(store, name)):
            said = f"defines {name}, which the changed lines use"
            clues.best(definer, "defines", 1 / (len(definers) * len(others) ** 0.5), said)
    _by_path(store, change, clues)
    _around_definitions(store, change, clues)
    _same_lines(root, change, clues)


def _names(lines: Iterable[str]) -> dict[str, str]:
    names = dict.fromkeys(name for line in lines for name in NAME.findall(line[:300]))
    return {words.term_of(words.parts_of(name)): name for name in names}


def _by_path(store: Store, change: Change, clues: Clues) -> None:
    stems = {stem_of(path).lower(): path for path in change.edits}
    parts = {path: set(words.parts_of(stem)) - {"test"} for stem, path in stems.items()}
    wanted = {part for each in parts.values() for part in each}
    folders = set(map(folder_of, change.edits))
    beside = Counter(folder for path in store.files if (folder := folder_of(path)) in folders)
    for path in store.files:
        if (folder := folder_of(path)) in beside:
            clues.best(path, "beside", beside[folder] ** -0.5)
        if (theirs := set(words.parts_of(stem_of(path))) - {"test"}) & wanted:
            for changed, ours in parts.items():
                overlap = len(ours & theirs) / len(ours | theirs)
                clues.best(path, "namesake", overlap**2, f"is named like {changed}")


def _around_definitions(store: Store, change: Change, clues: Clues) -> None:
    """Point at the users of each definition that was edited, most of all in its first line."""
    for path in sorted(change.edits.keys() & store.files.keys()):
        edit, definitions = change.edits[path], edges.definitions_in(store, store.files[path])
        ends = [edge.line for edge in definitions[1:]] + [1 << 30]
        for edge, end in zip(definitions, ends, strict=False):
            last = min(end, edge.line + 300)
            while last in edit.added and last - 1 in edit.added:  # the next one's own comment
                last -= 1
            if edit.added.keys().isdisjoint(range(edge.line, last)):
                continue
            users = edges.users_of(store, edge.name)
            for user in users if len(users) <= _COMMON else ():
                signal = "signature" if edge.line in edit.added else "caller"
                clues.best(user, signal, 1 / len(users), f"uses {edge.name}, which changed")


def _same_lines(root: Path, change: Change, clues: Clues) -> None:
    """A line that was edited here and stands unedited there is often the same job, half done."""
    edits = change.edits.values()
    removed = {line.strip() for edit in edits for line in edit.removed if len(line.strip()) > 15}
    removed -= {line.strip() for edit in edits for line in edit.added.values()}
    likeliest = sorted(
        clues.signals,
        key=lambda p: (-sum(clues.signals[p].get(n, 0) for n in ("shared_names", "precedent")), p),
    )
    copies = {
        path: removed.intersection(map(str.strip, listing.read_lines(root, path)))
        for path in (likeliest[:_REREAD] if removed else ())
    }
    spread = Counter(line for lines in copies.values() for line in lines)
    for path, lines in copies.items():
        if lines:
            line = min(lines, key=lambda line: (spread[line], line))
            strength = (len(lines) / len(removed) / spread[line]) ** 0.5
            clues.best(path, "same_line", strength, f"still has the line `{line[:80]}`")
