"""Each arm's context, chosen before the reader is asked. Templates, recall and answers come from the public API."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice
from tempfile import TemporaryDirectory
from typing import assert_never

import numpy as np

from model.embedding import CachingEmbedder
from model.experiment.dataset import TODAY, Dataset, DiaryEntry, buried, holds, repeated
from model.experiment.runs import Arm, Design, SweepPoint, Swept, Trial
from reverie import Draft, Memory, Reverie, Substrate
from reverie.recall.embedders import Embedder, Vectors
from reverie.records import Hit, Item, Page
from reverie.text import has_words, tokens

_STOP_WORDS = """
's ’s a about after all am an and any are as at be been before but by can could did do does for from had has have he her
him his how i if in into is it its many me much my no not of on or our she so some that the their them there these they
this those to up us was we were what when where which who whom whose why will with would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_BATCH = 1000
_DEEPEST = 100


def keywords(text: str) -> set[str]:
    """The words of `text` in lower case, unstemmed, without stop words."""
    return {token.of(text).casefold() for token in tokens(text) if has_words(token.of(text))} - STOP_WORDS


class Overlap:
    """The published retrieval: the templates that share the most keywords with the question.

    This definition was fixed before anything was measured, and has its own stop words, so that tuning the product's
    ranking can't move the baseline. The subject's name is no keyword, since it stands in every fact.
    """

    def __init__(self, templates: Iterable[str], subject: str) -> None:
        self._name = keywords(subject)
        self._templates_with: dict[str, list[str]] = defaultdict(list)
        for template in templates:
            for word in keywords(template):
                self._templates_with[word].append(template)

    def rank(self, question: str, seed: int) -> list[str]:
        """Most distinct shared keywords first, with ties broken by the seed. No overlap means not retrieved."""
        shared = Counter(found for word in keywords(question) - self._name for found in self._templates_with[word])
        templates = sorted(shared)
        random.Random(f"{seed} {question}").shuffle(templates)
        return sorted(templates, key=lambda template: -shared[template])


@dataclass(frozen=True, slots=True)
class ContextLine:
    """A line of context, and the numbers of the facts whose entries it came from."""

    text: str
    at: datetime
    facts: frozenset[int | None]


class Retriever(ExitStack):
    """One diary, observed in the seed's order into a throwaway store for each K that is asked for."""

    def __init__(self, entries: Sequence[DiaryEntry], subject: str, seed: int, embedder: Embedder) -> None:
        super().__init__()
        self._entries = random.Random(seed).sample(entries, len(entries))
        self._subject, self._seed, self._embedder = subject, seed, embedder
        self._memories: dict[int, Memory] = {}
        self._templates: dict[int, tuple[Overlap, dict[str, ContextLine]]] = {}
        self._vectors: Vectors | None = None

    def ranked(self, arm: Arm, question: str) -> Iterator[ContextLine]:
        """The arm's best lines, best first. A text that stands in several entries is given once."""
        return islice(_distinct(self._candidates(arm, question)), arm.top_k)

    def _candidates(self, arm: Arm, question: str) -> Iterable[ContextLine]:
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
                return map(self._line, self._memory(arm.k).recall(question, limit=_DEEPEST, now=TODAY))
            case "answer":
                return map(self._line, self._memory(arm.k).answer(question, now=TODAY).hits)
            case _:
                assert_never(arm.method)

    def _line(self, hit: Hit) -> ContextLine:
        return ContextLine(hit.text, hit.occurred_at, frozenset([self._fact(hit.source_id)]))

    def _nearest(self, question: str) -> Iterator[ContextLine]:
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

    def _cells(self, k: int) -> tuple[Overlap, dict[str, ContextLine]]:
        if k not in self._templates:
            memory = self._memory(k)
            entries = _every(lambda cursor: memory.entries(limit=_BATCH, cursor=cursor))
            fact_in = {entry.id: self._fact(entry.source_id) for entry in entries}
            lines = {
                cell.template: ContextLine(
                    cell.template, cell.last_seen, frozenset(fact_in[id_] for id_ in cell.entry_ids)
                )
                for cell in _every(lambda cursor: memory.cells(limit=_BATCH, cursor=cursor))
            }
            self._templates[k] = Overlap(lines, self._subject), lines
        return self._templates[k]

    def _fact(self, source_id: str) -> int | None:
        return self._entries[int(source_id)].fact


def within(budget: int | None, lines: Iterable[ContextLine], *, dated: bool) -> dict[str, ContextLine]:
    """The lines as the reader sees them, up to the first that would go over the budget. None is ever cut."""
    shown, spent = {}, 0
    for line in lines:
        text = f"{line.at.date()}: {line.text}" if dated else line.text
        spent += len(tokens(text))
        if budget is not None and spent > budget:
            break
        shown[text] = line
    return shown


def _whole(entry: DiaryEntry) -> ContextLine:
    return ContextLine(entry.text, entry.at, frozenset([entry.fact]))


def _distinct(lines: Iterable[ContextLine]) -> Iterator[ContextLine]:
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


class Planner:
    def __init__(self, design: Design, dataset: Dataset, embedder: Embedder) -> None:
        self._design, self._dataset, self._embedder = design, dataset, CachingEmbedder(embedder)
        self._evidence = [dataset.evidence(question) for question in dataset.questions]
        self._dated = design.entries is not None or any(fact.date for fact in dataset.facts)

    def trials(self) -> Iterator[Trial]:
        """In the order of asking. The arms take turns to go first, so that a drift in speed favours none."""
        arms = self._design.arms
        for seed in range(self._design.seeds):
            with self._shelf(seed, self._design.entries) as shelf:
                for number in range(len(self._dataset.questions)):
                    first = (seed + number) % len(arms)
                    for arm in arms[first:] + arms[:first]:
                        yield self._trial(shelf, arm, seed, number)

    def sweep(self, points: Iterable[SweepPoint]) -> Iterator[Swept]:
        """Whether the answer is in the context at each point, under the first seed. No reader is needed."""
        arms = {arm.method: arm for arm in self._design.arms}
        answerable = [number for number, question in enumerate(self._dataset.questions) if question.answers]
        for (k, size), here in groupby(points, lambda point: (point.k, point.entries)):
            with self._shelf(0, size) as shelf:
                for point in here:
                    arm = arms[point.method].model_copy(update={"k": k})
                    present = "".join(str(int(self._trial(shelf, arm, 0, number).present)) for number in answerable)
                    yield Swept(**point.model_dump(), present=present)

    def _shelf(self, seed: int, size: int | None) -> Retriever:
        entries = buried(self._dataset, size) if size else repeated(self._dataset, seed)
        return Retriever(entries, self._dataset.subject, seed, self._embedder)

    def _trial(self, shelf: Retriever, arm: Arm, seed: int, number: int) -> Trial:
        question = self._dataset.questions[number]
        context = within(self._design.budget, shelf.ranked(arm, question.question), dated=self._dated)
        evidence = [text for text, line in context.items() if line.facts & self._evidence[number]]
        return Trial(
            arm=arm.name,
            seed=seed,
            question=number,
            context=tuple(context),
            context_tokens=sum(len(tokens(text)) for text in context),
            retrieved=bool(evidence),
            present=any(holds(text, question.answers) for text in evidence),
        )
