"""Notices when the wall clock has moved by more or less than the time that we have watched."""

from ..common import clock

TICK_S = 1
"""How often to call `since_last_look`, so that a long silence can only mean a frozen process."""

_FROZEN_S = 20
_SMALLEST_S = 5


class ClockJumps:
    """A machine's sleep counts as a jump forward, whether or not the monotonic clock ran on."""

    def __init__(self, now: float) -> None:
        self._last = (now, clock.monotonic())

    def since_last_look(self, now: float) -> float:
        """Return by how many seconds the wall clock has jumped, or 0."""
        before, self._last = self._last, (now, clock.monotonic())
        watched = self._last[1] - before[1]
        jump = now - before[0] - (watched if watched < _FROZEN_S else 0)
        return jump if abs(jump) >= _SMALLEST_S else 0
