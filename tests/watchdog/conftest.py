import time
from contextlib import asynccontextmanager

import pytest

from beekeep.watchdog import restarting
from beekeep.watchdog.watch import open_watchdog
from tests.support.world import marks, notice_reason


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

    @asynccontextmanager
    async def running(self, **options):
        async def restart(agent):
            self.restarts.append(self.now)

        async with open_watchdog(
            self.world.roster(), restart, clock=lambda: self.now, **options
        ) as dog:
            yield dog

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
