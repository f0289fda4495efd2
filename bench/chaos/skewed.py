"""Runs beekeep on a clock that is SKEW_S seconds out."""

import os
import time

from beekeep.cli.main import main

true_time, skew = time.time, float(os.environ["SKEW_S"])
time.time = lambda: true_time() + skew
main()
