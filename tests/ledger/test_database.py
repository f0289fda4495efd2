"""The ledger's file, its migrations and its transactions."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from beekeep.common.errors import ConfigError
from beekeep.ledger import agents, counters, requests
from beekeep.ledger.database import Ledger
from beekeep.ledger.schema import metadata
from beekeep.ledger.sqlite import Sqlite

OPEN = """
import anyio, pathlib, sys
from beekeep.ledger.database import Ledger
from beekeep.ledger.sqlite import Sqlite
async def main():
    async with Ledger.on(Sqlite(pathlib.Path(sys.argv[1], "ledger.db"))):
        pass
anyio.run(main)
"""


async def test_the_migrations_make_the_schema_in_a_private_file(tmp_path):
    async with Ledger.on(Sqlite(tmp_path / "state" / "ledger.db")) as ledger:
        differences = await ledger.read(
            lambda db: compare_metadata(MigrationContext.configure(db), metadata)
        )
        mode = await ledger.read(lambda db: db.exec_driver_sql("PRAGMA journal_mode").scalar())

    assert (differences, mode) == ([], "wal")
    assert [
        path.stat().st_mode & 0o077 for path in (ledger.backend.path, ledger.backend.path.parent)
    ] == [0, 0]


def test_processes_that_start_together_migrate_once(tmp_path):
    starts = [subprocess.Popen([sys.executable, "-P", "-c", OPEN, tmp_path]) for _ in range(4)]

    assert [start.wait() for start in starts] == [0] * 4


async def test_a_newer_or_damaged_ledger_is_refused_and_left_alone(tmp_path):
    async with Ledger.on(Sqlite(tmp_path / "ledger.db")) as ledger:
        await ledger.write(
            lambda db: db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        )
    with pytest.raises(ConfigError, match="newer beekeep"):
        async with Ledger.on(Sqlite(tmp_path / "ledger.db")):
            pass

    ledger.backend.path.write_bytes(b"not a database, " * 100)
    with pytest.raises(ConfigError, match="Cannot open the ledger"):
        async with Ledger.on(Sqlite(tmp_path / "ledger.db")):
            pass
    assert ledger.backend.path.read_bytes() == b"not a database, " * 100


async def test_a_held_write_lock_delays_writers_but_not_readers_or_the_loop(tmp_path):
    async with Ledger.on(Sqlite(tmp_path / "ledger.db")) as ledger:
        with closing(sqlite3.connect(ledger.backend.path)) as frozen:
            frozen.execute("BEGIN IMMEDIATE")
            write = asyncio.create_task(ledger.write(agents.start, "key", "scout", 100.0))
            await asyncio.sleep(1.5)

            assert await ledger.read(agents.standing, "key") is None
            assert not write.done()

        assert await write == 100


async def test_a_transaction_that_would_end_a_request_twice_commits_nothing(tmp_path):
    def work(db):
        agents.start(db, "key", "scout", 100.0)
        requests.end(db, "key", ["not open"], "answered", "", 100.0)

    async with Ledger.on(Sqlite(tmp_path / "ledger.db")) as ledger:
        with pytest.raises(RuntimeError, match="are not running or queued"):
            await ledger.write(work)

        assert await ledger.read(agents.standing, "key") is None


async def test_one_failing_write_among_many_at_once_costs_only_itself(tmp_path):
    def work(db, number):
        counters.add(db, "key", {("n", ""): 1})
        return 100 // (number % 10)

    async with Ledger.on(Sqlite(tmp_path / "ledger.db")) as ledger:
        writes = (ledger.write(work, number) for number in range(80))
        results = await asyncio.gather(*writes, return_exceptions=True)

        assert await ledger.read(counters.totals, "key") == {("n", ""): 72}
    assert [isinstance(each, ZeroDivisionError) for each in results] == [
        n % 10 == 0 for n in range(80)
    ]
    assert results[1:5] == [100, 50, 33, 25]
