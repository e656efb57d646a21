"""Answering a question from the index and the life."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from reverie import fitted, validation
from reverie.answers.candidates import Recalled
from reverie.answers.finding import Weighed, find
from reverie.answers.inquiry import read_inquiry
from reverie.life import Life
from reverie.recall.embedders import Vectors, reader_for
from reverie.records import Findings, Hit
from reverie.retrying import retried
from reverie.scope import Scope
from reverie.times import When, present, zone_named
from reverie.views.current import cells_under, life_of
from reverie.views.recalling import in_life, recall


@dataclass(frozen=True, slots=True)
class LifeSearch:
    """Recall, in terms of one life's entries."""

    scope: Scope
    life: Life
    now: datetime
    include_private: bool = True

    def recall(self, text: str, limit: int) -> Recalled:
        found = recall(self.scope, text, limit, now=self.now, include_private=self.include_private)
        return in_life(self.life, found)

    def read(self, texts: Sequence[str]) -> Sequence[Vectors]:
        return reader_for(self.scope.embedder, "answers")(texts)


def answer(scope: Scope, question: str, now: When | None, include_private: bool) -> Findings:
    validation.words(question, "question", validation.MAX_QUERY_CHARS)

    def found() -> Findings:
        life = life_of(scope, include_private=include_private, embed=True)
        at = present(now, zone_named(life.zone))
        if not life.entries:
            return Findings([])
        search = LifeSearch(scope, life, at, include_private)
        outcome = find(read_inquiry(question, at.date(), life), life, search, fitted.weights)
        weighed = [*outcome.hits, *outcome.history]
        hits = list(map(_hit, weighed, cells_under(scope, [(one.entry.stored, one.span) for one in weighed])))
        return Findings(hits[: len(outcome.hits)], hits[len(outcome.hits) :], outcome.tally)

    return retried(found)


def _hit(one: Weighed, cell_ids: tuple[str, ...]) -> Hit:
    entry = one.entry.stored
    passage = (one.span.of(entry.text), entry.occurred_at, entry.author, cell_ids)
    return Hit(entry.id, entry.source_id, *passage, one.score, one.confident, entry.private, one.why)
