import asyncio
import time
from contextlib import asynccontextmanager, suppress

import pytest

from beekeep.common import clock
from beekeep.watchdog import restarting
from beekeep.watchdog.watch import open_watchdog
from tests.support.tools import PATIENCE_S
from tests.support.world import marks, notice_reason

INTERVAL_S = 15


class Running:
    """A watchdog in its own loop, whose wall clock can be set apart from the time that passes."""

    def __init__(self):
        self.clock_is_ahead_by = 0
        self.findings = asyncio.Queue()

    def now(self):
        return clock.now() + self.clock_is_ahead_by

    async def next_round(self, after=INTERVAL_S):
        clock.advance(after)
        return await asyncio.wait_for(self.findings.get(), PATIENCE_S)

    async def passes(self, minutes):
        for _ in range(int(minutes * 60 / INTERVAL_S)):
            finding = await self.next_round()
        return finding


class Watch:
    """Runs the real watchdog a round at a time, on a clock that the test moves."""

    def __init__(self, world):
        self.world = world
        self.service = world.service_key()
        self.now = time.time()
        self.restarts = []
        self.ops = None

    async def set_up(self):
        world = self.world
        world.relay.tolerance = 10**7
        await world.prepare()
        await world.me.add(world.channel, self.service.pubkey)
        self.ops = await world.me.create_channel("ops", [self.service.pubkey])

    async def with_a_dead_bridge(self):
        """Leave the ledger as a bridge that was killed while idle leaves it."""
        puppet = self.world.puppet()
        await self.set_up()
        await self.world.start()
        await self.world.stop()
        self.world.sql("UPDATE agents SET stopped_at = NULL")
        self.now = time.time()
        return puppet

    async def restart(self, agent):
        self.restarts.append(self.now)

    def running(self, **options):
        return open_watchdog(self.world.roster(), self.restart, clock=lambda: self.now, **options)

    @asynccontextmanager
    async def left_to_run(self, clock_is_ahead_by=0):
        """Run it as `beekeep watch` does, and yield once it has had its first round."""
        self.world.table.setdefault("watchdog", {})["interval"] = INTERVAL_S
        await self.world.prepare()
        running = Running()
        running.clock_is_ahead_by = clock_is_ahead_by
        async with open_watchdog(self.world.roster(), self.restart, clock=running.now) as dog:
            look = dog.round

            async def look_and_tell(**options):
                running.findings.put_nowait((await look(**options))[0])

            dog.round = look_and_tell
            task = asyncio.create_task(dog.run())
            try:
                await running.next_round(after=0)
                yield running
            finally:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task

    async def steps(self):
        """Return the numbers of nudges, of restarts and of calls so far."""
        calls = (await self.letters()).count("escalation")
        return len(await self.nudges()), len(self.restarts), calls

    async def after(self, minutes, **options):
        """Look once, as a watchdog that has just started and knows only what it has stored."""
        self.now += minutes * 60
        async with self.running(**options) as watchdog:
            return (await watchdog.round())[0]

    async def posts(self, channel=None):
        events = await self.world.events(channel, [9])
        return [event for event in events if event.pubkey == self.service.pubkey]

    async def nudges(self):
        return [marks(post, "nudge")[0][0] for post in await self.posts()]

    async def letters(self):
        return [notice_reason(post) for post in await self.posts(self.ops)]


@pytest.fixture
def watch(world, monkeypatch):
    monkeypatch.setattr(restarting, "_COMEBACK_S", 0.05)
    return Watch(world)
