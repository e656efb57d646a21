"""Recall: a query's vector, the user's index, and the passages that it names."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from reverie import validation
from reverie.caches import CachedIndex
from reverie.recall.index import Query, Ranked
from reverie.records import Hit
from reverie.scope import Scope
from reverie.store import passages
from reverie.store.labels import labelled
from reverie.store.ledger import Ledger
from reverie.text import Span
from reverie.times import When, period, present
from reverie.views.current import caught_up

if TYPE_CHECKING:
    from reverie.life import Life, ReadEntry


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
        return _hits(
            ledger, cached.index.search(Query(text, scope.embedder.embed, present(now, ledger.zone), *options))
        )


def in_life(life: "Life", found: Sequence[tuple[Hit, Span]]) -> list[tuple["ReadEntry", Span, Hit]]:
    """The hits with their entries. One whose entry was written or changed since `life` was read is left out."""
    known = (
        (life.entries[life.positions[hit.entry_id]], span, hit) for hit, span in found if hit.entry_id in life.positions
    )
    return [(entry, span, hit) for entry, span, hit in known if span.of(entry.text) == hit.text]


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
