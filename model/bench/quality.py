"""Evidence recall and speed on LoCoMo and LifeBench: beside the peers and with each signal left out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from unittest.mock import patch

from model.bench.datasets import Person
from model.bench.reporting import Results
from model.bench.systems import Cairn, System, every_system, scratch_store
from model.embedding import CachingEmbedder
from reverie import fitted
from reverie.recall.weights import file_name
from reverie.text import thesaurus

_LEAST_RECALL = {"LoCoMo": 0.82, "LifeBench": 0.65}


@dataclass(slots=True)
class Run:
    """One system on one data set. `recalls` lists each question's under "all", its category and its person."""

    recalls: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    search_seconds: list[float] = field(default_factory=list)
    add_seconds: float = 0
    records: int = 0

    @property
    def recall(self) -> float:
        return mean(self.recalls["all"])

    @property
    def median_ms(self) -> float:
        return 1000 * median(self.search_seconds)

    @property
    def adds_per_second(self) -> float:
        return self.records / self.add_seconds


def run(system: System, people: Sequence[Person]) -> Run:
    result = Run()
    for person in people:
        start = perf_counter()
        system.remember(person)
        result.add_seconds += perf_counter() - start
        result.records += len(person.records)
        for question in person.questions:
            start = perf_counter()
            found = system.search(question.text, person.now)
            result.search_seconds.append(perf_counter() - start)
            for group in ("all", question.category, person.name):
                result.recalls[group].append(len(question.evidence.intersection(found)) / len(question.evidence))
    return result


def compare(results: Results, name: str, people: Sequence[Person], mem0_python: Path | None) -> dict[str, Run]:
    runs = {label: run(system, people) for label, system in every_system(mem0_python)}
    ours = runs["Cairn"]
    categories = sorted({question.category for person in people for question in person.questions})
    groups = ["all", *categories, *(person.name for person in people if len(people) > 1)]
    rows: list[list[object]] = [
        [f"Recall@10, {group} ({len(ours.recalls[group])})", *(mean(one.recalls[group]) for one in runs.values())]
        for group in groups
    ]
    rows.append(["Median search, ms", *(one.median_ms for one in runs.values())])
    rows.append(["Entries added a second", *(one.adds_per_second for one in runs.values())])
    results.table(name, ["", *runs], rows)
    results.at_least(f"Recall@10, {name}", ours.recall, _LEAST_RECALL[name])
    return runs


def speed_targets(results: Results, runs: dict[str, Run]) -> None:
    ours = runs["Cairn"]
    results.at_least("LoCoMo search, times faster than dense RAG", runs["Dense RAG"].median_ms / ours.median_ms, 1)
    if peer := runs.get("mem0"):
        results.at_least("LoCoMo search, times faster than mem0", peer.median_ms / ours.median_ms, 10)
        results.at_least("LoCoMo import, times faster than mem0", ours.adds_per_second / peer.adds_per_second, 10)


def ablate(results: Results, sets: dict[str, list[Person]]) -> None:
    ranking, candidates = fitted.weights(file_name("ranking")), fitted.weights(file_name("candidates"))
    with scratch_store(CachingEmbedder()) as reverie:
        cairn = Cairn(reverie)

        def row(label: str) -> list[object]:
            return [label, *(run(cairn, people).recall for people in sets.values())]

        rows = [row("nothing")]
        with patch.object(thesaurus, "related", lambda _: []):
            rows.append(row("related words"))
        for feature in list(ranking):
            with patch.dict(ranking, {feature: 0.0}), patch.dict(candidates, {feature: 0.0}):
                rows.append(row(feature))
    results.table("Recall@10 with one signal left out", ["Left out", *sets], rows)
