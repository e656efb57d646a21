"""report.md and plot.png: a run's figures as Markdown that also reads well in a terminal, and as a picture."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from model.experiment.figures import MISSES, Estimate, Figures, PairedTotal, RunSummary, SweepFigure, Verdict, by_arm
from model.experiment.readers import MISSING_STEP
from model.experiment.runs import Design, Manifest, ReaderIdentity, Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MISSING = "n/a"
_LEADS = {1: "ahead", 0: "no clear lead", -1: "behind"}
_STANDINGS = {1: "is ahead of", 0: "is not clearly ahead of", -1: "is behind"}
_TITLES = {"published": "Naive, RAG and Reverie", "haystack": "The haystack", "protocol": "Two protocols"}

_STYLES = {"dense": ("#0072b2", "s--"), "keywords": ("#e69f00", "^:"), "hybrid": ("#009e73", "o-")}


def render(manifest: Manifest, summary: RunSummary) -> str:
    title = f"# {_TITLES[manifest.design.suite]}, {_read_by(manifest.reader)}"
    body = _whole(manifest, summary.figures) if summary.figures else [_partial(summary)]
    return "\n\n".join([title, _setting(manifest), *body, *_accounts(manifest, summary)]) + "\n"


def render_answers(manifest: Manifest, rows: Sequence[Row]) -> str:
    """Each question with each arm's replies. Seeds that agree share a line."""
    arms = by_arm(manifest, rows)
    width = max(map(len, arms))
    lines = []
    for number, question in enumerate(manifest.questions):
        lines += ["", f"{question.question}  [{' / '.join(question.answers) or 'unanswerable'}]"]
        for name, graded in arms.items():
            outcomes = Counter(
                (
                    each.miss or ("right" if each.right else "in context" if question.answers else MISSING),
                    each.attempt.reading.unfinished or each.attempt.reading.answer,
                )
                for each in graded
                if each.number == number
            )
            for (outcome, reply), seeds in outcomes.items():
                said = "" if reply is None else repr(reply)
                lines.append(f"  {name:{width}}  {seeds}× {outcome:17}  {said}".rstrip())
    return "\n".join(lines[1:]) + "\n"


def _read_by(reader: ReaderIdentity) -> str:
    return {
        "claude": f"read by Claude ({reader.model})",
        "endpoint": f"read by {reader.model} at {reader.url} (not Anthropic's API)",
        "local": f"read locally by {reader.model} (not Claude)",
        "none": "with no reader",
    }[reader.kind]


def _setting(manifest: Manifest) -> str:
    design = manifest.design
    parts = [_count(len(manifest.questions), "question"), _count(design.seeds, "seed")]
    if design.entries:
        parts += [f"{design.entries:,} entries", f"K={design.arms[-1].k}", f"at most {design.budget} tokens of context"]
    return (
        f"{', '.join(parts)}. Run on {manifest.created.date()}; {manifest.machine}.\n"
        "Brackets hold 95% intervals over questions."
    )


def _partial(summary: RunSummary) -> str:
    return f"This run is partial: {summary.finished} of {summary.planned} steps are done, so it shows no comparison."


def _whole(manifest: Manifest, figures: Figures) -> Iterator[str]:
    has_reader = manifest.reader.kind != "none"
    yield _headline(manifest, figures)
    if manifest.design.suite == "haystack":
        yield _standing(figures, has_reader)
    if not has_reader:
        yield f"No reader ran, so only retrieval is measured.\n{MISSING_STEP}"
    if any(arm.published is not None for arm in manifest.design.arms):
        yield "Published: the original experiment's accuracy, with its own facts and Claude Sonnet 4.6."
    if has_reader and len(kinds := figures.arms[0].accuracy_by_kind) > 1:
        yield "Accuracy by kind of question:"
        sizes = Counter(question.kind for question in manifest.questions)
        yield _table(
            ["Arm", *(f"{kind.capitalize()} ({sizes[kind]})" for kind in kinds)],
            [[arm.name, *map(_percent, arm.accuracy_by_kind.values())] for arm in figures.arms],
        )
    yield f"Misses, of {_count(manifest.trials // len(figures.arms), 'attempt')} an arm:"
    misses = [
        miss
        for miss in MISSES
        if miss in MISSES[: 3 if has_reader else 2] or any(arm.misses[miss] for arm in figures.arms)
    ]
    yield _table(
        ["Arm", *(miss.capitalize() for miss in misses)],
        [[arm.name, *(str(arm.misses[miss]) for miss in misses)] for arm in figures.arms],
    )
    yield from _comparisons(figures, has_reader)
    if figures.sweep:
        yield "Answer in context, by K and by the size of the memory:"
        yield _sweep(manifest, figures)
    if figures.verdict:
        yield from _verdict(figures.verdict, *(arm.name for arm in figures.arms))
        gains = [measure for measure, total in figures.verdict.totals.items() if total and total.improved]
        if figures.verdict.candidate and gains == ["seconds"] and _sign(figures.comparisons[0].seconds) >= 0:
            yield "That rests on latency alone, and the interval of that difference includes zero: it may be noise."


