"""Each arm's context. Templates and hybrid recall come from the product, through its public API."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from tempfile import TemporaryDirectory
from typing import assert_never

import numpy as np

from model.experiment.design import Arm
from model.experiment.diary import TODAY, Written
from model.experiment.overlap import Overlap
from reverie import Draft, Memory, Reverie, Substrate
from reverie.recall.embedders import Embedder, Vectors
from reverie.records import Item, Page
from reverie.text import tokens

_BATCH = 1000
_DEEPEST = 100


@dataclass(frozen=True, slots=True)
class Line:
    """A line of context, and the numbers of the facts whose entries it came from."""

    text: str
    at: datetime
    facts: frozenset[int | None]


class CachingEmbedder:
    """Many stores hold the same entries, so each text is embedded once."""

    def __init__(self, embedder: Embedder) -> None:
        self.name = embedder.name
        self._embedder = embedder
        self._vectors: dict[str, Vectors] = {}

    @property
    def loaded(self) -> bool:
        return self._embedder.loaded

    def load(self) -> None:
        self._embedder.load()

    def embed(self, texts: Sequence[str]) -> Vectors:
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        self._vectors.update(zip(new, self._embedder.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts], np.float32)


class Shelf(ExitStack):
    """One diary, observed in the seed's order into a throwaway store for each K that is asked for."""

    def __init__(self, entries: Sequence[Written], subject: str, seed: int, embedder: Embedder) -> None:
        super().__init__()
        self._entries = random.Random(seed).sample(entries, len(entries))
        self._subject, self._seed, self._embedder = subject, seed, embedder
        self._memories: dict[int, Memory] = {}
        self._templates: dict[int, tuple[Overlap, dict[str, Line]]] = {}
        self._vectors: Vectors | None = None

    def ranked(self, arm: Arm, question: str) -> Iterator[Line]:
        """The arm's best lines, best first. A text that stands in several entries is given once."""
        return islice(_distinct(self._candidates(arm, question)), arm.top_k)

    def _candidates(self, arm: Arm, question: str) -> Iterable[Line]:
        match arm.method:
            case "naive":
                return []
            case "all":
                return map(_whole, self._entries)
            case "dense":
                return self._nearest(question)
            case "keywords":
                overlap, lines = self._cells(arm.k)
                return (lines[template] for template in overlap.rank(question, self._seed))
            case "hybrid":
                hits = self._memory(arm.k).recall(question, limit=_DEEPEST, now=TODAY)
                return (Line(hit.text, hit.occurred_at, frozenset([self._fact(hit.source_id)])) for hit in hits)
            case _:
                assert_never(arm.method)

    def _nearest(self, question: str) -> Iterator[Line]:
        """Plain RAG: the cosine between the question and each whole entry, by the product's embedder."""
        if self._vectors is None:
            self._vectors = self._embedder.embed([entry.text for entry in self._entries])
        cosines = self._vectors @ self._embedder.embed([question])[0]
        return (_whole(self._entries[place]) for place in np.argsort(-cosines, kind="stable"))

    def _memory(self, k: int) -> Memory:
        if k not in self._memories:
            folder = self.enter_context(TemporaryDirectory(prefix="reverie-experiment-"))
            store = self.enter_context(Reverie.open(folder, embedder=self._embedder, substrate=Substrate(k, stride=1)))
            drafts = [Draft(entry.text, entry.at, str(place)) for place, entry in enumerate(self._entries)]
            self._memories[k] = store.memory("subject")
            for first in range(0, len(drafts), _BATCH):
                self._memories[k].observe_many(drafts[first : first + _BATCH])
        return self._memories[k]

    def _cells(self, k: int) -> tuple[Overlap, dict[str, Line]]:
        if k not in self._templates:
            memory = self._memory(k)
            entries = _every(lambda cursor: memory.entries(limit=_BATCH, cursor=cursor))
            fact_in = {entry.id: self._fact(entry.source_id) for entry in entries}
            lines = {
                cell.template: Line(cell.template, cell.last_seen, frozenset(fact_in[id_] for id_ in cell.entry_ids))
                for cell in _every(lambda cursor: memory.cells(limit=_BATCH, cursor=cursor))
            }
            self._templates[k] = Overlap(lines, self._subject), lines
        return self._templates[k]

    def _fact(self, source_id: str) -> int | None:
        return self._entries[int(source_id)].fact


def within(budget: int | None, lines: Iterable[Line], *, dated: bool) -> dict[str, Line]:
    """The lines as the reader sees them, up to the first that would go over the budget. None is ever cut."""
    shown, spent = {}, 0
    for line in lines:
        text = f"{line.at.date()}: {line.text}" if dated else line.text
        spent += len(tokens(text))
        if budget is not None and spent > budget:
            break
        shown[text] = line
    return shown


def _whole(entry: Written) -> Line:
    return Line(entry.text, entry.at, frozenset([entry.fact]))


def _distinct(lines: Iterable[Line]) -> Iterator[Line]:
    seen = set()
    for line in lines:
        if line.text not in seen:
            seen.add(line.text)
            yield line


def _every(page_at: Callable[[str | None], Page[Item]]) -> Iterator[Item]:
    page = page_at(None)
    yield from page.items
    while page.next_cursor:
        page = page_at(page.next_cursor)
        yield from page.items
