"""Runs beekeep on the clocks that the run gives its host, and a further SKEW_S seconds out.

The file CLOCKS holds two numbers, which clocks.py changes while this process runs.
"""

import mmap
import os
import time
from pathlib import Path

from beekeep.cli.main import main

true_time, true_monotonic, skew = time.time, time.monotonic, float(os.environ["SKEW_S"])
with Path(os.environ["CLOCKS"]).open("rb") as file:
    shared = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("d")
AHEAD, ASLEEP = 0, 1


def monotonic():
    while True:
        asleep, now = shared[ASLEEP], true_monotonic()
        if asleep == shared[ASLEEP]:  # or else the host slept between the two readings
            return now - asleep


time.time = lambda: true_time() + shared[AHEAD] + skew
time.monotonic = monotonic
main()
