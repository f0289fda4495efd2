"""The one source of time. A test moves it forward with `advance`, instead of sleeping.

Timeouts on sockets and processes use anyio's own timers: a jump must not fail a healthy call.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import anyio

_ahead = 0.0
_timers: set[anyio.CancelScope] = set()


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
