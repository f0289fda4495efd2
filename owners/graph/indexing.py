"""Brings the store up to date with the files on disk, reading only those that changed."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import history, listing
from .facts import Facts
from .git import Git
from .readers import Readers
from .store import Store

Progress = Callable[[str, int, int], None]
"""Hears what is being done, how many of them are done, and how many there are."""

_SAVE_AFTER = 1.25  # times the seconds so far: a save costs more, the larger the index has grown


def update(
    store: Store, git: Git, readers: Readers, progress: Progress, hidden: Sequence[Path]
) -> int:
    """Return how many files came, went or changed. An interrupted run keeps most of its work."""
    with ThreadPoolExecutor(1) as aside:
        names = aside.submit(listing.names_in, git)
        known = store.files
    stamps, skipped = listing.look_at(git, names.result(), hidden)
    gone = [known[path] for path in known.keys() - stamps.keys()]
    stale = [
        path
        for path, stamp in stamps.items()
        if (file := known.get(path)) is None
        or file.stamp != stamp
        or (not stamp and file.state != skipped.get(path))
    ]
    if gone or stale:
        store.set_note("zoned", None)
    for file in gone:
        store.remove(file)
    wanted = []
    for path in stale:
        if reason := skipped.get(path):
            store.put(Facts(path, reason), stamps[path])
        else:
            wanted.append(path)
    done, began, save_at = 0, time.monotonic(), 1.0
    for batch in readers.read(wanted):
        for facts in batch:
            store.put(facts, stamps[facts.path])
        progress("Reading files", done := done + len(batch), len(wanted))
        if (taken := time.monotonic() - began) > save_at:
            store.db.commit()
            save_at = max(taken + 1, taken * _SAVE_AFTER)
    store.db.commit()
    progress("Reading history", 0, 1)
    history.update(store, git)
    progress("Reading history", 1, 1)
    return len(gone) + len(stale)
