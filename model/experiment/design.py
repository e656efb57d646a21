"""What a run compares: its arms, seeds and budget, by suite."""

from collections.abc import Sequence
from typing import Literal

from cairn_api.llm.settings import PROTOCOLS
from model.experiment.dataset import Record

Suite = Literal["published", "haystack", "protocol"]
Method = Literal["naive", "all", "dense", "keywords", "hybrid"]

DEFAULT_K = 16
TEMPLATES_TOP_K = 5
HYBRID_TOP_K = 3
HAYSTACK_BUDGET = 96
HAYSTACK_ENTRIES = 4000
SWEEP_KS = (4, 8, 12, 16, 32)
# Accuracy in the publication, with Claude Sonnet 4.6 as the reader; templates go by K and top_k.
_PUBLISHED_NAIVE, _PUBLISHED_RAG = 0.0, 1.0
_PUBLISHED_TEMPLATES = {(4, 5): 0.125, (8, 5): 0.625, (12, 5): 0.75, (16, 15): 0.875}


class Arm(Record):
    """One way to choose a context. `protocol` is set where arms differ in nothing else."""

    name: str
    method: Method
    k: int = DEFAULT_K
    top_k: int | None = None
    protocol: str | None = None
    published: float | None = None


class Point(Record):
    """One point of the plot: a method at one K and one size of memory."""

    method: Method
    k: int
    entries: int


class Design(Record):
    """The last arm is compared with each of the others. `budget` is in Reverie's tokens, whoever reads."""

    suite: Suite
    seeds: int
    arms: list[Arm]
    budget: int | None = None
    entries: int | None = None
    sweep: list[Point] = []  # noqa: RUF012 (pydantic copies it)
    prices: tuple[float, float] | None = None


def published(seeds: int, ks: Sequence[int], top_k: int | None, *, own_facts: bool) -> Design:
    """The six published rows and the hybrid. A published figure stands only beside the setting that it had."""
    settings = [(k, TEMPLATES_TOP_K) for k in ks] or list(_PUBLISHED_TEMPLATES)
    arms = [
        Arm(name="none (naive)", method="naive", published=_PUBLISHED_NAIVE),
        Arm(name="all facts (RAG)", method="all", published=_PUBLISHED_RAG),
    ]
    for k, usual in dict(settings).items():
        top = top_k or usual
        figure = _PUBLISHED_TEMPLATES.get((k, top))
        arms.append(Arm(name=f"templates, K={k}, top {top}", method="keywords", k=k, top_k=top, published=figure))
    top = top_k or HYBRID_TOP_K
    arms.append(Arm(name=f"hybrid recall, top {top}", method="hybrid", top_k=top))
    if own_facts:
        arms = [arm.model_copy(update={"published": None}) for arm in arms]
    return Design(suite="published", seeds=seeds, arms=arms)


def haystack(seeds: int, k: int, top_k: int | None, *, budget: int, entries: int, facts: int) -> Design:
    arms = [
        Arm(name="naive", method="naive"),
        Arm(name="dense RAG", method="dense", k=k, top_k=top_k),
        Arm(name="Reverie keywords", method="keywords", k=k, top_k=top_k),
        Arm(name="hybrid recall", method="hybrid", k=k, top_k=top_k),
    ]
    smaller = [(k, size) for size in (entries // 16, entries // 8, entries // 4, entries // 2) if size >= facts]
    places = smaller + [(other, entries) for other in sorted({k, *SWEEP_KS})]
    sweep = [Point(method=arm.method, k=at, entries=size) for at, size in places for arm in arms[1:]]
    return Design(suite="haystack", seeds=seeds, arms=arms, budget=budget, entries=entries, sweep=sweep)


def protocol(seeds: int, k: int, top_k: int | None, prices: tuple[float, float] | None) -> Design:
    arms = [Arm(name=name, method="hybrid", k=k, top_k=top_k or HYBRID_TOP_K, protocol=name) for name in PROTOCOLS]
    return Design(suite="protocol", seeds=seeds, arms=arms, prices=prices)
