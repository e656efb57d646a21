"""result.json: every figure of a run, computed from its manifest and rows alone.

Rows hold no grade, which is worked out each time. Intervals are 95%, and a question is one sample however many seeds
asked it.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from statistics import fmean

from model.experiment.dataset import FileModel, QuizQuestion, is_right
from model.experiment.runs import Attempt, Manifest, Row, SweepPoint, Swept

Z = 1.96
RESAMPLES = 2000
Samples = Iterable[tuple[int, float]]
"""Pairs of a question's number and a value."""

MISSES = NOT_RETRIEVED, CUT, MISREAD, INVENTED = "not retrieved", "cut by the window", "misread", "invented"

LEAST_GAIN = 0.01
LEAST_SECONDS = 0.1


class Estimate(FileModel):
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


@dataclass(frozen=True, slots=True)
class Graded:
    """`right` is None without a reader."""

    attempt: Attempt
    question: QuizQuestion
    right: bool | None

    @property
    def number(self) -> int:
        return self.attempt.question

    @property
    def tokens(self) -> int | None:
        """All that the reader took and gave, if it said so."""
        taken, given = self.attempt.reading.input_tokens, self.attempt.reading.output_tokens
        return None if taken is None or given is None else taken + given

    @property
    def miss(self) -> str | None:
        if self.right:
            return None
        if self.question.answers and not self.attempt.present:
            return CUT if self.attempt.retrieved else NOT_RETRIEVED
        if self.right is None:
            return None
        return MISREAD if self.question.answers or not self.attempt.reading.answer else INVENTED


Pair = tuple[Graded, Graded]


def by_arm(manifest: Manifest, rows: Sequence[Row]) -> dict[str, list[Graded]]:
    """Each arm's attempts that reached the reader, by question and seed. In a whole run, the lists pair up."""
    settled = {row.key: row for row in rows if isinstance(row, Attempt) and not row.reading.failure}
    arms: dict[str, list[Graded]] = {arm.name: [] for arm in manifest.design.arms}
    for attempt in sorted(settled.values(), key=lambda attempt: (attempt.question, attempt.seed)):
        question, reply = manifest.questions[attempt.question], attempt.reading.answer
        right = None if reply is None else is_right(reply, question.answers, question.outdated)
        arms[attempt.arm].append(Graded(attempt, question, right))
    return arms


class PairedTotal(FileModel):
    """One measure, summed over the pairs where both are right."""

    baseline: float
    challenger: float
    improved: bool


class Verdict(FileModel):
    """A total is None where it can't be known: usage is missing, no prices were given, or no pair is right."""

    pairs: int
    equivalent: int
    same_grade: int
    usage_complete: int
    both_right: int
    totals: dict[str, PairedTotal | None]
    candidate: bool


def judge(pairs: Sequence[Pair], prices: tuple[float, float] | None) -> Verdict:
    """Whether `openai-chat` is a candidate. Each pair is the baseline's attempt and the challenger's."""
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


def _total(pairs: Sequence[Pair], measure: Callable[[Graded], float | None], least: float = 0) -> PairedTotal | None:
    values = [value for pair in pairs for graded in pair if (value := measure(graded)) is not None]
    if not pairs or len(values) < 2 * len(pairs):
        return None
    baseline, challenger = round(fsum(values[::2]), 9), round(fsum(values[1::2]), 9)
    gain = round(baseline - challenger, 9)
    return PairedTotal(
        baseline=baseline, challenger=challenger, improved=gain > 0 and gain >= max(least, baseline * LEAST_GAIN)
    )


def _cost(graded: Graded, prices: tuple[float, float] | None) -> float | None:
    taken, given = graded.attempt.reading.input_tokens, graded.attempt.reading.output_tokens
    if prices is None or taken is None or given is None:
        return None
    return (taken * prices[0] + given * prices[1]) / 1e6


class ArmFigures(FileModel):
    """`present` counts answerable questions only. A usage total is None unless every attempt reported it."""

    name: str
    accuracy: Estimate | None
    accuracy_by_kind: dict[str, Estimate | None]
    present: Estimate | None
    context_tokens: float
    misses: dict[str, int]
    input_tokens: int | None
    output_tokens: int | None
    attempts_without_usage: int


