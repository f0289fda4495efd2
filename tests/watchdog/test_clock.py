"""The wall clock jumps, and the machine sleeps."""

import pytest

from beekeep.common import clock
from beekeep.common.units import HOUR
from beekeep.ledger.database import Ledger
from beekeep.ledger.status import team_status
from tests.support.tools import eventually

SHORT = {"nudge_after": "90s", "restart_after": "270s", "escalate_after": "450s"}


@pytest.mark.parametrize("hours", [2, -2])
async def test_a_mention_is_nudged_after_the_clock_was_wrong_for_one_round(world, watch, hours):
    world.table["watchdog"] = {**SHORT}
    await watch.with_a_dead_bridge()
    async with watch.left_to_run() as running:
        running.clock_is_ahead_by = hours * HOUR
        await running.next_round()
        running.clock_is_ahead_by = 0
        question = await world.ask()

        await running.passes(2.5)

    assert await watch.nudges() == [question.id]


async def test_a_cursor_and_a_timer_that_were_stored_in_the_future_hold_nothing_up(world, watch):
    await watch.with_a_dead_bridge()
    first = await world.ask("first")
    await watch.after(120)
    second = await world.ask("second")

    finding = await watch.after(-119)
    await watch.after(6)
    await watch.after(4)

    assert set(finding.open) == {first.id, second.id}
    assert await watch.steps() == (2, 1, 0)


async def test_an_agent_that_was_first_seen_by_a_fast_clock_is_watched(world, watch):
    world.puppet()
    await watch.set_up()
    await watch.after(120)
    await watch.after(-120)

    question = await world.ask()

    assert (await watch.after(1)).open == [question.id]


@pytest.mark.parametrize("fault", ["forward", "back", "sleep"])
async def test_each_step_keeps_its_time_through_a_jump(world, watch, fault):
    world.table["watchdog"] = {**SHORT}
    await watch.with_a_dead_bridge()
    await world.ask()
    story = []
    async with watch.left_to_run() as running:
        await running.passes(1.75)
        if fault == "sleep":
            await running.next_round(after=3 * HOUR)
        else:
            running.clock_is_ahead_by = 3 * HOUR if fault == "forward" else -3 * HOUR
        for minutes in (0.5, 2.75, 3):
            await running.passes(minutes)
            story.append(await watch.steps())

    assert story == [(1, 0, 0), (1, 1, 0), (1, 1, 1)]


async def test_after_a_sleep_the_bridge_has_time_for_what_was_asked_meanwhile(world, watch):
    world.table["watchdog"] = {**SHORT}
    await watch.with_a_dead_bridge()
    async with watch.left_to_run() as running:
        question = await world.ask(at=clock.now() + 60)
        await running.next_round(after=3 * HOUR)

        assert (await running.next_round()).open == [question.id]
        assert await watch.nudges() == []
        await running.passes(1.5)
    assert await watch.nudges() == [question.id]


async def test_hours_in_which_the_machine_was_off_bring_no_step_when_it_starts(world, watch):
    await watch.with_a_dead_bridge()
    await world.ask()
    await watch.after(6)
    clock.advance(3 * HOUR)

    async with watch.left_to_run() as running:
        await running.passes(1)

    assert await watch.steps() == (1, 0, 0)


@pytest.mark.postgres_too
async def test_a_bridge_that_died_while_the_clock_was_fast_is_not_taken_for_busy(world, watch):
    puppet = world.puppet([["say", "Yes."]], [["wait_for", "go"]])
    await watch.set_up()
    await world.start()
    await world.answer()
    question = await world.ask("second")
    await eventually(lambda: len(puppet.prompts) == 2)
    await world.stop(drain=False)
    later = watch.now + 2 * HOUR
    world.sql("UPDATE agents SET stopped_at = NULL")
    world.sql("UPDATE outbox SET settled_at = ? WHERE state = 'delivered'", later)
    world.sql("UPDATE turns SET alive_at = ?, ended_at = NULL WHERE id = 2", later)
    world.sql("UPDATE turns SET ended_at = ? WHERE id = 1", later)

    await watch.after(6)

    assert await watch.nudges() == [question.id]


async def test_status_does_not_take_a_check_dated_in_the_future_for_a_sign_of_life(world):
    world.puppet()
    await world.start()
    await eventually(lambda: world.sql("SELECT 1 FROM agents WHERE problem IS NULL"))
    roster, set_back = world.roster(), clock.now() - 2 * HOUR

    async with Ledger.open(roster) as ledger:
        (status,) = await ledger.read(team_status, roster, lambda *_: None, set_back)

    assert status.problem == "it has stopped reading its channels"
