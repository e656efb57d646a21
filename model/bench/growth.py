"""How the time of each parser and language function grows with repetitive input: at N characters, and at 10 N."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from time import process_time
from typing import NamedTuple

from model.bench.parsers import TARGETS, Shape, Target
from model.bench.reporting import Results
from reverie.errors import ReverieError

CHARACTERS = 2_000
MOST_GROWTH = 20  # linear is 10, and quadratic 100
NOISE_SECONDS = 0.001  # a shorter time counts as this long, since a ratio of such times means nothing
_TRIES = 3


class Growth(NamedTuple):
    ratio: float
    seconds: float  # at 10 N
    shape: Shape


def measure(results: Results, characters: int = CHARACTERS, targets: Sequence[Target] = TARGETS) -> None:
    worst = [max(growth(target, shape, characters) for shape in target.shapes) for target in targets]
    results.table(
        f"Growth of CPU time from {characters:,} to {10 * characters:,} characters",
        ["Function", "Inputs", "Worst ratio", "Its milliseconds at 10 N", "Its repeated unit"],
        (
            [target.name, len(target.shapes), f"{ratio:.1f}", f"{1000 * seconds:.0f}", _code(shape.unit)]
            for target, (ratio, seconds, shape) in zip(targets, worst, strict=True)
        ),
    )
    inputs = sum(len(target.shapes) for target in targets)
    results.at_most(f"Worst growth of {len(targets)} functions on {inputs:,} inputs", max(worst).ratio, MOST_GROWTH)


def growth(target: Target, shape: Shape, characters: int) -> Growth:
    """The long text goes first and bears whatever is loaded at first use. A high ratio is measured again."""
    texts = [target.frame(shape.text(size)) for size in (10 * characters, characters)]
    long = short = float("inf")
    for _ in range(_TRIES):
        long, short = min(long, _seconds(target, texts[0])), min(short, _seconds(target, texts[1]))
        if (ratio := long / max(short, NOISE_SECONDS)) <= 0.75 * MOST_GROWTH:
            break
    return Growth(ratio, long, shape)


def _seconds(target: Target, text: str) -> float:
    gc.disable()  # a collection takes as long as the whole heap is large, whoever sets it off
    try:
        start = process_time()
        with suppress(ReverieError):
            target.run(text)
        return process_time() - start
    finally:
        gc.enable()


def _code(unit: str) -> str:
    return f"`` {unit!r} ``".replace("|", r"\|")
