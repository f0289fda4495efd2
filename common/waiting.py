"""Waiting within one process: for a signal from another task, and between tries.

To wait for something in the ledger, use `Ledger.watch`, which needs no signal from the writer.
"""

import asyncio
import random

import anyio

from . import clock


class Bell:
    """Wakes one waiting loop. A ring that comes while it is busy is kept for its next wait."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def wait(self, at_most: float | None = None) -> None:
        if self._rung.is_set():
            await anyio.lowlevel.checkpoint()
        elif at_most is None:
            await self._rung.wait()
        else:
            with clock.Timer(at_most, self.ring):
                await self._rung.wait()
        self._rung.clear()


class Gong:
    """Wakes every waiter. Take `next` before looking, so that no change falls in between."""

    def __init__(self) -> None:
        self.next = anyio.Event()

    def strike(self) -> None:
        self.next.set()
        self.next = anyio.Event()


def backoff(failures: int, *, first: float = 0.5, longest: float = 30) -> float:
    """Return a doubling delay, with jitter so that a team does not retry in step."""
    return min(longest, first * 2.0 ** min(failures - 1, 30)) * random.uniform(0.75, 1)
