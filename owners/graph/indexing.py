"""Brings the store up to date with the files on disk, reading only those that changed."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import history, listing
from .facts import Facts
from .git import Git
from .readers import Readers
from .store import File, Store

Progress = Callable[[str, int, int], None]
"""Hears what is being done, how many of them are done, and how many there are."""

_SAVE_EVERY_S = 5


def update(
    store: Store, git: Git, readers: Readers, progress: Progress, hidden: Sequence[Path]
) -> int:
    """Return how many files came, went or changed. An interrupted run keeps most of its work."""
    with ThreadPoolExecutor(1) as aside:
        listed = aside.submit(listing.list_files, git, hidden)
        known, entries = store.files, listed.result()
    gone = [file for path, file in known.items() if path not in entries]
    stale = [p for p, entry in entries.items() if not _current(known.get(p), entry)]
    if gone or stale:
        store.set_note("zoned", None)
    for file in gone:
        store.remove(file)
    wanted = []
    for path in stale:
        if reason := entries[path].skipped:
            store.put(Facts(path, reason), entries[path].stamp)
        else:
            wanted.append(path)
    done, saved = 0, time.monotonic()
    for batch in readers.read(wanted):
        for facts in batch:
            store.put(facts, entries[facts.path].stamp)
        progress("Reading files", done := done + len(batch), len(wanted))
        if time.monotonic() - saved > _SAVE_EVERY_S:
            store.db.commit()
            saved = time.monotonic()
    store.db.commit()
    progress("Reading history", 0, 1)
    history.update(store, git)
    progress("Reading history", 1, 1)
    return len(gone) + len(stale)


def _current(file: File | None, entry: listing.Entry) -> bool:
    return file is not None and file.stamp == entry.stamp and entry.skipped in (None, file.state)
