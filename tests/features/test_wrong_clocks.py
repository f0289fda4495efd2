"""Schedules, approvals and alarms when the wall clock jumps, or the ledger goes back."""

import asyncio
import time

import pytest

from beekeep.common import clock, steady_clock
from beekeep.common.units import DAY, HOUR
from tests.features.jira.test_drafts import drafted
from tests.support.kuma import beat
from tests.support.restoring import all_sent, backup, restore, wrong_clock
from tests.support.tools import eventually

pytestmark = pytest.mark.sqlite_only


class Schedule:
    """A daily entry that is due in three to four minutes."""

    def __init__(self, world, is_digest):
        self.world, self.service = world, world.service_key()
        self.due = (clock.now() // 60 + 4) * 60
        at = time.gmtime(self.due)
        entry = {"cron": f"{at.tm_min} {at.tm_hour} * * *", "timezone": "UTC", "channel": "general"}
        prompt = {"schedules": {"report": {**entry, "agent": "scout", "text": "Report."}}}
        world.table |= {"digest": entry} if is_digest else prompt

    async def start(self):
        self.world.puppet()
        await self.world.prepare()
        await self.world.me.add(self.world.channel, self.service.pubkey)
        await self.world.serve()
        await eventually(lambda: self.world.sql("SELECT 1 FROM schedules"))

    async def until_checked(self, condition):
        def look():
            clock.advance(5)
            return self.world.sql(f"SELECT 1 FROM schedules WHERE {condition}")

        await eventually(look)

    async def runs(self):
        """Let its time come, and return what the relay then shows."""
        clock.advance(max(5, self.due - clock.now()))
        await self.until_checked(f"checked_at BETWEEN {self.due} AND {self.due + HOUR}")
        await all_sent(self.world)
        return [e for e in await self.world.events() if e.pubkey == self.service.pubkey]


@pytest.fixture(params=["prompt", "digest"])
async def schedule(request, world):
    await (entry := Schedule(world, request.param == "digest")).start()
    return entry


async def test_a_run_that_the_relay_shows_is_not_posted_again_after_a_restore(world, schedule):
    backup(world)
    (run,) = await schedule.runs()

    await restore(world)
    await world.serve()

    assert await schedule.runs() == [run]


async def test_a_run_is_not_posted_again_when_the_clock_goes_back(world, schedule):
    (run,) = await schedule.runs()
    world.relay.now = lambda: clock.now()  # or its refusal of the login would expose the clock

    with wrong_clock(-400):
        await schedule.until_checked(f"checked_at < {schedule.due}")

    assert await schedule.runs() == [run]


async def test_a_clock_that_is_briefly_fast_leaves_a_schedule_to_its_real_time(world, schedule):
    with wrong_clock(2 * HOUR):
        for _ in range(5):
            clock.advance(5)
            await asyncio.sleep(0.1)

    (run,) = await schedule.runs()

    assert run.created_at >= schedule.due


async def test_a_schedule_that_was_checked_in_the_future_still_runs(world, schedule):
    world.sql("UPDATE schedules SET checked_at = checked_at + ?", 400 * DAY)
    await schedule.until_checked(f"checked_at < {schedule.due}")

    assert len(await schedule.runs()) == 1


async def test_a_clock_that_is_briefly_fast_expires_no_approval(world, jira):
    world.limits(reconcile_every=5)
    post = await drafted(world)
    await all_sent(world)

    with wrong_clock(400 * DAY):
        clock.advance(30)
        await eventually(
            lambda: world.sql("SELECT 1 FROM approvals WHERE confirmed_at > ?", time.time() + DAY)
        )
    assert world.sql("SELECT state FROM approvals") == [("open",)]
    await world.me.react(post)

    assert "OPS-1" in (await world.notice("filed")).content


async def test_alarms_after_one_that_came_while_the_clock_was_fast_are_told(world, kuma):
    await kuma.start()
    await kuma.send(*(beat(number) for number in range(3)), beat(0, up=True, second=9))
    await kuma.until("is up")
    world.sql("UPDATE incidents SET grown_at = grown_at + ?", 2 * HOUR)
    world.sql("UPDATE episodes SET up_at = ? WHERE up_at IS NOT NULL", clock.now() + 2 * HOUR)

    await kuma.send(beat(7), beat(0, second=50))
    await kuma.until("went down again")

    (other,) = (post for post in await kuma.until("monitor 7") if "monitor 7" in post.content)
    assert other.values("p") == [world.me.pubkey]


async def test_a_clock_that_is_briefly_slow_hides_no_alarm(world, kuma):
    await kuma.start()
    await kuma.send(beat(1), beat(1, up=True, second=9))
    await kuma.until("is up")

    with wrong_clock(-4000 * DAY):
        assert steady_clock.latest() > clock.now()
        await kuma.send(beat(1, second=50))

    assert len(await kuma.until("went down again")) == 3
