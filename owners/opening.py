"""Finds a repository's cache, and brings it up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from ..common.errors import ConfigError, OperatorError
from ..common.locks import locked
from ..common.text import digest
from .graph import indexing
from .graph.git import Git
from .graph.indexing import Progress
from .graph.languages import GRAMMARS
from .graph.readers import Readers
from .graph.store import FILE_NAME, Store
from .index import Index
from .zones import zoning
from .zones.codeowners import CodeOwners

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_BUDGET = 60_000  # 30% of a context window of 200,000 tokens

_EXTRAS = {
    "owners": ("tree_sitter", "Stemmer", "pathspec", *(grammar.module for grammar in GRAMMARS)),
    "embeddings": ("numpy", "onnxruntime", "tokenizers", "huggingface_hub"),
}


@dataclass(frozen=True)
class Settings:
    """The index remembers each of these. None leaves it as it is."""

    budget: int | None = None
    """The most tokens in a leaf."""
    model: str | None = None
    """The embedding model, or "" for none."""
    rezone: bool = False
    """Divide afresh this once, rather than keep the earlier zones."""


@contextmanager
def open_index(
    repo: Path,
    settings: Settings | None = None,
    *,
    cache: Path | None = None,
    progress: Progress = lambda stage, done, total: None,
) -> Iterator[Index]:
    """Index whatever has changed, and yield the result. This blocks, so call it on a thread.

    Open it anew for each request: that is how it stays fresh. Many may be open at once, and each
    sees one state throughout. `cache` stands in for $XDG_CACHE_HOME/beekeep/owners.
    """
    _require("owners")
    root = Path(os.path.realpath(repo))
    if not os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises where this says no)
        raise ConfigError(f"{repo} is not a folder", remedy="Name a repository's checkout")
    folder = _folder_for(root, cache)
    try:
        with ExitStack() as stack:
            with locked(folder / "lock"):
                git = Git.at(root, folder)
                store = _open(folder)
                stack.callback(store.db.close)
                with closing(Readers(root)) as readers:
                    changed = refresh(store, git, readers, settings or Settings(), progress)
                store.db.execute("BEGIN")
                store.note("head")  # the first read fixes what the transaction sees
            yield Index(store, git, changed)
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError):
            raise
        remedy = f"Make room on its disk, or delete {folder} to have it built anew"
        raise OperatorError(
            f"The index of {root} cannot be used: {error}", remedy=remedy
        ) from error


def refresh(
    store: Store, git: Git, readers: Readers, settings: Settings, progress: Progress
) -> int:
    model = store.note("model") if settings.model is None else settings.model or None
    if model:
        _require("embeddings")
        from .graph import embeddings
    if model != store.note("model"):
        if model:
            embeddings.load(model)  # before it is remembered
        store.rows("DELETE FROM vectors")
        store.set_note("model", model)
    store.set_note("budget", settings.budget or store.note("budget") or DEFAULT_BUDGET)
    changed = indexing.update(store, git, readers, progress)
    if model:
        embeddings.update(store, git.root, model, progress)
    if settings.rezone:
        store.set_note("zoned", None)
        store.set_note("divided_for", None)
    zoning.update(store, CodeOwners.read(git.root), store.note("budget"))
    store.db.commit()
    return changed


def _open(folder: Path) -> Store:
    try:
        return Store(folder)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
    for damaged in folder.glob(f"{FILE_NAME}*"):
        damaged.unlink()
    return Store(folder)


def _folder_for(root: Path, cache: Path | None) -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = (cache or home / "beekeep/owners").resolve() / digest(ascii(str(root)))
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
            remedy=f"In beekeep's clone, run `uv tool install --reinstall '.[{extra}]'`, or "
            f"`pip install '.[{extra}]'` in its environment",
        )
