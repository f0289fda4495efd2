"""A wall clock that is wrong for a while loses no mention."""

import time
from itertools import chain, repeat
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beekeep.bridge.intake import channel_reader, cursors
from beekeep.common import clock
from beekeep.common.units import DAY
from beekeep.relay.history import CLOCK_TOLERANCE_S
from tests.support.tools import eventually

HOURS = 7200


@pytest.fixture
def set_error(monkeypatch, buzz):
    """Set how wrong the bridge's wall clock is. The relay's stays right."""
    buzz.now = time.time
    return lambda seconds: monkeypatch.setattr(clock, "now", lambda: time.time() + seconds)


async def one_round(world):
    before = world.sql("SELECT checked_at FROM agents")
    await world.reload()
    await eventually(lambda: world.sql("SELECT checked_at FROM agents") != before)


@pytest.mark.parametrize("error", [HOURS, -HOURS])
async def test_a_mention_during_a_restart_is_answered_after_the_clock_was_wrong(
    world, set_error, error
):
    puppet = world.puppet()
    await world.start()
    await world.answer("before")
    set_error(error)
    await one_round(world)
    set_error(0)
    await world.stop()
    assert world.sql("SELECT read_from FROM channels")[0][0] <= time.time()

    question = await world.ask("after")
    await world.start()

    assert (await world.ending(question)).content == "Hello."
    assert len(puppet.prompts) == 2


@pytest.mark.parametrize("first_start_too", [False, True])
async def test_dates_that_a_fast_clock_stored_do_not_hide_a_mention(world, first_start_too):
    world.puppet()
    await world.start()
    await world.stop()
    world.sql("UPDATE channels SET read_from = read_from + ?", HOURS)
    world.sql("UPDATE agents SET first_start = first_start + ?", HOURS * first_start_too)

    question = await world.ask()
    await world.start()

    assert (await world.ending(question)).content == "Hello."
    assert (await world.answer()).content == "Hello."


@given(st.lists(st.tuples(st.integers(0, 600), st.integers(-(10**8), 10**8), st.booleans())))
def test_no_error_of_the_wall_clock_moves_a_cursor_past_the_true_present(rounds):
    true_time, newest = 2 * 10**9, None
    cursor = true_time - CLOCK_TOLERANCE_S
    for elapsed, error, has_news in rounds:
        true_time += elapsed
        newest = true_time if has_news else newest
        cursor = cursors.advanced(cursor, true_time + error, elapsed, newest, floor=0)
        assert cursor <= true_time - CLOCK_TOLERANCE_S


async def test_a_cursor_neither_gains_nor_loses_a_fraction_of_a_second(world, monkeypatch):
    readings = chain([100.9], repeat(101.1))
    # With a fast wall clock, only the monotonic one holds the cursor back.
    fast = SimpleNamespace(now=lambda: time.time() + HOURS, monotonic=lambda: next(readings))
    monkeypatch.setattr(channel_reader, "clock", fast)
    world.puppet()
    moved = "SELECT read_from - first_start FROM channels JOIN agents ON agent = pubkey"

    await world.start()
    assert world.sql(moved) == [(0,)]

    readings = repeat(102.0)
    await one_round(world)
    await one_round(world)  # the first may have been under way
    assert world.sql(moved) == [(1,)]


async def test_a_quiet_channels_cursor_does_not_stay_behind_for_the_time_the_bridge_was_off(world):
    world.puppet()
    await world.start()
    await world.stop()
    world.sql("UPDATE channels SET read_from = read_from - ?", 60 * DAY)

    await world.start()

    assert world.sql("SELECT read_from FROM channels")[0][0] > time.time() - 2 * DAY


async def test_a_briefly_slow_clock_makes_no_request_of_what_came_before_the_first_start(
    world, buzz, set_error
):
    buzz.tolerance = 2 * HOURS
    puppet = world.puppet()
    await world.prepare()
    await world.ask("old", at=time.time() - HOURS)
    await world.start()

    set_error(-HOURS)
    await one_round(world)
    set_error(0)
    await world.answer("new")

    assert len(puppet.prompts) == 1
