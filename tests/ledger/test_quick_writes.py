"""Which commits wait for the disk."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from beekeep.ledger import counters
from beekeep.ledger.database import Ledger
from beekeep.ledger.sqlite import Sqlite
from beekeep.ledger.wakeups import Topic, announce

NORMAL, FULL = 1, 2


@pytest.fixture
async def ledger(tmp_path):
    async with Ledger.on(Sqlite(tmp_path / "ledger.db")) as opened:
        yield opened


def count(db, topic):
    """Return how SQLite will sync this transaction."""
    counters.add(db, "scout", {("turns", ""): 1})
    announce(db, topic)
    return db.exec_driver_sql("PRAGMA synchronous").scalar()


async def counted(ledger):
    return (await ledger.read(counters.totals, "scout")).get(("turns", ""), 0)


async def test_only_what_the_relay_can_tell_again_goes_unsynced(ledger):
    with ledger.watch(Topic.REQUESTS) as changed:
        modes = [await ledger.write_quickly(count, Topic.REQUESTS)]
        await asyncio.wait_for(changed.wait(), 10)
    modes.append(await ledger.write(count, Topic.REQUESTS))
    modes.append(await ledger.write_quickly(count, Topic.POSTS))

    assert (modes, await counted(ledger)) == ([NORMAL, FULL, FULL], 3)


async def test_a_quick_write_waits_for_another_processs_lock_without_stopping_the_loop(ledger):
    with closing(sqlite3.connect(ledger.backend.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(ledger.write_quickly(count, Topic.REQUESTS))
        await asyncio.sleep(0.1)
        assert not writing.done()

    assert (await writing, await counted(ledger)) == (FULL, 1)


async def test_a_write_that_fails_leaves_nothing_on_the_connection_that_is_used_next(ledger):
    def fail(db):
        count(db, Topic.REQUESTS)
        raise KeyError

    for write in (ledger.write, ledger.write_quickly):
        with pytest.raises(KeyError):
            await write(fail)

    assert await counted(ledger) == 0
