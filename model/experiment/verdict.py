"""The protocol suite's rule: when `openai-chat` is a candidate. It changes no default."""

from collections.abc import Callable, Sequence
from math import fsum

from model.experiment.dataset import Record
from model.experiment.graded import Graded, Pair

LEAST_GAIN = 0.01
LEAST_SECONDS = 0.1


class Total(Record):
    """One measure, summed over the pairs where both are right."""

    baseline: float
    challenger: float
    improved: bool


class Verdict(Record):
    """A total is None where it can't be known: usage is missing, no prices were given, or no pair is right."""

    pairs: int
    equivalent: int
    same_grade: int
    usage_complete: int
    both_right: int
    totals: dict[str, Total | None]
    candidate: bool


def judge(pairs: Sequence[Pair], prices: tuple[float, float] | None) -> Verdict:
    """Each pair is the baseline's attempt and the challenger's."""
    right = [(old, new) for old, new in pairs if old.right and new.right]
    totals = {
        "tokens": _total(right, lambda graded: graded.tokens),
        "cost": _total(right, lambda graded: _cost(graded, prices)),
        "seconds": _total(right, lambda graded: graded.attempt.reading.seconds, LEAST_SECONDS),
    }
    equivalent = sum(old.attempt.reading.request == new.attempt.reading.request is not None for old, new in pairs)
    same_grade = sum(old.right == new.right for old, new in pairs)
    usage_complete = sum(None not in (old.tokens, new.tokens) for old, new in pairs)
    sound = equivalent == same_grade == usage_complete == len(pairs)
    return Verdict(
        pairs=len(pairs),
        equivalent=equivalent,
        same_grade=same_grade,
        usage_complete=usage_complete,
        both_right=len(right),
        totals=totals,
        candidate=sound and any(total and total.improved for total in totals.values()),
    )


def _total(pairs: Sequence[Pair], measure: Callable[[Graded], float | None], least: float = 0) -> Total | None:
    values = [value for pair in pairs for graded in pair if (value := measure(graded)) is not None]
    if not pairs or len(values) < 2 * len(pairs):
        return None
    baseline, challenger = round(fsum(values[::2]), 9), round(fsum(values[1::2]), 9)
    gain = round(baseline - challenger, 9)
    return Total(
        baseline=baseline, challenger=challenger, improved=gain > 0 and gain >= max(least, baseline * LEAST_GAIN)
    )


def _cost(graded: Graded, prices: tuple[float, float] | None) -> float | None:
    taken, given = graded.attempt.reading.input_tokens, graded.attempt.reading.output_tokens
    if prices is None or taken is None or given is None:
        return None
    return (taken * prices[0] + given * prices[1]) / 1e6
