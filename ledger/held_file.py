"""Notices that an open SQLite file was deleted or replaced. SQLite itself would go on writing."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from . import backups


class HeldFile:
    """A database file and its write-ahead log, as they were when we opened them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = (path, Path(f"{path}-wal"))
        self._identities = [_identity(file) for file in self._files]
        self._modified: int | None = None
        self._is_gone = False
        self._last_to_close: sqlite3.Connection | None = None

    def is_gone(self) -> bool:
        if not self._is_gone and (self._is_moved() or self._is_overwritten()):
            self._is_gone = True
            if _identity(self._path) == self._identities[0] and backups.is_backup(self._path):
                self._keep_log_out()
        return self._is_gone

    def close(self) -> None:
        """Call this after every other connection has been closed."""
        if self._last_to_close:
            self._last_to_close.close()

    def _is_moved(self) -> bool:
        pairs = zip(self._files, self._identities, strict=True)
        return any(before and _identity(file) != before for file, before in pairs)

    def _is_overwritten(self) -> bool:
        """`cp` writes into the file that is there, so that keeps its identity."""
        try:
            modified = self._path.stat().st_ctime_ns
        except OSError:
            return True
        if modified != self._modified and backups.is_backup(self._path):
            return True
        self._modified = modified
        return False

    def _keep_log_out(self) -> None:
        """The last connection to close writes our log into the file, unless it is read-only."""
        with suppress(sqlite3.Error):
            uri = f"{self._path.absolute().as_uri()}?mode=ro"
            self._last_to_close = sqlite3.connect(uri, uri=True, check_same_thread=False)
            self._last_to_close.execute("PRAGMA schema_version")


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
