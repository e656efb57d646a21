"""Recall: a query's vector, the user's index, and the passages that it names."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from reverie import validation
from reverie.errors import NotFound, Stale, StoreUnavailable
from reverie.recall.index import ANALYSIS_VERSION, Query
from reverie.records import Hit
from reverie.store import passages
from reverie.store.ledger import Ledger
from reverie.substrate import Span
from reverie.times import When, moment, period
from reverie.verbs import upkeep
from reverie.verbs.indexes import Cached
from reverie.verbs.scope import Scope, refuse_newer_analysis


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    limit: int
    now: When | None = None
    since: When | None = None
    until: When | None = None
    include_private: bool = True
    briefing: bool = False


def recall(scope: Scope, question: Question) -> list[tuple[Hit, Span]]:
    """The hits, best first, each with its place in its entry."""
    validation.words(question.text, "query", validation.MAX_QUERY_CHARS)
    validation.limit(question.limit)
    if not scope.embedder.loaded:  # an empty memory, or one of another model, needs no model to answer
        with scope.reading() as ledger:
            scope.check_embedder(ledger)
            if ledger.state.embedder is None:
                return []
        scope.embedder.load()
    for first_try in (True, False):
        with scope.indexes.current(scope.user) as (ledger, cached):
            scope.check_embedder(ledger)
            refuse_newer_analysis(ledger)
            outdated = ledger.exists and ledger.state.analysis_version != ANALYSIS_VERSION
            if not first_try or not (outdated or cached.unembedded):
                since, until = period(question.since, question.until, ledger.zone)
                now = _now(question.now, ledger)
                options = (question.limit, since, until, question.include_private, question.briefing)
                return _hits(ledger, cached, Query(question.text, scope.embedder.embed, now, *options))
        if outdated:
            upkeep.reanalyze(scope)
        with suppress(StoreUnavailable, NotFound, Stale):  # on a full disk, those passages are found by their words
            upkeep.embed_missing(scope)
    raise AssertionError("the second try always answers")


def _now(given: When | None, ledger: Ledger) -> datetime:
    zone = ledger.zone
    return datetime.now(zone) if given is None else moment(given, zone, field="now").astimezone(zone)


def _hits(ledger: Ledger, cached: Cached, query: Query) -> list[tuple[Hit, Span]]:
    ranked = cached.index.search(query)
    ids = [one.passage_id for one in ranked]
    excerpts, cell_ids = passages.excerpts(ledger, ids), passages.cell_ids(ledger, ids)
    hits = []
    for one in ranked:
        shown = excerpts[one.passage_id]
        hit = Hit(
            entry_id=one.entry_id,
            source_id=shown.source_id,
            text=shown.text,
            occurred_at=shown.occurred_at,
            author=shown.author,
            cell_ids=cell_ids[one.passage_id],
            score=one.score,
            confident=one.confident,
            private=shown.private,
            why=one.why,
        )
        hits.append((hit, shown.span))
    return hits
