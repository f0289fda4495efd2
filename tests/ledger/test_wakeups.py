"""A commit wakes those who wait for it, in this process and in others."""

import asyncio

import pytest

from beekeep.common import clock
from beekeep.ledger import wakeups
from beekeep.ledger.database import Ledger
from beekeep.ledger.wakeups import Topic, announce
from tests.support.tools import eventually

pytestmark = pytest.mark.postgres_too


@pytest.fixture
async def ledger(world, monkeypatch):
    monkeypatch.setattr(wakeups, "SLOW_POLL_S", 3600)
    world.scout = world.puppet()
    await world.prepare()
    async with Ledger.open(world.roster()) as opened:
        yield opened


async def has_rung(bell):
    waiting = asyncio.create_task(bell.wait())
    for _ in range(5):
        await asyncio.sleep(0)
    return not waiting.cancel()


async def test_only_those_who_wait_for_that_topic_and_agent_are_woken(ledger):
    with (
        ledger.watch(Topic.POSTS, agent="scout") as scout,
        ledger.watch(Topic.POSTS) as anyone,
        ledger.watch(Topic.POSTS, agent="builder") as builder,
        ledger.watch(Topic.JOBS, agent="scout") as jobs,
    ):
        await ledger.write(announce, Topic.POSTS, "scout")

        woken = [await has_rung(bell) for bell in (scout, anyone, builder, jobs)]

    assert woken == [True, True, False, False]


async def test_a_transaction_that_is_rolled_back_wakes_nobody_then_or_later(ledger):
    def fail(db):
        announce(db, Topic.POSTS)
        raise ZeroDivisionError

    with ledger.watch(Topic.POSTS) as changed:
        with pytest.raises(ZeroDivisionError):
            await ledger.write(fail)
        await ledger.write(announce, Topic.JOBS)

        assert not await has_rung(changed)


async def test_a_command_in_another_process_wakes_a_waiting_loop_without_a_poll(world, ledger):
    listening = asyncio.create_task(ledger.listen())
    with ledger.watch(Topic.PAUSES) as changed, ledger.watch(Topic.DRAFTS) as other:

        async def woken_by_a_pause():  # again, if the first came before it listened
            assert (await world.command("pause")).returncode == 0
            return await has_rung(changed)

        await eventually(woken_by_a_pause)
        assert not await has_rung(other)
    listening.cancel()


async def test_the_slow_poll_covers_a_notification_that_was_lost(ledger):
    listening = asyncio.create_task(ledger.listen())
    with ledger.watch(Topic.ORDERS) as changed:
        assert not await has_rung(changed)

        clock.advance(wakeups.SLOW_POLL_S)

        await asyncio.wait_for(changed.wait(), 30)
    listening.cancel()


async def test_pause_stop_and_resume_reach_a_running_bridge_without_a_poll(world, ledger):
    (puppet := world.scout).script([["wait_for", "never"]], [["say", "Back."]])
    world.limits(reconcile_every="1h")
    await world.start()
    first = await world.ask()
    await eventually(lambda: puppet.prompts)

    await world.command("pause")
    await world.command("stop")
    assert "stopped this" in (await world.ending(first)).content
    second = await world.ask()
    await world.notice("paused")
    await world.command("resume")

    assert (await world.ending(second)).content == "Back."
