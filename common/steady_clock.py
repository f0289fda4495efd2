"""The wall clock for deadlines: a jump is believed only once it has lasted a while.

Until then the present is in doubt, and lies between `earliest` and `latest`. A deadline is set
from the latest and judged by the earliest, so a clock that is briefly wrong ends nothing early.
A machine that has slept looks like a jump forward.
"""

from . import clock

SETTLE_S = 120
"""How long a jump has to last."""

_DRIFT_S = 5  # a smaller step is believed at once


class _Offset:
    """How far the wall clock is from the monotonic one."""

    def __init__(self) -> None:
        self._believed = self._seen = clock.now() - clock.monotonic()
        self._seen_since = clock.monotonic()

    def doubt(self, now: float) -> float:
        """Return the seconds by which `now` has jumped, if that is not yet believed."""
        ticks = clock.monotonic()
        offset = now - ticks
        if abs(offset - self._seen) > _DRIFT_S:
            self._seen_since = ticks
        self._seen = offset
        if abs(offset - self._believed) <= _DRIFT_S or ticks - self._seen_since >= SETTLE_S:
            self._believed = offset
        return offset - self._believed

    def dispute(self) -> None:
        self._seen_since = clock.monotonic()


_offset = _Offset()


def earliest() -> float:
    """Return a time that has surely come."""
    now = clock.now()
    return now - max(0, _offset.doubt(now))


def latest() -> float:
    """Return a time that has surely not been passed."""
    now = clock.now()
    return now - min(0, _offset.doubt(now))


def slow_by() -> float:
    """Return what to add to a deadline that was counted from `clock.now`."""
    return -min(0, _offset.doubt(clock.now()))


def dispute() -> None:
    """Something suggests that the clock is wrong, so a jump has to last `SETTLE_S` from now."""
    _offset.dispute()


def reset() -> None:
    """Believe the clock as it stands."""
    global _offset
    _offset = _Offset()
