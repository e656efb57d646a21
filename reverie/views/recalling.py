"""Recall: a query's vector, the user's index, and the passages that it names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from reverie import validation
from reverie.caches import CachedIndex
from reverie.recall.index import Index, Query, Ranked
from reverie.recall.keywords import absent, near_spellings
from reverie.recall.lens import lens_for
from reverie.records import Hit
from reverie.scope import Scope
from reverie.store import passages
from reverie.store.labels import labelled
from reverie.store.ledger import Ledger
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.words import content_words, stems, words, written_words
from reverie.times import When, period, present
from reverie.views.current import caught_up

if TYPE_CHECKING:
    from reverie.life import Life, ReadEntry

_WORD = re.compile(r"\w+")
_MOST_SPELLINGS = 3  # of one word, that are searched for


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
    respell: bool = False,
) -> list[tuple[Hit, Span]]:
    """The hits, best first, each with its place in its entry.

    `respell` adds near spellings. They are guesses for a person to judge, so no view that makes claims takes them.
    """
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
        model = scope.embedder
        query = Query(text, model.embed, present(now, ledger.zone), *options, lens_for(model.name))
        found = _hits(ledger, cached.index.search(query))
        guesses = _respelled(ledger, cached.index, query) if respell else []
    return _merged(found, guesses)[:limit] if guesses else found


def in_life(life: "Life", found: Sequence[tuple[Hit, Span]]) -> list[tuple["ReadEntry", Span, Hit]]:
    """The hits with their entries. One whose entry was written or changed since `life` was read is left out."""
    known = (
        (life.entries[life.positions[hit.entry_id]], span, hit) for hit, span in found if hit.entry_id in life.positions
    )
    return [(entry, span, hit) for entry, span, hit in known if span.of(entry.text) == hit.text]


def _respelled(ledger: Ledger, index: Index, query: Query) -> list[tuple[Hit, Span]]:
    """The hits that have a near spelling of a word which the memory lacks."""
    among = index.tables, query.include_private
    lacking = absent(content_words(words(query.text)), *among)
    near = {word: spellings for word in lacking if (spellings := near_spellings(word, *among))}
    if not near:
        return []
    text = _WORD.sub(lambda word: " ".join(_one_a_stem(near.get(fold(word[0]), []))) or word[0], query.text)
    wanted = set().union(*near.values())
    guesses = []
    for hit, span in _hits(ledger, index.search(replace(query, text=text))):
        if own := tuple(dict.fromkeys(word for word in written_words(hit.text) if fold(word) in wanted)):
            guesses.append((replace(hit, confident=False, why=("near spelling",), near_spellings=own), span))
    return guesses


def _one_a_stem(spellings: list[str]) -> list[str]:
    return list(dict(zip(stems(spellings), spellings, strict=True)).values())[:_MOST_SPELLINGS]


def _merged(found: list[tuple[Hit, Span]], guesses: list[tuple[Hit, Span]]) -> list[tuple[Hit, Span]]:
    """A guess never passes a confident hit, nor takes the place of a better one in its entry."""
    most = min((hit.score for hit, _ in found if hit.confident), default=inf)
    best = {hit.entry_id: (hit, span) for hit, span in found}
    for hit, span in guesses:
        guess, (known, _) = replace(hit, score=min(hit.score, most)), best.get(hit.entry_id, (None, None))
        if known is None or not (known.confident or known.score > guess.score):
            best[hit.entry_id] = guess, span
    return sorted(best.values(), key=lambda each: (-each[0].score, not each[0].confident))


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
