"""Estimates with 95% intervals. A question is one sample, however many seeds asked it."""

import random
from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from statistics import fmean

from model.experiment.dataset import Record

Z = 1.96
RESAMPLES = 2000
Samples = Iterable[tuple[int, float]]
"""Pairs of a question's number and a value."""


class Estimate(Record):
    """`low` and `high` are None where one question gives no spread to go by."""

    mean: float
    low: float | None
    high: float | None
    questions: int


def share(samples: Samples) -> Estimate | None:
    """A share of right answers, with Wilson's interval."""
    values = _by_question(samples)
    if not values:
        return None
    n, mean = len(values), fmean(values)
    centre = (mean * n + Z**2 / 2) / (n + Z**2)
    reach = Z * sqrt(mean * (1 - mean) * n + Z**2 / 4) / (n + Z**2)
    return _estimate(values, max(0, centre - reach), min(1, centre + reach))


def share_difference(samples: Samples) -> Estimate | None:
    """Paired differences of shares, with Agresti and Min's interval.

    Its two imaginary questions (half a win, half a loss and a tie) keep eight ties from looking like certainty.
    """
    values = _by_question(samples)
    if not values:
        return None
    n = len(values) + 2
    centre = fmean(values) * len(values) / n
    squares = (fmean(value**2 for value in values) * len(values) + 1) / n
    reach = Z * sqrt((squares - centre**2) / n)
    return _estimate(values, max(-1, centre - reach), min(1, centre + reach))


def mean_difference(samples: Samples) -> Estimate | None:
    """Paired differences of amounts, with a seeded percentile bootstrap."""
    values = _by_question(samples)
    if len(values) < 2:
        return _estimate(values, None, None) if values else None
    draw = random.Random(0).random  # the one method whose sequence Python promises to keep
    means = sorted(fmean([values[int(draw() * len(values))] for _ in values]) for _ in range(RESAMPLES))
    return _estimate(values, means[RESAMPLES // 40], means[-1 - RESAMPLES // 40])


def _by_question(samples: Samples) -> list[float]:
    grouped = defaultdict(list)
    for question, value in samples:
        grouped[question].append(value)
    return [fmean(grouped[question]) for question in sorted(grouped)]


def _estimate(values: list[float], low: float | None, high: float | None) -> Estimate:
    return Estimate(
        mean=round(fmean(values), 6),
        low=None if low is None else round(low, 6),
        high=None if high is None else round(high, 6),
        questions=len(values),
    )
