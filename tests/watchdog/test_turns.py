"""Which turns hold the watchdog back, and what a restart that does not help holds up."""

import asyncio

import pytest

from beekeep.chat.addressing import Verdict
from beekeep.chat.threads import Thread
from beekeep.common import clock
from beekeep.common.spend import Spend
from beekeep.common.units import HOUR
from beekeep.ledger import requests, turns
from beekeep.ledger.database import Ledger
from beekeep.ledger.sightings import Sighting
from tests.support.tools import eventually


async def queued(world, ledger, now):
    event = await world.ask(f"question {len(world.relay.events)}")
    seen = Sighting(event, Thread(world.channel, event.id).key, Verdict.MENTIONED, True)
    await ledger.write(requests.add, world.pubkey(), seen, now)
    return seen


async def running(world, ledger, now):
    seen = await queued(world, ledger, now)
    turn = await ledger.write(turns.begin, world.pubkey(), seen.thread, seen.event.id, False, now)
    await ledger.write(requests.start, world.pubkey(), [seen.event.id], turn, now)
    return seen, turn


async def test_a_turn_that_waited_for_an_approver_beyond_turn_timeout_is_left_to_work(world, watch):
    world.limits(turn_timeout="10m", permission_timeout="2h")
    world.puppet([["ask", "Run", "execute", {"command": "make"}], ["wait_for", "go"]])
    await watch.set_up()
    await world.start()
    question = await world.ask()
    asking = await world.notice("approval")
    clock.advance(HOUR)
    await world.me.react(asking)
    await eventually(lambda: world.sql("SELECT 1 FROM turns WHERE alive_at > ?", watch.now + HOUR))
    watch.now = world.sql("SELECT alive_at FROM turns")[0][0]

    finding = await watch.after(0)

    assert finding.steps.excused == {question.id: "its turn is making progress"}


@pytest.mark.postgres_too
@pytest.mark.parametrize(("hours_worked", "nudges"), [(0, 1), (1, 0), (3, 1)])
async def test_a_turn_that_never_got_going_or_overran_excuses_nothing_by_checking_in(
    world, watch, hours_worked, nudges
):
    await watch.with_a_dead_bridge()
    async with Ledger.open(world.roster()) as ledger:
        _, turn = await running(world, ledger, watch.now)
        watch.now += 4 * HOUR
        await ledger.write(turns.checkpoint, turn, Spend(1, time=hours_worked * HOUR), watch.now)

    await watch.after(0)

    assert len(await watch.nudges()) == nudges


@pytest.mark.postgres_too
async def test_turns_of_a_review_or_a_task_do_not_excuse_a_dead_bridge(world, watch):
    await watch.with_a_dead_bridge()
    async with Ledger.open(world.roster()) as ledger:
        await queued(world, ledger, watch.now)
        for minutes in (6, 6, 11):
            watch.now += minutes * 60
            task = (world.pubkey(), Thread("task", "task").key, "task", False, watch.now)
            ended, _ = [await ledger.write(turns.begin, *task) for _ in range(2)]
            await ledger.write(
                turns.end, ended, "answered", Spend(1), idle=False, said="", now=watch.now
            )
            await watch.after(0)

    assert await watch.steps() == (1, 1, 1)


async def test_a_turn_in_which_the_agent_carries_on_unprompted_counts_as_the_bridges(world, watch):
    await watch.with_a_dead_bridge()
    async with Ledger.open(world.roster()) as ledger:
        first, _ = await running(world, ledger, watch.now)
        waiting = await queued(world, ledger, watch.now)
        watch.now += HOUR
        same_chain = (world.pubkey(), first.thread, first.event.id)
        await ledger.write(turns.begin, *same_chain, False, watch.now)

    finding = await watch.after(0)

    assert finding.steps.excused == {waiting.event.id: "its queue is moving"}


@pytest.mark.parametrize("restart_hangs", [False, True])
async def test_the_call_comes_on_time_while_restarts_do_not_help(world, watch, restart_hangs):
    world.table["watchdog"] = {"nudge_after": "3s", "restart_after": "7s", "escalate_after": "14s"}
    await watch.with_a_dead_bridge()
    await world.ask(at=watch.now)
    may_end = asyncio.Event()

    async def restart(agent):
        watch.restarts.append(watch.now)
        if restart_hangs:
            await may_end.wait()
        return "it failed"

    watch.restart = restart
    async with watch.running() as watchdog:
        for seconds in (3, 4, 14):
            watch.now += seconds
            await watchdog.round()
        may_end.set()

    assert await watch.steps() == (1, 1, 1)


async def test_a_request_that_is_put_aside_for_an_approver_is_not_nudged(world, watch):
    world.puppet([["ask", "Run", "execute", {"command": "make"}]])
    await watch.set_up()
    await world.start()
    question = await world.ask()
    await world.notice("approval")
    await eventually(lambda: clock.advance(300) or world.notices("reminder"))
    await eventually(lambda: world.sql("SELECT 1 FROM requests WHERE state = 'queued'"))
    watch.now = clock.now()

    finding = await watch.after(0)

    assert finding.steps.excused == {question.id: "it waits for a person"}
    assert await watch.steps() == (0, 0, 0)
