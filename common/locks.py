"""Kernel locks. They go with their process, so none is ever stale."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def try_lock(path: Path, *, shared: bool = False) -> BinaryIO | None:
    """Return a file that holds the lock until it is closed, or None if another holds it."""
    file = _open(path)
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def is_locked(path: Path, *, shared: bool = False) -> bool:
    """Say whether the lock is held exclusively or, with `shared`, at all."""
    if not path.exists():
        return False
    file = try_lock(path, shared=not shared)
    if file:
        file.close()
    return file is None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for the lock. This blocks the thread."""
    with _open(path) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def registered(path: Path) -> Iterator[None]:
    """Keep a locked file at `path` during the block, so that `registrations` lists it."""
    # Locked before it gets its name, or another process could remove it as a leftover.
    draft = path.with_name(f".{path.name}")
    with locked(draft):
        draft.rename(path)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)


def registrations(folder: Path) -> list[Path]:
    """List the files that living processes have registered, and remove those of dead ones."""
    living = []
    for path in sorted(folder.glob("[!.]*")):
        if is_locked(path):
            living.append(path)
        else:
            path.unlink(missing_ok=True)
    return living


def _open(path: Path) -> BinaryIO:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path.open("ab")
