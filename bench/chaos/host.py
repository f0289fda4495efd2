"""The team's host: its processes, and a supervisor that does as systemd would."""

import asyncio
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

SKEWED = [sys.executable, "-P", str(Path(__file__).with_name("skewed.py"))]
MOST_SKEW_S = 10
STOP_TIMEOUT_S = 30
TRY_AGAIN = 75
"""The exit status that says that a key, the disk or the database is not free yet."""


class Part:
    """One of beekeep's long-running commands, and the process that runs it now."""

    def __init__(self, *arguments):
        self.arguments = arguments
        self.process, self.may_exit = None, False

    @property
    def is_up(self):
        return self.process is not None and self.process.poll() is None

    def kill(self):
        self.may_exit = True
        self.process.kill()

    def terminate(self):
        self.may_exit = True
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)


class Host:
    def __init__(self, world, clocks, chooser, parts):
        self.world, self.clocks, self.parts = world, clocks, parts
        self.awake = asyncio.Lock()
        """Held while the host sleeps, so that nothing is started or thawed."""
        self.restarts = 0
        self.problems = []
        self._chooser, self._held = chooser, set()

    def start(self):
        for part in self.parts:
            part.process = self._spawn(*part.arguments)

    async def supervise(self):
        """Start what has died, and restart what the watchdog names."""
        while True:
            await asyncio.sleep(0.5)
            async with self.awake:
                self.clocks.note_the_day()
                for order in self.world.folder.glob("restart-*"):
                    order.unlink()
                    self.restarts += 1
                    for part in self.bridges(order.name.removeprefix("restart-")):
                        part.kill()
                for part in self.parts:
                    if not part.is_up and part not in self._held:
                        self._start_again(part)

    def bridges(self, name=None):
        bridges = (part for part in self.parts if part.arguments[0] == "run")
        return [part for part in bridges if name in (None, part.arguments[1])]

    def descendants(self, *, recursive):
        found = []
        for part in (part for part in self.parts if part.is_up):
            with suppress(psutil.Error):
                found += psutil.Process(part.process.pid).children(recursive)
        return found

    async def command(self, *arguments):
        """Run one of beekeep's commands as an operator would, and return its exit status."""
        async with self.awake:
            process = self._spawn(*arguments)
        return await asyncio.to_thread(process.wait)

    @asynccontextmanager
    async def stopped(self, parts, how):
        """Keep these parts down for the block. `how` is `Part.terminate` or `Part.kill`."""
        self._held = set(parts)
        async with self.awake:
            for part in parts:
                self._note_exit(part)
                how(part)
        await asyncio.gather(*(asyncio.to_thread(_wait_or_kill, part) for part in parts))
        yield
        self._held = set()

    async def shut_down(self):
        """Stop in good order, and end each process that outlives that."""
        for part in self.parts:
            part.terminate()
        for part in self.parts:
            await asyncio.to_thread(part.process.wait, 120)
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.cwd() == str(self.world.folder / "work"):
                    self.problems.append(f"an orphan: {' '.join(process.cmdline())}")
                    process.kill()

    def kill_all(self):
        for part in self.parts:
            part.kill()

    def _start_again(self, part):
        self._note_exit(part)
        skew = self._chooser.uniform(-MOST_SKEW_S, MOST_SKEW_S)
        part.process, part.may_exit = self._spawn(*part.arguments, skew=skew), False

    def _note_exit(self, part):
        if not part.may_exit and (status := part.process.poll()) not in (None, TRY_AGAIN):
            self.problems.append(f"`{' '.join(part.arguments)}` exited with {status}")

    def _spawn(self, *arguments, skew=0):
        clocks = {"CLOCKS": str(self.clocks.path), "SKEW_S": str(skew)}
        return self.world.spawn(*arguments, command=SKEWED, **clocks)


def _wait_or_kill(part):
    with suppress(subprocess.TimeoutExpired):
        part.process.wait(STOP_TIMEOUT_S)
    part.process.kill()
    part.process.wait()
