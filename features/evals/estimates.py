"""Means with 95% intervals. The unit is the task: runs of one task are not independent. Pure."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

_Z = 1.959964
_RESAMPLES = 2000
_TOSSES = 20_000


@dataclass(frozen=True)
class Estimate:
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
    draw, count = random.Random(0), len(values)
    means = sorted(fmean(draw.choices(values, k=count)) for _ in range(_RESAMPLES))
    return Estimate(fmean(values), means[_RESAMPLES // 40], means[-1 - _RESAMPLES // 40], count)


def is_beyond_chance(gains: Sequence[float]) -> bool:
    """Say whether gains with random signs would be as far from zero less than one time in twenty.

    A bootstrap of a few tasks is too narrow: three wins and three ties are enough for it.
    """
    draw, seen = random.Random(0), abs(math.fsum(gains))
    sums = (math.fsum(g if draw.random() < 0.5 else -g for g in gains) for _ in range(_TOSSES))
    return sum(abs(each) >= seen for each in sums) < _TOSSES / 20
