"""Brings the store up to date with the files on disk, reading only those that changed."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import history, listing, postings
from .facts import Facts
from .git import Git
from .readers import Readers
from .store import Store

Progress = Callable[[str, int, int], None]
"""Hears what is being done, how many of them are done, and how many there are."""

_COMPACT_AFTER = 10_000  # files
_FIRST_SAVE_S = 5.0
_SAVE_AFTER = 1.25  # times the seconds so far: a save costs more, the larger the index has grown


def update(
    store: Store, git: Git, readers: Readers, progress: Progress, hidden: Sequence[Path]
) -> int:
    """Return how many files came, went or changed. An interrupted run keeps most of its work."""
    with ThreadPoolExecutor(1) as aside:  # git lists the tree while the known files are looked at
        names = aside.submit(listing.names_in, git)
        if not (known := store.stamps()):
            readers.start()
        seen = dict(zip(known, listing.stamps_of(git.root, map(str.encode, known)), strict=True))
    stamps = listing.look_at(git, names.result(), seen, hidden)
    gone = known.keys() - stamps.keys()
    stale = {path: stamp for path, stamp in stamps.items() if stamp != known.get(path)}
    if gone or stale:
        store.set_note("whole", False)
        store.set_note("zoned", None)
    store.remove(gone)
    store.put([(Facts(path, why), why) for path, why in stale.items() if isinstance(why, str)])
    wanted = [path for path, stamp in stale.items() if isinstance(stamp, int)]
    done, began, save_at = 0, time.monotonic(), _FIRST_SAVE_S
    for batch in readers.read(wanted):
        store.put([(facts, stamps[facts.path]) for facts in batch])
        progress("Reading files", done := done + len(batch), len(wanted))
        if (taken := time.monotonic() - began) > save_at:
            store.db.commit()
            save_at = max(taken + _FIRST_SAVE_S, taken * _SAVE_AFTER)
    postings.sweep(store)
    if len(wanted) > _COMPACT_AFTER:
        postings.compact(store)
    store.db.commit()
    progress("Reading history", 0, 1)
    history.update(store, git)
    progress("Reading history", 1, 1)
    return len(gone) + len(stale)