def _headline(manifest: Manifest, figures: Figures) -> str:
    reader, arms = manifest.reader, figures.arms
    columns = {"Arm": [arm.name for arm in arms]}
    if reader.model:
        columns["Reader"] = [reader.model.rpartition("/")[2] + " (endpoint)" * (reader.kind == "endpoint")] * len(arms)
        columns["Accuracy"] = [_percent(arm.accuracy, interval=True) for arm in arms]
    if any(arm.published is not None for arm in manifest.design.arms):
        columns["Published"] = ["" if arm.published is None else f"{arm.published:.1%}" for arm in manifest.design.arms]
    columns["Answer in context"] = [_percent(arm.present) for arm in arms]
    columns["Context tokens"] = [f"{arm.context_tokens:.1f}" for arm in arms]
    return _table(list(columns), list(zip(*columns.values(), strict=True)))


def _standing(figures: Figures, has_reader: bool) -> str:
    """The haystack's one finding, in words, so that the docs can't claim a lead that the rows don't show."""
    rivals = {each.against: each.accuracy if has_reader else each.present for each in figures.comparisons[1:]}
    standings = ", and ".join(f"{_STANDINGS[_sign(lead)]} {name}" for name, lead in rivals.items())
    return f"In {'accuracy' if has_reader else 'retrieval'}, {figures.arms[-1].name} {standings}."


def _comparisons(figures: Figures, has_reader: bool) -> Iterator[str]:
    last = figures.arms[-1].name
    yield f'"{last}" minus each other arm, paired, in percentage points:'
    columns = {"Against": [each.against for each in figures.comparisons]}
    if has_reader:
        columns["Accuracy"] = [_lead(each.accuracy) for each in figures.comparisons]
    columns["Answer in context"] = [_lead(each.present) for each in figures.comparisons]
    yield _table(list(columns), list(zip(*columns.values(), strict=True)))
    if has_reader:
        yield "The same per question, only on pairs where both are right (a minus is a saving):"
        yield _table(
            ["Against", "Pairs", "Context tokens", "Reader's tokens", "Reader's ms"],
            [
                [
                    each.against,
                    str(each.both_right),
                    _signed(each.context_tokens),
                    _signed(each.reader_tokens),
                    _signed(each.seconds, 1000, 0),
                ]
                for each in figures.comparisons
            ],
        )


def _sweep(manifest: Manifest, figures: Figures) -> str:
    places: dict[tuple[int, int], list[str]] = {}
    for point in figures.sweep:
        places.setdefault((point.entries, point.k), []).append(_percent(point.present))
    names = {arm.method: arm.name for arm in manifest.design.arms}
    methods = dict.fromkeys(point.method for point in figures.sweep)
    return _table(
        ["Entries", "K", *(names[method] for method in methods)],
        [[f"{entries:,}", str(k), *shares] for (entries, k), shares in places.items()],
    )


