"""plot.png: how often the answer is in the context, against K and against the size of the memory."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from model.experiment.design import Design
from model.experiment.summary import SweepFigure

_STYLES = {"dense": ("#0072b2", "s--"), "keywords": ("#e69f00", "^:"), "hybrid": ("#009e73", "o-")}


def draw(design: Design, sweep: Sequence[SweepFigure], path: Path) -> None:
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


def _panel(axes: Axes, design: Design, points: Sequence[tuple[int, SweepFigure]]) -> None:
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
