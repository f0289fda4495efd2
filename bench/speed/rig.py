"""A team of instant agents in one process, each in a channel of its own, and a person who asks."""

import asyncio
import itertools
import json
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from beekeep.relay.events import Draft
from tests.support.buzz import BuzzDouble
from tests.support.repositories import git
from tests.support.tools import free_port
from tests.support.world import World

HERE = Path(__file__).parent
THREAD_LENGTH = 100
"""Requests in one thread, which is the default budget."""


class Rig:
    def __init__(self, world, channels):
        self.world, self.channels = world, channels
        self.process = None
        self._threads, self._waiting, self._serial = {}, {}, itertools.count()
        world.relay.on_stored = self._on_stored

    async def start(self):
        """Start the bridge, and return the seconds until every agent is subscribed."""
        return await self._until_subscribed(lambda: self.world.spawn("run"))

    async def start_unrecorded(self):
        command = [sys.executable, "-P", HERE / "unrecorded.py"]
        return await self._until_subscribed(lambda: self.world.spawn("run", command=command))

    async def start_floor(self):
        world, ((name, channel),) = self.world, self.channels.items()
        places = [world.folder / "keys" / name, world.folder / "floor.db"]
        command = [sys.executable, HERE / "floor.py", world.relay.url, channel, *places]
        return await self._until_subscribed(lambda: subprocess.Popen(command))

    async def stop(self):
        if self.process:
            self.process.terminate()
            await asyncio.to_thread(self.process.wait)

    async def ask(self, name, text="request"):
        """Return the seconds from the relay's taking a mention to its taking the answer."""
        root, length = self._threads.get(name, (None, THREAD_LENGTH))
        place = [("e", root, "", "reply")] if length < THREAD_LENGTH else []
        tags = (("h", self.channels[name]), ("p", self.world.pubkey(name)), *place)
        event = Draft(9, tags, f"@{name} {text} {next(self._serial)}").sign(self.world.me.key)
        self._threads[name] = (root, length + 1) if place else (event.id, 1)
        answered = self._waiting[event.id] = asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        await self.world.relay.plant(json.loads(event.to_json()), self.channels[name])
        return await asyncio.wait_for(answered, 120) - began

    @property
    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    @property
    def own_megabytes(self):
        memory = psutil.Process(self.process.pid).memory_info()
        return (memory.rss - memory.shared) / 1e6

    @property
    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def _on_stored(self, event):
        for tag in event["tags"]:
            if tag[:2] == ["beekeep", "answer"]:
                self._waiting.pop(tag[2]).set_result(time.perf_counter())

    async def _until_subscribed(self, start):
        world, began = self.world, time.perf_counter()
        self.process = start()
        for name, channel in self.channels.items():
            while world.pubkey(name) not in world.relay.listeners(channel):
                assert self.process.poll() is None, world.log
                await asyncio.sleep(0.01)
        return time.perf_counter() - began


@asynccontextmanager
async def rig(agents):
    with tempfile.TemporaryDirectory(prefix="beekeep-bench-") as folder:
        await (buzz := BuzzDouble(free_port())).start()
        world = World(Path(folder), buzz.url, "buzz", buzz)
        world.table["relay_quota"] = 1_000_000
        world.limits(day_turns="1M", thread_turns="1M", sessions=1)
        git(world.folder, "init", "-q", "app")  # with a repository, the review gate is in use
        channels = {}
        for name in (f"bee{number}" for number in range(agents)):
            command = [sys.executable, "-S", str(HERE / "instant.py")]
            world.agent(name, command=command, workdir="app")
            world.channel = channels[name] = await world.me.create_channel(
                name, [world.pubkey(name)]
            )
        await world.prepare()
        await world.command("status")  # so that no figure includes making the ledger
        team = Rig(world, channels)
        try:
            yield team
        finally:
            await team.stop()
            await buzz.stop()
