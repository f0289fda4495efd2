"""The right time, which the relay, Jira and the people keep, and the time on the team's host.

While it is open, `time.time` in this process gives the right time. skewed.py gives the host's time
to beekeep's processes.
"""

import mmap
import time
from contextlib import contextmanager
from unittest import mock

DAY_S = 86_400
_AHEAD, _ASLEEP = 0, 1


class Clocks:
    def __init__(self, path, shared):
        self.path, self._shared = path, shared
        self._skipped, self._error = 0.0, 0.0
        self._true_time = time.time
        self.days = set()
        """Each day that the host's clock has shown."""
        self.note_the_day()

    def now(self):
        return self._true_time() + self._skipped

    def set_host_wrong_by(self, seconds):
        self._error = seconds
        self._tell_the_host()

    def skip(self, seconds):
        """Let that much time pass at once, for everybody."""
        self._skipped += seconds
        self._tell_the_host()

    def hold_back_monotonic(self, seconds):
        """A host's monotonic clock stands still while it sleeps."""
        self._shared[_ASLEEP] += seconds

    def note_the_day(self):
        self.days.add((self.now() + self._error) // DAY_S)

    def _tell_the_host(self):
        self._shared[_AHEAD] = self._skipped + self._error
        self.note_the_day()


@contextmanager
def open_clocks(path):
    path.write_bytes(bytes(16))
    with path.open("r+b") as file:
        clocks = Clocks(path, memoryview(mmap.mmap(file.fileno(), 0)).cast("d"))
    with mock.patch("time.time", clocks.now):
        yield clocks
