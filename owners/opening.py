"""Finds a repository's cache, and brings it up to date."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TypedDict

from ..common.errors import ConfigError, OperatorError, how_to_install
from ..common.locks import locked
from ..common.places import owners_cache
from ..common.text import digest
from .graph import history, indexing, listing
from .graph.git import Git
from .graph.indexing import Progress
from .graph.languages import GRAMMARS
from .graph.readers import Readers
from .graph.store import FILE_NAME, Store
from .index import Index
from .zones import former_names, zoning

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_EXTRAS = {
    "owners": ("tree_sitter", "Stemmer", "pathspec", *(grammar.module for grammar in GRAMMARS)),
    "embeddings": ("numpy", "onnxruntime", "tokenizers", "huggingface_hub"),
}


class Summary(TypedDict):
    files: int
    changed: int
    states: dict[str, int]
    ignored: int
    symbols: int
    edges: int
    commits: int
    shallow: bool
    model: str | None
    unparsed_languages: dict[str, int]
    """The percentage of the code in each language that has much of it, and is not parsed."""


def _quiet(stage: str, done: int, total: int) -> None:
    pass


@contextmanager
def open_index(
    repo: Path,
    *,
    budget: int | None = None,
    rezone: bool = False,
    as_indexed: bool = False,
    hidden: Sequence[Path] = (),
    cache: Path | None = None,
    progress: Progress = _quiet,
) -> Iterator[Index]:
    """Index and zone whatever has changed, and yield the result. This blocks: call it on a thread.

    Open it anew for each request, which is how it stays fresh. Many may be open at once, and each
    sees one state throughout. `budget`, the most tokens in a leaf, is remembered. `rezone` divides
    afresh rather than keep the earlier zones. Files at or under a `hidden` path are not read, and
    so are never quoted. `as_indexed` saves looking for changes, if the repository has been indexed
    and nothing is to be hidden. `cache` stands in for $XDG_CACHE_HOME/beekeep/owners.
    """
    with _locked_store(repo, cache) as (store, git, unlock):
        if hidden or not (as_indexed and store.note("whole")):
            with closing(Readers(git.root)) as readers:
                refresh(store, git, readers, None, progress, hidden)
        elif store.note("model"):
            _require("embeddings")
        zoning.update(store, git.root, budget, afresh=rezone)
        store.db.execute("BEGIN")
        index = Index(store, git)  # its first read fixes what the transaction sees
        unlock()
        yield index


def update_index(
    repo: Path, *, model: str | None = None, cache: Path | None = None, progress: Progress = _quiet
) -> Summary:
    """Index whatever has changed, and count. The embedding `model`, or "" for none, is kept."""
    with _locked_store(repo, cache) as (store, git, _), closing(Readers(git.root)) as readers:
        with ThreadPoolExecutor(1) as aside:
            ignored = aside.submit(listing.count_ignored, git)
            changed = refresh(store, git, readers, model, progress)
        symbols, edges = store.rows("SELECT total(symbols), total(links) FROM files")[0]
        states = dict(store.rows("SELECT state, count(*) FROM files GROUP BY 1 ORDER BY 2 DESC"))
        return {
            "files": sum(states.values()),
            "changed": changed,
            "states": states,
            "ignored": ignored.result(),
            "symbols": int(symbols),
            "edges": int(edges),
            "commits": history.count(store),
            "shallow": bool(store.note("boundary")),
            "model": store.note("model"),
            "unparsed_languages": listing.unparsed_shares(*store.columns("path", "tokens")),
        }


def refresh(
    store: Store,
    git: Git,
    readers: Readers,
    model: str | None,
    progress: Progress = _quiet,
    hidden: Sequence[Path] = (),
) -> int:
    model = store.note("model") if model is None else model or None
    if model:
        _require("embeddings")
        from .graph import embeddings
    if model != store.note("model"):
        if model:
            embeddings.load(model)  # before it is remembered
        store.rows("DELETE FROM vectors")
        store.set_note("model", model)
        store.set_note("whole", False)
    changed = indexing.update(store, git, readers, progress, hidden)
    if model:
        embeddings.update(store, git.root, model, progress)
    store.set_note("whole", True)
    store.db.commit()
    return changed


@contextmanager
def _locked_store(
    repo: Path, cache: Path | None
) -> Iterator[tuple[Store, Git, Callable[[], None]]]:
    _require("owners")
    root = Path(os.path.realpath(repo))
    if not os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises where this says no)
        raise ConfigError(f"{repo} is not a folder", remedy="Name a repository's checkout")
    folder = _folder_for(root, cache)
    try:
        with ExitStack() as lock:
            lock.enter_context(locked(folder / "lock"))
            git, store = Git.at(root, folder), _open(folder)
            with closing(store.db):
                yield store, git, lock.close
    except sqlite3.DatabaseError as error:
        if _is_damage(error):  # deeper in the file than opening it looks
            with locked(folder / "lock"):
                _discard(folder)
            raise OperatorError(
                f"The index of {root} was damaged, and has been discarded",
                remedy="Try again, which builds it anew",
            ) from error
        remedy = f"Make room on its disk, or delete {folder} to have it built anew"
        raise OperatorError(
            f"The index of {root} cannot be used: {error}", remedy=remedy
        ) from error


def _open(folder: Path) -> Store:
    if not (folder / FILE_NAME).exists():
        former = former_names.in_earlier_index(folder)
        _discard(folder)  # another version's, which may be large
        store = Store(folder)
        store.set_note(former_names.NOTE, former)
        store.db.commit()
        return store
    try:
        return Store(folder)
    except sqlite3.DatabaseError as error:
        if not _is_damage(error):
            raise
    _discard(folder)
    return Store(folder)


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    name = getattr(error, "sqlite_errorname", "")  # the module's own errors have none
    return name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT"))


def _discard(folder: Path) -> None:
    for file in folder.glob("index-*.db*"):
        file.unlink(missing_ok=True)


def _folder_for(root: Path, cache: Path | None) -> Path:
    folder = (cache or owners_cache()).resolve() / digest(ascii(str(root)))
    remedy = "Set XDG_CACHE_HOME to a folder outside the repository that you can write to"
    if folder.is_relative_to(root):
        raise ConfigError(f"The cache {folder} would be inside {root}", remedy=remedy)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "lock").touch()
    except OSError as error:
        raise ConfigError(f"Cannot write to {folder}: {error.strerror}", remedy=remedy) from None
    return folder


def _require(extra: str) -> None:
    if missing := next((name for name in _EXTRAS[extra] if not find_spec(name)), None):
        raise ConfigError(
            f"This needs the extra `{extra}`, and {missing} is not installed",
            remedy=how_to_install(extra),
        )
