"""What to tell the operator when the SQLite ledger cannot be used."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from ..common.errors import BusyError, ConfigError, OperatorError

MAKE_ROOM = "Make room on its disk"

_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_FULL = ("SQLITE_FULL", "ENOSPC", "EDQUOT")
_FORBIDDEN = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "EROFS", "EACCES")
_MISSING = ("SQLITE_CANTOPEN", "SQLITE_READONLY_DBMOVED", "ENOENT")


class LedgerGone(BusyError):
    """The file was deleted or replaced. systemd restarts us, and we open what is there then."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The ledger {path} was deleted or replaced while beekeep was running",
            remedy="Start beekeep again: it uses the ledger that is there, or starts a new one",
        )


def explain(path: Path, error: BaseException) -> OperatorError | None:
    """Return None unless the error is a fault of the file, its folder or its disk."""
    cause, code = getattr(error, "orig", error), _code_of(path, error)
    if code.startswith(_DAMAGED):
        return damaged(path)
    problem = f"Cannot write the ledger {path}: {cause}"
    if code.startswith(_FULL):
        # Not a mistake in the set-up, after which systemd would leave us down.
        return BusyError(problem, remedy=f"{MAKE_ROOM}, and try again")
    if code.startswith(_FORBIDDEN):
        remedy = "Let this user write `state_dir` and its files, on a disk that is not read-only"
        return ConfigError(problem, remedy=remedy)
    return None


def was_deleted(path: Path, error: BaseException) -> bool:
    """Say whether an error came of losing the file or its folder, while we were opening it.

    SQLite gives one code for a missing folder and a forbidden one, and another process may have
    made the folder again since. So this asks whether anything there is closed to us.
    """
    if getattr(error, "filename", None) == str(path.parent):
        return False  # the folder cannot be made
    places = (path.parent, path, f"{path}-wal", f"{path}-shm")
    is_closed = any(os.path.lexists(p) and not os.access(p, os.R_OK | os.W_OK) for p in places)
    return _code_of(path, error).startswith(_MISSING) and not is_closed and not path.is_dir()


def damaged(path: Path) -> ConfigError:
    return ConfigError(
        f"Cannot open the ledger {path}: it is damaged",
        remedy="Stop the team, and copy a backup's files over it. If you have no backup, move it "
        "away, and beekeep starts a new one",
    )


def is_damaged(path: Path) -> bool:
    """Read every page."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as file:
            return bool(file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.Error as error:
        return str(getattr(error, "sqlite_errorname", "")).startswith(_DAMAGED)


def _code_of(path: Path, error: BaseException) -> str:
    cause = getattr(error, "orig", error)
    if isinstance(cause, OSError) and Path(str(cause.filename)).is_relative_to(path.parent):
        return errno.errorcode.get(cause.errno or 0, "")
    return str(getattr(cause, "sqlite_errorname", ""))
