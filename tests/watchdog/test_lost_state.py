"""The ledger, or the watchdog's own store, is deleted, restored or damaged."""

import sqlite3
from contextlib import closing

import pytest

from beekeep.common import clock
from beekeep.ledger import agents
from beekeep.ledger.database import Ledger
from tests.support.people import Person

pytestmark = pytest.mark.sqlite_only


def delete(world, name):
    for path in (world.folder / "state").glob(f"{name}*"):
        path.unlink()


def damage(world, name, table):
    """Overwrite the first page of one table, so that the file still opens."""
    path = world.folder / "state" / name
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
    with path.open("r+b") as file:
        file.seek(24)  # the counter by which other connections know that the file has changed
        file.write(b"\xff" * 4)
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


async def replace_the_ledger(world, watch):
    """A bridge starts on a new one, and takes up nothing."""
    delete(world, "ledger.db")
    async with Ledger.open(world.roster()) as ledger:
        await ledger.write(agents.start, world.pubkey(), "scout", watch.now)


async def climb(watch):
    for minutes in (6, 6, 11):
        await watch.after(minutes)


@pytest.mark.parametrize("loss", ["deleted", "replaced", "damaged"])
async def test_an_open_request_gets_every_step_after_the_ledger_is_lost(world, watch, loss):
    await watch.with_a_dead_bridge()
    await world.ask()
    await watch.after(1)
    if loss == "deleted":
        delete(world, "ledger.db")
    elif loss == "replaced":
        await replace_the_ledger(world, watch)
    else:
        damage(world, "ledger.db", "agents")

    await climb(watch)

    assert await watch.steps() == (1, 1, 1)


async def test_with_both_files_lost_it_watches_what_the_agent_had_seen(world, watch):
    await watch.with_a_dead_bridge()
    seen = await world.ask("seen")
    await world.ask("for all that anyone can tell, from before the first start")
    await Person(world.me.url, "buzz", world.keys["scout"]).react(seen, "👀")
    watch.now += 120
    await replace_the_ledger(world, watch)

    await climb(watch)

    assert (await watch.nudges(), await watch.letters()) == ([seen.id], ["escalation"])


@pytest.mark.parametrize("loss", ["deleted", "restored", "damaged"])
async def test_no_nudge_or_call_is_repeated_after_its_store_is_lost(world, watch, loss):
    await watch.with_a_dead_bridge()
    await world.ask()
    await watch.after(1)
    store = world.folder / "state/watchdog.db"
    backup = store.read_bytes()
    await climb(watch)
    if loss == "deleted":
        store.unlink()
    elif loss == "restored":
        store.write_bytes(backup)
    else:
        damage(world, "watchdog.db", "memory")

    await climb(watch)
    await watch.after(1)

    assert (len(await watch.nudges()), await watch.letters()) == (1, ["escalation"])


async def test_a_recovery_is_not_reported_again_after_a_restore(world, watch):
    await watch.with_a_dead_bridge()
    question = await world.ask()
    await climb(watch)
    store = world.folder / "state/watchdog.db"
    backup = store.read_bytes()
    await world.start()
    await world.ending(question)
    await watch.after(1)
    (recovery,) = [post for post in await watch.posts(watch.ops) if not post.values("p")]
    store.write_bytes(backup)
    clock.advance(5)  # or the same words would be the same event

    await watch.after(1)

    assert [post for post in await watch.posts(watch.ops) if not post.values("p")] == [recovery]


@pytest.mark.parametrize("loss", ["deleted", "damaged"])
async def test_a_store_that_is_lost_while_it_runs_is_written_anew(world, watch, loss):
    await watch.with_a_dead_bridge()
    await world.ask()
    async with watch.running() as watchdog:
        for minutes in (6, 6):
            watch.now += minutes * 60
            await watchdog.round()
        delete(world, "watchdog.db") if loss == "deleted" else damage(
            world, "watchdog.db", "memory"
        )
        watch.now += 60
        await watchdog.round()

    await watch.after(8)

    assert await watch.steps() == (1, 1, 1)
