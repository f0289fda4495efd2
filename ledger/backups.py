"""Copies of a SQLite file that are safe to copy back by hand.

SQLite applies whatever write-ahead log it finds beside a file, even the log of the file that was
there before, and so mixes the two. A copy therefore carries a mark, and has no log of its own. The
first process to open a marked file discards any log, and then takes the mark off.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from ..common.locks import locked

_MARK = int.from_bytes(b"bkup")


def write(source: Path, target: Path) -> None:
    """Write a consistent copy of a database while others go on writing to it."""
    adopt(source)
    target.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as kept:
        live.backup(kept)
        kept.execute("PRAGMA journal_mode = DELETE")
        kept.execute(f"PRAGMA application_id = {_MARK}")


def is_backup(path: Path) -> bool:
    """Say whether the file is a copy that has not been opened since it was put here."""
    # `immutable` reads the file without its log. A plain `open` would too, but closing that would
    # drop the locks of this process's other connections.
    try:
        uri = f"{path.absolute().as_uri()}?immutable=1&mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as file:
            return bool(file.execute("PRAGMA application_id").fetchone() == (_MARK,))
    except sqlite3.Error:
        return False


def adopt(path: Path) -> None:
    """If the file is a copy that was put back, make it the live database."""
    if not is_backup(path):
        return
    with locked(path.parent / "locks" / "restore"):
        if is_backup(path):
            for suffix in ("-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            path.chmod(0o600)
            with closing(sqlite3.connect(path)) as restored:
                restored.execute("PRAGMA application_id = 0")
                restored.execute("PRAGMA journal_mode = WAL")
