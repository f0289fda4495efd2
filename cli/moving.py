"""`beekeep ledger move`."""

from contextlib import ExitStack
from pathlib import Path

import anyio

from ..common.errors import BusyError, OperatorError
from ..common.locks import try_lock
from ..ledger import leases, moving
from ..ledger.database import Ledger, backend_of
from ..ledger.sqlite import FILE_NAME, Sqlite
from ..roster.loading import Roster
from .common import load_roster


def move(flag: Path | None) -> None:
    roster = load_roster(flag)
    path = roster.state_dir / FILE_NAME
    if not roster.file.database:
        remedy = 'Add database = "postgresql://…" first'
        raise roster.source.error(["database"], "is missing", remedy=remedy)
    if not path.exists():
        raise OperatorError(f"There is no ledger in {roster.state_dir}", remedy="Check `state_dir`")
    with ExitStack() as held:
        for job in (leases.FILING, *(leases.serving(each.pubkey) for each in roster.team.members)):
            if (lock := try_lock(leases.lock_file(roster.state_dir, job))) is None:
                raise BusyError("The team is running", remedy="Stop all of it first")
            held.enter_context(lock)
        count = anyio.run(_copy, roster, path)
        kept = path.replace(path.with_name(f"{FILE_NAME}.moved"))
    print(f"Moved {count:,} rows to {roster.file.database}. The old file is now {kept}.")


async def _copy(roster: Roster, path: Path) -> int:
    async with Ledger.on(Sqlite(path)) as source, Ledger.on(backend_of(roster)) as target:
        count = await target.write(
            lambda to: source.backend.read(lambda db: moving.copy_all(to, db))
        )
        with source.backend.engine.connect() as db:
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the one file is whole
        return count
