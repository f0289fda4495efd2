"""Pruning."""

import asyncio
import time

import pytest

from beekeep.ledger import counters, retention
from tests.support.tools import eventually
from tests.support.world import notice_reason, texts

TABLES = ("sightings", "requests", "steps", "turns", "outbox", "sessions")


def rows(world):
    return {name: world.sql(f"SELECT count(*) FROM {name}")[0][0] for name in TABLES}


@pytest.mark.postgres_too
async def test_old_rows_go_while_open_work_and_the_totals_stay_and_nothing_is_answered_again(
    world, monkeypatch
):
    monkeypatch.setattr("beekeep.bridge.intake.cursors.CLOCK_TOLERANCE_S", 0)
    world.limits(reconcile_every="0.2s", drain_timeout="0.1s")
    puppet = world.puppet(when={"slow": [["wait_for", "go"], ["say", "Slow."]]})
    await world.start()
    old, still_open = await world.ask("old"), await world.ask("slow")
    await eventually(lambda: world.is_done(old))
    ledger, me = world.bridges.runtime("scout").ledger, world.pubkey()

    async def pruned():
        await ledger.write(retention.prune, me, time.time())
        return rows(world) == {**dict.fromkeys(TABLES, 1), "outbox": 0, "sessions": 0}

    await eventually(pruned)
    assert (await ledger.read(counters.totals, me))["requests", "answered"] == 1
    await eventually(lambda: len(puppet.prompts) == 2)
    await world.stop()
    world.sql("DELETE FROM channels")  # as if it had left the channel, and came back
    puppet.release()
    await world.start()
    await world.ending(still_open)
    await asyncio.sleep(0.5)

    assert texts(p for p in await world.posts() if not notice_reason(p)) == ["Hello.", "Slow."]
    assert len(puppet.prompts) == 3


async def test_what_the_next_read_may_return_is_never_pruned(world):
    world.puppet()
    await world.start()
    question = await world.ask()
    await eventually(lambda: world.is_done(question))

    await world.bridges.runtime("scout").ledger.write(
        retention.prune, world.pubkey(), time.time() + 10**6
    )

    assert rows(world)["requests"] == 1


async def test_a_forgotten_request_that_a_reply_names_is_not_answered_again(anywhere, monkeypatch):
    world = anywhere
    monkeypatch.setattr("beekeep.bridge.intake.cursors.CLOCK_TOLERANCE_S", 0)
    world.limits(reconcile_every="0.2s")
    puppet = world.puppet()
    await world.start()
    old = await world.ask("old")
    await eventually(lambda: world.is_done(old))

    async def pruned():
        await world.bridges.runtime("scout").ledger.write(
            retention.prune, world.pubkey(), time.time()
        )
        return rows(world)["sightings"] == 0

    await eventually(pruned)
    await world.answer("new", reply_to=old)

    assert [prompt.rpartition("<requests>")[2].count("<message") for prompt in puppet.prompts] == [
        1,
        1,
    ]
