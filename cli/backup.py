"""`beekeep backup`."""

import shutil
import sqlite3
import tempfile
from pathlib import Path

from ..common.errors import OperatorError
from ..ledger import sqlite
from ..watchdog import store
from .common import load_roster


def backup(flag: Path | None, folder: Path) -> None:
    roster = load_roster(flag)
    if roster.file.database:
        raise OperatorError("The ledger is in PostgreSQL", remedy="Back it up with `pg_dump`")
    state_dir = roster.state_dir
    names = [name for name in (sqlite.FILE_NAME, store.FILE_NAME) if (state_dir / name).exists()]
    if sqlite.FILE_NAME not in names:
        raise OperatorError(f"There is no ledger in {state_dir}", remedy="Check `state_dir`")
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise OperatorError(f"{folder} exists", remedy="Name a new folder: nothing is overwritten")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Made aside and then renamed, so that a backup that exists is whole.
        draft = Path(tempfile.mkdtemp(dir=folder.parent, prefix=f".{folder.name}-"))
        try:
            for name in names:
                sqlite.copy(state_dir / name, draft / name)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except (OSError, sqlite3.Error) as error:
        remedy = "Name a folder on a disk with room, where you can write"
        raise OperatorError(f"Cannot write {folder}: {error}", remedy=remedy) from None
    print(f"Copied {' and '.join(names)} to {folder}. The roster and the keys are not included.")
