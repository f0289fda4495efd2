"""The parts of a team as real processes, and what is done to them."""

import asyncio
import math
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
from anyio import move_on_after

from tests.support.jira_double import Refusal
from tests.support.tools import PATIENCE_S, eventually

SKEWED = [sys.executable, "-P", str(Path(__file__).with_name("skewed.py"))]
MOST_SKEW_S = 10
WEDGE_IN_ROUND, WEDGED_AT_MOST_S = 8, 400


class Part:
    """A process that is started again when it has died, as by systemd."""

    def __init__(self, world, *arguments):
        self.world, self.arguments = world, arguments
        self.process, self.was_killed = None, False
        self.unprovoked = []

    def kill(self):
        self.was_killed = True
        self.process.kill()

    def keep_up(self, skew):
        if self.process and (status := self.process.poll()) is None:
            return
        # 75 says that its key or its disk is not free yet.
        if self.process and not self.was_killed and status != 75:
            self.unprovoked.append(f"`{' '.join(self.arguments)}` exited with {status}")
        self.process = self.world.spawn(*self.arguments, command=SKEWED, SKEW_S=str(skew))
        self.was_killed = False


def _in_rounds(chooser, choices):
    """Yield at random, and each once before any comes again."""
    while True:
        yield from chooser.sample(choices, len(choices))


class Faults:
    def __init__(self, chooser, parts, buzz, jira, disk, database, ask):
        self.chooser, self.parts, self.buzz, self.jira = chooser, parts, buzz, jira
        self.disk, self.database, self._ask = disk, database, ask
        self.counts, self._wedged = Counter(), None
        self._to_kill, self._to_freeze = _in_rounds(chooser, parts), _in_rounds(chooser, parts)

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
        running, rounds = {}, 0
        async with asyncio.TaskGroup() as tasks:
            while not is_over() or not self.counts:
                if (rounds := rounds + 1) == WEDGE_IN_ROUND and not self.database:
                    self.counts["wedge"] += 1
                    tasks.create_task(self.wedge())
                for kind in self.chooser.sample(kinds, len(kinds)):
                    if kind not in running or running[kind].done():
                        self.counts[kind.__name__] += 1
                        running[kind] = tasks.create_task(kind())
                    await asyncio.sleep(self.chooser.uniform(1, 3))

    def skew(self):
        return self.chooser.uniform(-MOST_SKEW_S, MOST_SKEW_S)

    async def kill(self):
        next(part for part in self._to_kill if part is not self._wedged).kill()

    async def wedge(self):
        """Freeze a bridge that has no standby, and leave it to the watchdog."""
        bridges = [p for p in self.parts if p.arguments[0] == "run" and p.process.poll() is None]
        part = self._wedged = self.chooser.choice(bridges)
        process, until = part.process, time.monotonic() + WEDGED_AT_MOST_S
        process.send_signal(signal.SIGSTOP)
        await self._ask(part.arguments[1])  # one that owes nothing is rightly left alone
        while process.poll() is None and time.monotonic() < until:
            process.send_signal(signal.SIGSTOP)  # again and again, since a short freeze may end
            await asyncio.sleep(0.5)
        if process.poll() is None:
            part.unprovoked.append(f"the watchdog left {part.arguments[1]} frozen")
            part.kill()
        self._wedged = None

    async def freeze(self):
        await self._freeze(next(self._to_freeze).process)

    async def kill_an_agent(self):
        with suppress(psutil.Error):
            if agent := await self._an_agent():
                agent.kill()

    async def freeze_an_agent(self):
        with suppress(psutil.Error):
            if agent := await self._an_agent():
                await self._freeze(agent)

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

    async def _an_agent(self):
        """Wait a while for one to run. None may, behind a wedged bridge."""

        def running():
            alive = (part.process.pid for part in self.parts if part.process.poll() is None)
            return [child for pid in alive for child in psutil.Process(pid).children()]

        with move_on_after(PATIENCE_S):
            return self.chooser.choice(await eventually(running, patience=math.inf))
        return None

    async def _freeze(self, process):
        process.send_signal(signal.SIGSTOP)
        await self._a_while(10)
        process.send_signal(signal.SIGCONT)

    async def _a_while(self, at_most):
        await asyncio.sleep(self.chooser.uniform(at_most / 4, at_most))
