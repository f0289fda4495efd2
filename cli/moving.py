"""`beekeep ledger move`."""

from pathlib import Path

import anyio

from ..common.errors import OperatorError
from ..ledger import moving
from ..ledger.database import Ledger, backend_of
from ..ledger.sqlite import FILE_NAME, Sqlite
from ..roster.loading import Roster
from .common import load_roster


def move(flag: Path | None) -> None:
    roster = load_roster(flag)
    path, kept = roster.state_dir / FILE_NAME, roster.state_dir / f"{FILE_NAME}.moved"
    if not roster.file.database:
        remedy = 'Add database = "postgresql://…" first'
        raise roster.source.error(["database"], "is missing", remedy=remedy)
    if not path.exists():
        remedy = f"It is in {roster.file.database}" if kept.exists() else "Check `state_dir`"
        raise OperatorError(f"There is no ledger in {roster.state_dir}", remedy=remedy)
    count = anyio.run(_copy, roster, Sqlite(path))
    path.replace(kept)
    print(f"Moved {count:,} rows to {roster.file.database}. The old file is now {kept}.")


async def _copy(roster: Roster, source: Sqlite) -> int:
    async with Ledger.on(source), Ledger.on(backend_of(roster)) as target:
        with source.alone() as db:
            return await target.write(moving.copy_all, db)
