"""The parts of a team as real processes, and what is done to them."""

import asyncio
import signal
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.jira_double import Refusal

SKEWED = [sys.executable, "-P", str(Path(__file__).with_name("skewed.py"))]
MOST_SKEW_S = 10


class Part:
    """A process that is started again when it has died, as by systemd."""

    def __init__(self, world, *arguments):
        self.world, self.arguments = world, arguments
        self.process, self.was_killed = None, False
        self.unprovoked = []

    def keep_up(self, skew):
        if self.process and (status := self.process.poll()) is None:
            return
        # 75 says that its key or its disk is not free yet.
        if self.process and not self.was_killed and status != 75:
            self.unprovoked.append(f"`{' '.join(self.arguments)}` exited with {status}")
        self.process = self.world.spawn(*self.arguments, command=SKEWED, SKEW_S=str(skew))
        self.was_killed = False


class Faults:
    def __init__(self, chooser, parts, buzz, jira, disk, database):
        self.chooser, self.parts, self.buzz, self.jira = chooser, parts, buzz, jira
        self.disk, self.database = disk, database
        self.counts = Counter()

    async def run(self, is_over):
        """Start one every two seconds, on average. Each kind comes once in each round."""
        kinds = [self.kill, self.kill, self.freeze, self.kill_an_agent, self.freeze_an_agent]
        kinds += [
            self.restart_the_relay,
            self.lose_oks,
            self.kill_subscriptions,
            self.limit_the_rate,
        ]
        kinds += [self.fail_queries, self.lose_jiras_reply, self.fill_the_disk]
        kinds += [self.crash_the_database] if self.database else []
        running = {}
        async with asyncio.TaskGroup() as tasks:
            while not is_over() or not self.counts:
                for kind in self.chooser.sample(kinds, len(kinds)):
                    if kind not in running or running[kind].done():
                        self.counts[kind.__name__] += 1
                        running[kind] = tasks.create_task(kind())
                    await asyncio.sleep(self.chooser.uniform(1, 3))

    def skew(self):
        return self.chooser.uniform(-MOST_SKEW_S, MOST_SKEW_S)

    async def kill(self):
        part = self.chooser.choice(self.parts)
        part.was_killed = True
        part.process.kill()

    async def freeze(self):
        await self._freeze(self.chooser.choice(self.parts).process)

    async def kill_an_agent(self):
        with suppress(psutil.Error, IndexError):
            self.chooser.choice(self._agents()).kill()

    async def freeze_an_agent(self):
        with suppress(psutil.Error, IndexError):
            await self._freeze(self.chooser.choice(self._agents()))

    async def restart_the_relay(self):
        await self.buzz.stop()
        await self._a_while(2)
        await self.buzz.start()

    async def lose_oks(self):
        self.buzz.faults.lose_ok += 1
        self.buzz.faults.cut_before_ok += 2

    async def kill_subscriptions(self):
        for client in self.chooser.sample(list(self.buzz.clients), min(2, len(self.buzz.clients))):
            client.subscriptions.clear()

    async def limit_the_rate(self):
        self.buzz.faults.events_per_window = 3
        self.buzz.faults.limit_by_notice = self.chooser.random() < 0.3
        await self._a_while(4)
        self.buzz.faults.events_per_window = None

    async def fail_queries(self):
        self.buzz.faults.failing_queries = True
        await self._a_while(3)
        self.buzz.faults.failing_queries = False

    async def lose_jiras_reply(self):
        self.jira.faults += self.chooser.sample(
            ["lose_reply", "drop", Refusal(502), Refusal(429)], 2
        )

    async def fill_the_disk(self):
        with suppress(OSError), (self.disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(1 << 20))
        await self._a_while(4)
        (self.disk / "filler").unlink()

    async def crash_the_database(self):
        await asyncio.to_thread(self.database.crash)
        await asyncio.to_thread(self.database.start)

    def _agents(self):
        return [c for part in self.parts for c in psutil.Process(part.process.pid).children()]

    async def _freeze(self, process):
        process.send_signal(signal.SIGSTOP)
        await self._a_while(10)
        process.send_signal(signal.SIGCONT)

    async def _a_while(self, at_most):
        await asyncio.sleep(self.chooser.uniform(at_most / 4, at_most))
