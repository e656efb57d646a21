"""result.json: every figure of a run, computed from its manifest and rows alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

from model.experiment import stats
from model.experiment.dataset import Record
from model.experiment.design import Point
from model.experiment.graded import MISSES, Graded, Pair, by_arm
from model.experiment.manifest import Manifest
from model.experiment.rows import Attempt, Row, Swept
from model.experiment.stats import Estimate
from model.experiment.verdict import Verdict, judge


class ArmFigures(Record):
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


class Comparison(Record):
    """The last arm minus the arm `against`. Tokens and seconds count only on pairs where both are right."""

    against: str
    accuracy: Estimate | None
    present: Estimate | None
    both_right: int
    context_tokens: Estimate | None
    reader_tokens: Estimate | None
    seconds: Estimate | None


class SweepFigure(Point):
    present: Estimate | None


class Figures(Record):
    arms: list[ArmFigures]
    comparisons: list[Comparison]
    sweep: list[SweepFigure]
    verdict: Verdict | None


class Summary(Record):
    """A partial run has no `figures`. `failures` counts the attempts that never reached the reader, by cause."""

    checksums: dict[str, str]
    planned: int
    finished: int
    failures: dict[str, int]
    served_models: list[str]
    figures: Figures | None


def summarize(manifest: Manifest, rows: Sequence[Row], checksums: dict[str, str]) -> Summary:
    arms = by_arm(manifest, rows)
    readings = [row.reading for row in rows if isinstance(row, Attempt)]
    swept = [row for row in rows if isinstance(row, Swept)]
    planned, finished = manifest.trials + len(manifest.design.sweep), sum(map(len, arms.values())) + len(swept)
    return Summary(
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
                method=row.method, k=row.k, entries=row.entries, present=stats.share(enumerate(map(int, row.present)))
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
        present=stats.share((each.number, each.attempt.present) for each in graded if each.question.answers),
        context_tokens=round(fmean(each.attempt.context_tokens for each in graded), 2),
        misses={miss: misses[miss] for miss in MISSES},
        input_tokens=_sum([each.attempt.reading.input_tokens for each in graded]),
        output_tokens=_sum([each.attempt.reading.output_tokens for each in graded]),
        attempts_without_usage=sum(each.tokens is None for each in graded),
    )


def _accuracy(graded: Sequence[Graded]) -> Estimate | None:
    return stats.share((each.number, each.right) for each in graded if each.right is not None)


def _sum(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(count or 0 for count in counts)


def _compare(against: str, pairs: Sequence[Pair]) -> Comparison:
    answerable = [(other, last) for other, last in pairs if other.question.answers]
    right = [(other, last) for other, last in pairs if other.right and last.right]
    return Comparison(
        against=against,
        accuracy=stats.share_difference(_differences(pairs, lambda each: each.right)),
        present=stats.share_difference(_differences(answerable, lambda each: each.attempt.present)),
        both_right=len(right),
        context_tokens=stats.mean_difference(_differences(right, lambda each: each.attempt.context_tokens)),
        reader_tokens=stats.mean_difference(_differences(right, lambda each: each.tokens)),
        seconds=stats.mean_difference(_differences(right, lambda each: each.attempt.reading.seconds)),
    )


def _differences(pairs: Sequence[Pair], measure: Callable[[Graded], float | None]) -> stats.Samples:
    """None at all if one value is missing: the pairs that remain would be no fair sample."""
    differences = []
    for other, last in pairs:
        before, after = measure(other), measure(last)
        if before is None or after is None:
            return []
        differences.append((last.number, after - before))
    return differences
