"""Checking all that is derived against the entries, and deriving again what differs. No entry's words are changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reverie.scope import Scope, refuse_newer_analysis
from reverie.store import cells, entries, passages, strays
from reverie.store.ledger import Ledger
from reverie.stored import StoredEntry
from reverie.text import Span, Substrate, template
from reverie.text import passages as passages_of
from reverie.writing import upkeep
from reverie.writing.archive import covers
from reverie.writing.revising import Revision, revise, with_readings

_BATCH = 200  # entries a transaction, so that no write and no scrub waits long


class Repairs(NamedTuple):
    """How many of each were wrong. A vector that is still to come after an erasure is no fault, and not counted."""

    entries: int = 0
    strays: int = 0
    vectors: int = 0


def examine(scope: Scope) -> Repairs:
    """Writes only what it found wrong. Vectors are looked at only if the memory's model is loaded."""
    scope.store.verify(scope.user)
    with scope.reading() as ledger:
        refuse_newer_analysis(ledger)
        state = ledger.state
        is_unread = passages.unread(ledger, 1)
    (upkeep.read_again if is_unread else upkeep.read_if_outdated)(scope)
    can_embed = scope.embedder.loaded and state.embedder == scope.embedder.name
    misshapen = _drop_misshapen_vectors(scope) if can_embed else 0
    repairs = Repairs(sum(_mend_entries(scope)), _drop_strays(scope), misshapen)
    if can_embed:
        upkeep.embed_missing(scope)
    return repairs


def _mend_entries(scope: Scope) -> Iterator[int]:
    after = 0
    while True:
        with scope.reading() as ledger:
            stored = entries.arrived_after(ledger, after, _BATCH)
            faulty = [entry.id for entry, _, _ in _faults(ledger, stored, scope.substrate)]
        if not stored:
            return
        after = stored[-1].number
        if faulty:
            with scope.writing() as ledger:
                faults = list(_faults(ledger, entries.find(ledger, faulty), scope.substrate))
                strays.drop_cells(ledger, _wrong_everywhere(ledger, {id for _, _, wrong in faults for id in wrong}))
                placed = entries.cells_of(ledger, faulty)
                revise(ledger, [Revision(entry, entry, spans, placed[entry.id]) for entry, spans, _ in faults], {})
                ledger.erased = True  # a wrong row may hold words that no entry has
            yield len(faults)


def _faults(
    ledger: Ledger, stored: Sequence[StoredEntry], substrate: Substrate
) -> Iterator[tuple[StoredEntry, list[Span], set[str]]]:
    """Each entry that needs mending, with where its cells should stand and the ids of those that are wrong."""
    placed = entries.cells_of(ledger, [entry.id for entry in stored])
    templates = strays.templates(ledger, {id for own in placed.values() for id in own.values()})
    derived = passages.of_entries(ledger, placed)
    for entry in stored:
        text, ids = entry.text, placed[entry.id]
        # A cut leaves the other cells in place, so any cells that cover the text are right.
        spans = list(ids) if covers(text, ids) else substrate.cells(text)
        wrong = {ids[at] for at in spans if at in ids and templates.get(ids[at]) != template(text, at)}
        found = derived[entry.id]
        is_misplaced = spans != list(ids) or [(one.start, one.end) for one in found] != passages_of(text, spans)
        if wrong or is_misplaced or found != with_readings(entry, found):
            yield entry, spans, wrong


def _wrong_everywhere(ledger: Ledger, cell_ids: set[str]) -> set[str]:
    """Those whose own row is at fault, and not an occurrence that points at them. They are claimed again by id."""
    wrong = set(cell_ids)
    for id, words in strays.templates(ledger, cell_ids).items():
        places = cells.places(ledger, id)
        if any(template(entry.text, at) == words for entry in entries.find(ledger, places) for at in places[entry.id]):
            wrong.remove(id)
    return wrong


def _drop_strays(scope: Scope) -> int:
    with scope.reading() as ledger:
        found = strays.count(ledger)
    if found:
        with scope.writing() as ledger:
            strays.remove(ledger)
            ledger.erased = True
    return found


def _drop_misshapen_vectors(scope: Scope) -> int:
    [sample] = scope.vectors(["sample"]).values()
    with scope.reading() as ledger:
        found = strays.count_misshapen_vectors(ledger, len(sample))
    if found:
        with scope.writing() as ledger:
            strays.remove_misshapen_vectors(ledger, len(sample))
    return found
