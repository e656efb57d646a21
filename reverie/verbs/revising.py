"""The one way in which entries come, change and go, with all that is derived from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from reverie.recall.index import analyze
from reverie.store import cells, entries, passages
from reverie.store.entries import StoredEntry
from reverie.store.ledger import Ledger, new_id
from reverie.store.passages import NewPassage
from reverie.substrate import Span, template
from reverie.substrate import passages as passages_of


@dataclass(frozen=True, slots=True)
class Revision:
    """An entry before and after; None where it is new, or deleted."""

    before: StoredEntry | None
    after: StoredEntry | None
    cells: Sequence[Span] | None = None  # where the cells of `after` stand; None leaves them where they were
    cell_ids: Mapping[Span, str] = field(default_factory=dict)  # the ids that an export had for them

    @property
    def loses_words(self) -> bool:
        old, new = self.before, self.after
        if old is None or new is None:
            return old is not None
        return old.text != new.text or old.author not in (None, new.author) or not set(old.tags) <= set(new.tags)


def revise(ledger: Ledger, revisions: Sequence[Revision], vectors: Mapping[str, bytes]) -> cells.Dropped:
    """Apply `revisions`. A passage keeps its vector, takes one from `vectors` by its text, or gets one later."""
    old = {revision.before.id: revision.before for revision in revisions if revision.before}
    old_cells = entries.cells_of(ledger, old)
    known = dict(vectors)
    for entry_id, stored in passages.of_entries(ledger, old).items():
        known |= {old[entry_id].text[one.start : one.end]: one.vector for one in stored if one.vector}

    entries.delete(ledger, old)
    cells.lift(ledger, old)
    passages.delete(ledger, old)

    new = [
        (
            replace(after, number=after.number or ledger.next_number(), version=new_id()),
            list(old_cells[after.id]) if revision.cells is None else revision.cells,
            revision.cell_ids,
        )
        for revision in revisions
        if (after := revision.after)
    ]
    entries.insert(ledger, [entry for entry, _, _ in new])
    sightings = [(entry.id, at, template(entry.text, at), ids.get(at)) for entry, spans, ids in new for at in spans]
    claimed = cells.claim(ledger, {words: wish for _, _, words, wish in sightings})
    cells.place(ledger, [(entry_id, span, claimed[words]) for entry_id, span, words, _ in sightings])
    passages.insert(ledger, [passage for entry, spans, _ in new for passage in _passages(entry, spans, known)])

    ledger.touch([*old, *(entry.id for entry, _, _ in new)])
    ledger.erased |= any(revision.loses_words for revision in revisions)
    return cells.drop_unseen(ledger, {cell_id for placed in old_cells.values() for cell_id in placed.values()})


def _passages(entry: StoredEntry, spans: Sequence[Span], vectors: Mapping[str, bytes]) -> list[NewPassage]:
    return [
        NewPassage(entry.id, span, analyze(span.of(entry.text), entry.occurred_at), vectors.get(span.of(entry.text)))
        for span in passages_of(entry.text, spans)
    ]
