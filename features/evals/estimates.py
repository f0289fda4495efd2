"""Means with 95% intervals. The unit is the task: runs of one task are not independent."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

_Z = 1.959964
_RESAMPLES = 2000
_SIGN_FLIPS = 20_000


@dataclass(frozen=True)
class Estimate:
    """A mean, its 95% interval, and the number of tasks behind it."""

    mean: float
    low: float
    high: float
    tasks: int


def of_rate(values: Sequence[float]) -> Estimate:
    """Wilson's interval, which stays wide when a few tasks all go one way."""
    count, mean = len(values), fmean(values)
    pull = _Z**2 / count
    centre = (mean + pull / 2) / (1 + pull)
    half = _Z * math.sqrt(mean * (1 - mean) / count + pull / (4 * count)) / (1 + pull)
    return Estimate(mean, max(0.0, centre - half), min(1.0, centre + half), count)


def of_amount(values: Sequence[float]) -> Estimate:
    """A percentile bootstrap, seeded so that the same records give the same report."""
    rng, count = random.Random(0), len(values)
    means = sorted(fmean(rng.choices(values, k=count)) for _ in range(_RESAMPLES))
    return Estimate(fmean(values), means[_RESAMPLES // 40], means[-1 - _RESAMPLES // 40], count)


def is_beyond_chance(gains: Sequence[float]) -> bool:
    """A sign-flip test: say whether random signs give so large a sum less than 5% of the time.

    The bootstrap alone is too narrow for a few tasks: it would accept three wins and three ties.
    """
    rng, observed = random.Random(0), abs(math.fsum(gains))
    sums = (math.fsum(g if rng.random() < 0.5 else -g for g in gains) for _ in range(_SIGN_FLIPS))
    return sum(abs(each) >= observed for each in sums) < _SIGN_FLIPS / 20
