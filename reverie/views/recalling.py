"""Recall: a query's vector, the user's index, and the passages that it names."""

from collections.abc import Sequence
from datetime import datetime

from reverie import validation
from reverie.caches import CachedIndex
from reverie.recall.index import Query, Ranked
from reverie.records import Hit
from reverie.scope import Scope
from reverie.store import passages
from reverie.store.labels import labelled
from reverie.store.ledger import Ledger
from reverie.text import Span
from reverie.times import When, moment, period
from reverie.views.current import caught_up


def recall(
    scope: Scope,
    text: str,
    limit: int,
    *,
    now: When | None = None,
    since: When | None = None,
    until: When | None = None,
    include_private: bool = True,
    briefing: bool = False,
    tags: Sequence[str] | None = None,
    author: str | None = None,
) -> list[tuple[Hit, Span]]:
    """The hits, best first, each with its place in its entry."""
    validation.words(text, "query", validation.MAX_QUERY_CHARS)
    validation.limit(limit)
    if not scope.embedder.loaded:  # an empty memory, or one of another model, needs no model to answer
        with scope.reading() as ledger:
            scope.check_embedder(ledger)
            if ledger.state.embedder is None:
                return []
        scope.embedder.load()
    with caught_up(scope, CachedIndex, embed=True) as (ledger, cached):
        options = (limit, *period(since, until, ledger.zone), include_private, briefing, labelled(ledger, tags, author))
        return _hits(ledger, cached.index.search(Query(text, scope.embedder.embed, _now(now, ledger), *options)))


def _now(given: When | None, ledger: Ledger) -> datetime:
    zone = ledger.zone
    return datetime.now(zone) if given is None else moment(given, zone, field="now").astimezone(zone)


def _hits(ledger: Ledger, ranked: list[Ranked]) -> list[tuple[Hit, Span]]:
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
