"""Sets the host's clock wrong by hours, and puts the host to sleep."""

import asyncio
import time
from contextlib import suppress

import psutil

from .choosing import a_while

HOUR_S = 3600
BRIEFLY_S = 3


class TimeFaults:
    def __init__(self, chooser, host, longer_s):
        self._longer_s = longer_s
        self._chooser, self._host, self._clocks = chooser, host, host.clocks

    async def clock_briefly_fast(self):
        await self._be_wrong(+1, BRIEFLY_S)

    async def clock_briefly_slow(self):
        await self._be_wrong(-1, BRIEFLY_S)

    async def clock_fast_for_longer(self):
        await self._be_wrong(+1, self._longer_s)

    async def clock_slow_for_longer(self):
        await self._be_wrong(-1, self._longer_s)

    async def suspend(self):
        """Hours pass outside, in which people go on asking and the relay drops the sockets."""
        host = self._host
        async with host.awake:
            parts = [psutil.Process(part.process.pid) for part in host.parts if part.is_up]
            _each(parts, psutil.Process.suspend)
            _each(children := host.descendants(recursive=True), psutil.Process.suspend)
            began = time.monotonic()
            await a_while(self._chooser, 5)
            self._clocks.skip(self._chooser.uniform(1, 2) * HOUR_S)
            host.world.relay.drop_sockets()
            await a_while(self._chooser, 5)
            self._clocks.hold_back_monotonic(time.monotonic() - began)
            _each([*children, *parts], psutil.Process.resume)

    async def _be_wrong(self, sign, seconds):
        self._clocks.set_host_wrong_by(sign * self._chooser.uniform(2, 30) * HOUR_S)
        await asyncio.sleep(seconds)
        self._clocks.set_host_wrong_by(0)


def _each(processes, act):
    for process in processes:
        with suppress(psutil.Error):
            act(process)