class Comparison(FileModel):
    """The last arm minus the arm `against`. Tokens and seconds count only on pairs where both are right."""

    against: str
    accuracy: Estimate | None
    present: Estimate | None
    both_right: int
    context_tokens: Estimate | None
    reader_tokens: Estimate | None
    seconds: Estimate | None


class SweepFigure(SweepPoint):
    present: Estimate | None


class Figures(FileModel):
    arms: list[ArmFigures]
    comparisons: list[Comparison]
    sweep: list[SweepFigure]
    verdict: Verdict | None


class RunSummary(FileModel):
    """A partial run has no `figures`. `failures` counts the attempts that never reached the reader, by cause."""

    checksums: dict[str, str]
    planned: int
    finished: int
    failures: dict[str, int]
    served_models: list[str]
    figures: Figures | None


def summarize(manifest: Manifest, rows: Sequence[Row], checksums: dict[str, str]) -> RunSummary:
    arms = by_arm(manifest, rows)
    readings = [row.reading for row in rows if isinstance(row, Attempt)]
    swept = [row for row in rows if isinstance(row, Swept)]
    planned, finished = manifest.trials + len(manifest.design.sweep), sum(map(len, arms.values())) + len(swept)
    return RunSummary(
        checksums=checksums,
        planned=planned,
        finished=finished,
        failures=Counter(reading.failure for reading in readings if reading.failure),
        served_models=sorted({reading.model for reading in readings if reading.model}),
        figures=_figures(manifest, arms, swept) if finished == planned else None,
    )


def _figures(manifest: Manifest, arms: dict[str, list[Graded]], swept: Sequence[Swept]) -> Figures:
    *others, last = arms
    pairs = {name: list(zip(arms[name], arms[last], strict=True)) for name in others}
    return Figures(
        arms=[_arm(name, graded) for name, graded in arms.items()],
        comparisons=[_compare(name, pairs[name]) for name in others],
        sweep=[
            SweepFigure(
                method=row.method, k=row.k, entries=row.entries, present=share(enumerate(map(int, row.present)))
            )
            for row in swept
        ],
        verdict=judge(pairs[others[0]], manifest.design.prices) if manifest.design.suite == "protocol" else None,
    )


def _arm(name: str, graded: Sequence[Graded]) -> ArmFigures:
    misses = Counter(each.miss for each in graded)
    kinds = dict.fromkeys(each.question.kind for each in graded)
    return ArmFigures(
        name=name,
        accuracy=_accuracy(graded),
        accuracy_by_kind={kind: _accuracy([each for each in graded if each.question.kind == kind]) for kind in kinds},
        present=share((each.number, each.attempt.present) for each in graded if each.question.answers),
        context_tokens=round(fmean(each.attempt.context_tokens for each in graded), 2),
        misses={miss: misses[miss] for miss in MISSES},
        input_tokens=_sum([each.attempt.reading.input_tokens for each in graded]),
        output_tokens=_sum([each.attempt.reading.output_tokens for each in graded]),
        attempts_without_usage=sum(each.tokens is None for each in graded),
    )


def _accuracy(graded: Sequence[Graded]) -> Estimate | None:
    return share((each.number, each.right) for each in graded if each.right is not None)


def _sum(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(count or 0 for count in counts)


def _compare(against: str, pairs: Sequence[Pair]) -> Comparison:
    answerable = [(other, last) for other, last in pairs if other.question.answers]
    right = [(other, last) for other, last in pairs if other.right and last.right]
    return Comparison(
        against=against,
        accuracy=share_difference(_differences(pairs, lambda each: each.right)),
        present=share_difference(_differences(answerable, lambda each: each.attempt.present)),
        both_right=len(right),
        context_tokens=mean_difference(_differences(right, lambda each: each.attempt.context_tokens)),
        reader_tokens=mean_difference(_differences(right, lambda each: each.tokens)),
        seconds=mean_difference(_differences(right, lambda each: each.attempt.reading.seconds)),
    )


def _differences(pairs: Sequence[Pair], measure: Callable[[Graded], float | None]) -> Samples:
    """None at all if one value is missing: the pairs that remain would be no fair sample."""
    differences = []
    for other, last in pairs:
        before, after = measure(other), measure(last)
        if before is None or after is None:
            return []
        differences.append((last.number, after - before))
    return differences
