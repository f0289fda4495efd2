"""Backs up the SQLite ledger, and moves it to PostgreSQL."""

import shutil
import sqlite3
import tempfile
from pathlib import Path

import anyio

from ..common.errors import OperatorError
from ..ledger import backups, file_faults, moving, sqlite
from ..ledger.database import Ledger, backend_of
from ..roster.loading import Roster
from ..watchdog import store


def back_up(roster: Roster, folder: Path) -> list[str]:
    """Copy the ledger and the watchdog's database into a new folder. Return the files' names."""
    if roster.file.database:
        raise OperatorError("The ledger is in PostgreSQL", remedy="Back it up with `pg_dump`")
    state_dir = roster.state_dir
    names = [name for name in (sqlite.FILE_NAME, store.FILE_NAME) if (state_dir / name).exists()]
    if sqlite.FILE_NAME not in names:
        raise OperatorError(f"There is no ledger in {state_dir}", remedy="Check `state_dir`")
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise OperatorError(f"{folder} exists", remedy="Name a new folder: nothing is overwritten")
    backups.adopt(ledger := state_dir / sqlite.FILE_NAME)
    if file_faults.is_damaged(ledger):  # or the copy would pass for a good backup
        raise file_faults.damaged(ledger)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Written under another name and then renamed, so that no partial backup can be left.
        staging = Path(tempfile.mkdtemp(dir=folder.parent, prefix=f".{folder.name}-"))
        try:
            for name in names:
                sqlite.copy(state_dir / name, staging / name)
            staging.rename(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    except (OSError, sqlite3.Error) as error:
        remedy = "Name a folder on a disk with room, where you can write"
        raise OperatorError(f"Cannot write {folder}: {error}", remedy=remedy) from None
    return names


def move_ledger(roster: Roster) -> tuple[int, Path]:
    """Move the ledger to the roster's `database`. Return the row count and the old file's path."""
    path = roster.state_dir / sqlite.FILE_NAME
    kept = path.with_name(f"{path.name}.moved")
    if not roster.file.database:
        remedy = 'Add database = "postgresql://…" first'
        raise roster.source.error(["database"], "is missing", remedy=remedy)
    if not path.exists():
        remedy = f"It is in {roster.file.database}" if kept.exists() else "Check `state_dir`"
        raise OperatorError(f"There is no ledger in {roster.state_dir}", remedy=remedy)
    count = anyio.run(_copy, roster, sqlite.Sqlite(path))
    path.replace(kept)
    return count, kept


async def _copy(roster: Roster, source: sqlite.Sqlite) -> int:
    async with Ledger.on(source), Ledger.on(backend_of(roster)) as target:
        with source.alone() as db:
            return await target.write(moving.copy_all, db)