def _verdict(verdict: Verdict, baseline: str, challenger: str) -> Iterator[str]:
    checks = {
        "The two requests are equivalent": verdict.equivalent,
        "Correctness is unchanged": verdict.same_grade,
        "Usage is complete": verdict.usage_complete,
    }
    yield _table(["Check", "Pairs"], [[check, f"{passed} of {verdict.pairs}"] for check, passed in checks.items()])
    yield _table(
        [f"Total over {_count(verdict.both_right, 'right pair')}", baseline, challenger, "Change", "Enough"],
        [[measure, *_change(total)] for measure, total in verdict.totals.items()],
    )
    yield f"Verdict: `{challenger}` is {'a' if verdict.candidate else 'not a'} candidate. No default is changed."


def _change(total: PairedTotal | None) -> list[str]:
    if total is None:
        return [MISSING] * 4
    change = f"{total.challenger / total.baseline - 1:+.1%}" if total.baseline else MISSING
    return [f"{total.baseline:g}", f"{total.challenger:g}", change, "yes" if total.improved else "no"]


def _accounts(manifest: Manifest, summary: RunSummary) -> Iterator[str]:
    if manifest.reader.kind == "none":
        return
    lines = [f"Infrastructure failures, counted apart from misses: {sum(summary.failures.values())}."]
    if summary.figures:
        lines.append(f"Attempts without full usage: {sum(arm.attempts_without_usage for arm in summary.figures.arms)}.")
    if others := [name for name in summary.served_models if name != manifest.reader.model]:
        lines.append(f"The provider named its model {', '.join(others)}.")
    yield " ".join(lines)
    if summary.failures:
        yield "\n".join(f"- {count}× {cause}" for cause, count in summary.failures.items())


def _percent(estimate: Estimate | None, *, interval: bool = False) -> str:
    if estimate is None:
        return MISSING
    if not interval or estimate.low is None or estimate.high is None:
        return f"{estimate.mean:.1%}"
    return f"{estimate.mean:.1%} [{estimate.low * 100:.0f}, {estimate.high * 100:.0f}]"


def _signed(estimate: Estimate | None, scale: int = 1, digits: int = 1) -> str:
    if estimate is None:
        return MISSING
    mean, *bounds = (
        f"{value * scale:+z.{digits}f}" for value in (estimate.mean, estimate.low, estimate.high) if value is not None
    )
    return f"{mean} [{', '.join(bounds)}]" if bounds else mean


def _lead(estimate: Estimate | None) -> str:
    return f"{_signed(estimate, 100)} {_LEADS[_sign(estimate)]}" if estimate else MISSING


def _sign(estimate: Estimate | None) -> int:
    """The side of zero on which the whole interval lies, or 0."""
    if estimate is None or estimate.low is None or estimate.high is None:
        return 0
    return (estimate.low > 0) - (estimate.high < 0)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def draw(design: Design, sweep: Sequence[SweepFigure], path: Path) -> None:
    """How often the answer is in the context, against K and against the size of the memory."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9.5, 4), layout="constrained")
    by_k, by_size = figure.subplots(1, 2, sharey=True)
    k = design.arms[-1].k
    _panel(by_k, design, [(point.k, point) for point in sweep if point.entries == design.entries])
    _panel(by_size, design, [(point.entries, point) for point in sweep if point.k == k])
    by_k.set(xlabel=f"K, tokens per cell ({design.entries:,} entries)", ylabel="Answer in context (%)", ylim=(0, 100))
    by_size.set(xlabel=f"Entries in the memory (K={k})")
    figure.legend(*by_k.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.suptitle(f"Retrieval accuracy within {design.budget} tokens of context, with 95% intervals")
    figure.savefig(path, dpi=100, metadata={"Software": None})


def _panel(axes: "Axes", design: Design, points: Sequence[tuple[int, SweepFigure]]) -> None:
    for arm in design.arms:
        line = [(x, point.present) for x, point in points if point.method == arm.method and point.present]
        if line:
            colour, style = _STYLES[arm.method]
            xs = [x for x, _ in line]
            lows, highs = [100 * (each.low or 0) for _, each in line], [100 * (each.high or 0) for _, each in line]
            axes.fill_between(xs, lows, highs, color=colour, alpha=0.12, linewidth=0)
            axes.plot(xs, [100 * each.mean for _, each in line], style, color=colour, label=arm.name)
    ticks = sorted({x for x, _ in points})
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.minorticks_off()
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
