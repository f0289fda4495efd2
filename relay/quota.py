"""Shares a key's quota so that answers always find room. Pure: time arrives as an argument.

Durable posts are never held back by our own count, only by the relay's word. Reads and decoration
are held to a part of the quota, and stop while the relay is limiting us.
"""

from collections import deque

_DECORATION_WINDOW_S = 60
_READ_WINDOW_S = 5
_CALM_S = 30  # how long decoration stays off after a rate limit ends


class Quota:
    def __init__(self, events_per_minute: int) -> None:
        self._decoration_share = events_per_minute // 3
        # Buzz allows 60 events a minute, and 50 frames of any kind in 5 s.
        self._read_share = max(1, events_per_minute // 2)
        self._decorations: deque[float] = deque()
        self._reads: deque[float] = deque()
        self._limited_until = -float("inf")

    def limited(self, seconds: float, now: float) -> None:
        """Note that the relay told us to wait."""
        self._limited_until = max(self._limited_until, now + seconds)

    def wait_to_post(self, now: float) -> float:
        return max(0.0, self._limited_until - now)

    def take_read(self, now: float) -> float:
        """Count a read and return 0, or return how long to wait before asking again."""
        _forget(self._reads, before=now - _READ_WINDOW_S)
        if len(self._reads) >= self._read_share:
            return self._reads[0] + _READ_WINDOW_S - now
        if wait := self.wait_to_post(now):
            return wait
        self._reads.append(now)
        return 0.0

    def take_decoration(self, now: float, *, repeating: bool = False) -> bool:
        """Count a decoration, or say to shed it. Repeating ones leave half the share to 👀."""
        _forget(self._decorations, before=now - _DECORATION_WINDOW_S)
        share = self._decoration_share // 2 if repeating else self._decoration_share
        if now < self._limited_until + _CALM_S or len(self._decorations) >= share:
            return False
        self._decorations.append(now)
        return True


def _forget(times: deque[float], *, before: float) -> None:
    while times and times[0] <= before:
        times.popleft()
