"""From what date to read a channel, when the wall clock may be wrong. Pure."""

from ...relay.history import CLOCK_TOLERANCE_S


def checked(cursor: int, earliest: int, now: float) -> int:
    """A cursor in the future was stored by a wrong clock, so what it skipped is read again."""
    return cursor if cursor <= now else min(earliest, int(now) - CLOCK_TOLERANCE_S)


def advanced(cursor: int, now: float, elapsed: float, newest: int | None, *, floor: float) -> int:
    """Return the cursor after a complete read that began at `now`.

    It moves by the time `elapsed` since the last read, on the monotonic clock, or up to the
    `newest` event read. In a quiet channel it thus falls behind, but no further than `floor`.
    """
    confirmed = max(cursor + elapsed, max(newest or 0, floor) - CLOCK_TOLERANCE_S)
    return max(cursor, int(min(confirmed, now - CLOCK_TOLERANCE_S)))


def history_start(first_start: int, date: int, now: float) -> int:
    """Return the start of an agent's history, for judging a message of that date.

    A first start in the future was stored by a wrong clock, and does not rule out a new message.
    """
    is_new = abs(now - date) <= CLOCK_TOLERANCE_S
    return min(first_start, date) if first_start > now and is_new else first_start
