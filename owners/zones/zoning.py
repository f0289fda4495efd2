"""Keeps the stored leaves in step with the stored files."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial

from ..graph import edges, history, words
from ..graph.listing import stem_of
from ..graph.store import File, Store
from .codeowners import CodeOwners
from .division import Divider, Leaf
from .relation import Traits

DEFAULT_BUDGET = 60_000  # 30% of a context window of 200,000 tokens


def update(
    store: Store, codeowners: CodeOwners, budget: int | None = None, *, afresh: bool = False
) -> None:
    budget = budget or store.note("budget") or DEFAULT_BUDGET
    wanted = [budget, codeowners.text]
    if store.note("zoned") == wanted and not afresh:
        return
    kept = store.note("budget") == budget and not afresh
    earlier = leaves_of(store, store.files) if kept else []
    if store.note("codeowners") != codeowners.text:
        earlier = [part for leaf in earlier for part in _by_owners(leaf, codeowners)]
    tokens = {path: file.tokens for path, file in store.files.items()}
    _save(
        store,
        Divider(tokens, cache(codeowners.of), partial(_traits, store), budget).divide(earlier),
    )
    store.set_note("budget", budget)
    store.set_note("codeowners", codeowners.text)
    store.set_note("zoned", wanted)
    store.db.commit()


def leaves_of(store: Store, files: Mapping[str, File]) -> list[Leaf]:
    """Return every leaf, with those of its files that are among `files`."""
    leaves = {row[0]: Leaf(*row[1:]) for row in store.rows("SELECT * FROM leaves")}
    for file in files.values():
        if file.leaf is not None:
            leaves[file.leaf].paths.append(file.path)
    return list(leaves.values())


def _by_owners(leaf: Leaf, codeowners: CodeOwners) -> list[Leaf]:
    groups = defaultdict(list)
    for path in sorted(leaf.paths):
        groups[codeowners.of(path)].append(path)
    heir = max(groups.values(), key=len, default=None)
    return [
        Leaf(leaf.folder, leaf.label if paths is heir else "", owners, paths)
        for owners, paths in groups.items()
    ]


def _save(store: Store, leaves: list[Leaf]) -> None:
    known = {tuple(row[1:]): row[0] for row in store.rows("SELECT * FROM leaves")}
    moves = []
    for leaf in leaves:
        key = (leaf.folder, leaf.label, leaf.owners)
        insert = "INSERT INTO leaves VALUES (NULL, ?, ?, ?) RETURNING id"
        number = known.pop(key, None) or store.rows(insert, *key)[0][0]
        moves += [(number, path) for path in leaf.paths if store.files[path].leaf != number]
    store.db.executemany("UPDATE files SET leaf = ? WHERE path = ?", moves)
    store.db.executemany("DELETE FROM leaves WHERE id = ?", [(n,) for n in known.values()])
    if moves:
        store.forget()


def _traits(store: Store, paths: Sequence[str]) -> Traits:
    files = [store.files[path] for path in paths]
    symbols, imports = edges.names_in(store, files)
    changes = history.changes_to(store, paths).values()
    traits = {
        "name": {part for path in paths for part in words.parts_of(stem_of(path))},
        "commits": {str(change) for each in changes for change in each},
        "symbols": symbols,
        "imports": imports,
    }
    if store.note("model"):
        from ..graph import embeddings

        traits["embedding"] = embeddings.bands(store, files)
    return traits
