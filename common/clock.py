"""The one source of time. A test moves it forward with `advance`, instead of sleeping.

Timeouts on sockets and processes use anyio's own timers: a jump must not fail a healthy call.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import anyio

_ahead = 0.0
_timers: set["anyio.CancelScope | Timer"] = set()


def now() -> float:
    """Return the seconds since the epoch."""
    return time.time() + _ahead


def monotonic() -> float:
    return time.monotonic() + _ahead


@contextmanager
def move_on_after(seconds: float | None) -> Iterator[anyio.CancelScope]:
    """Leave the block once that long has passed by this clock. None is no limit."""
    with anyio.move_on_after(math.inf if seconds is None else seconds) as timer:
        _timers.add(timer)
        try:
            yield timer
        finally:
            _timers.discard(timer)


class Timer:
    """Calls a function after that long by this clock, unless the block has ended by then.

    It costs a tenth of what a task that sleeps does.
    """

    def __init__(self, seconds: float, function: Callable[[], object]) -> None:
        self._function = function
        self._loop = asyncio.get_running_loop()
        self._call = self._loop.call_later(seconds, self._fire)

    def __enter__(self) -> None:
        _timers.add(self)

    def __exit__(self, *error: object) -> None:
        _timers.discard(self)
        self._call.cancel()

    @property
    def deadline(self) -> float:
        return self._call.when()

    @deadline.setter
    def deadline(self, at: float) -> None:
        self._call.cancel()
        self._call = self._loop.call_at(at, self._fire)

    def _fire(self) -> None:
        _timers.discard(self)
        self._function()


async def sleep(seconds: float) -> None:
    with move_on_after(seconds):
        await anyio.sleep_forever()


def advance(seconds: float) -> None:
    """Jump forward, and end each wait that is then over."""
    global _ahead
    _ahead += seconds
    for timer in list(_timers):
        timer.deadline -= seconds


def reset() -> None:
    """Go back to the system's time."""
    global _ahead
    _ahead = 0.0
