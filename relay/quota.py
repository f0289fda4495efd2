"""Shares a key's quota so that answers always find room. Pure: time arrives as an argument.

Posts are never held back by our own count, only by the relay's word. Reads are held to a part of
the quota. Decoration, such as 👀 and typing, is sent only while posts leave room for it.
"""

from collections import deque

_MINUTE_S = 60
_BURST_S = 10
_READ_WINDOW_S = 5
_CALM_S = 30  # how long decoration stays off after a rate limit ends
_LEAST_BURST = 5  # enough for one request: presence, 👀, typing, the answer, and removing the 👀


class Quota:
    def __init__(self, events_per_minute: int) -> None:
        self._per_minute = events_per_minute
        # Buzz allows 60 events a minute, and 50 frames of any kind in 5 s.
        self._read_share = max(1, events_per_minute // 2)
        self._events = _Window(_MINUTE_S)
        self._burst = _Window(_BURST_S)
        self._decorations = _Window(_MINUTE_S)
        self._repeats = _Window(_MINUTE_S)
        self._reads = _Window(_READ_WINDOW_S)
        self._no_posts_until = self._no_reads_until = -float("inf")
        self.posts_due = 0
        """How many requests are waiting for their answers. Each needs room for a post."""

    def limited(self, seconds: float, now: float) -> None:
        """Note that the relay told us to wait before the next event."""
        self._no_posts_until = max(self._no_posts_until, now + seconds)

    def reads_limited(self, seconds: float, now: float) -> None:
        self._no_reads_until = max(self._no_reads_until, now + seconds)

    def wait_to_post(self, now: float) -> float:
        return max(0.0, self._no_posts_until - now)

    def count_event(self, now: float) -> None:
        self._events.add(now)
        self._burst.add(now)

    def take_read(self, now: float) -> float:
        """Count a read and return 0, or return how long to wait before asking again."""
        wait = max(self._reads.wait_until_below(self._read_share, now), self._no_reads_until - now)
        if wait <= 0:
            self._reads.add(now)
        return max(0.0, wait)

    def wait_for_spare_read(self, now: float) -> float:
        """Return how long a read that can wait should do so, to leave a third for the others."""
        return self._reads.wait_until_below(max(1, self._read_share * 2 // 3), now)

    def has_spare_event(self, now: float) -> bool:
        """Say whether the posts, made and due, leave room for an event that is not needed."""
        # The shorter window notices a crowd within seconds, before it has used up the minute.
        burst = max(_LEAST_BURST, self._per_minute * _BURST_S // _MINUTE_S)
        return (
            now >= self._no_posts_until + _CALM_S
            and self._burst.count(now) + self.posts_due < burst
            and self._events.count(now) + self.posts_due < self._per_minute * 2 // 3
        )

    def take_decoration(self, now: float, *, repeating: bool = False) -> bool:
        """Count a decoration, or say to shed it. Repeating ones leave half the share to 👀."""
        share = self._per_minute // 3
        if not self.has_spare_event(now) or self._decorations.count(now) >= share:
            return False
        if repeating and self._repeats.count(now) >= share // 2:
            return False
        self.count_event(now)
        self._decorations.add(now)
        if repeating:
            self._repeats.add(now)
        return True


class _Window:
    """Counts what happened in the last so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque()

    def add(self, now: float) -> None:
        self.count(now)
        self._times.append(now)

    def count(self, now: float) -> int:
        while self._times and self._times[0] <= now - self._seconds:
            self._times.popleft()
        return len(self._times)

    def wait_until_below(self, limit: int, now: float) -> float:
        return self._times[-limit] + self._seconds - now if self.count(now) >= limit else 0.0
