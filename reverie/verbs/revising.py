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
    cells: Sequence[Span] | None = (
        None  # where the cells of `after` stand; None leaves them, and its passages, in place
    )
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
    old_passages = passages.of_entries(ledger, old)
    known = dict(vectors)
    for entry_id, stored in old_passages.items():
        known |= {old[entry_id].text[one.start : one.end]: one.vector for one in stored if one.vector}

    entries.delete(ledger, old)
    cells.lift(ledger, old)
    passages.delete(ledger, old)

    new: list[StoredEntry] = []
    sightings: list[tuple[str, Span, str, str | None]] = []
    new_passages: list[NewPassage] = []
    for revision in revisions:
        if (entry := revision.after) is None:
            continue
        if revision.cells is None:
            spans: Sequence[Span] = list(old_cells[entry.id])
            runs = [Span(one.start, one.end) for one in old_passages[entry.id]]
        else:
            spans, runs = revision.cells, passages_of(entry.text, revision.cells)
        new.append(replace(entry, number=entry.number or ledger.next_number(), version=new_id()))
        sightings += [(entry.id, span, template(entry.text, span), revision.cell_ids.get(span)) for span in spans]
        new_passages += [_passage(entry, run, known) for run in runs]

    entries.insert(ledger, new)
    claimed = cells.claim(ledger, {words: wish for _, _, words, wish in sightings})
    cells.place(ledger, [(entry_id, span, claimed[words]) for entry_id, span, words, _ in sightings])
    passages.insert(ledger, new_passages)

    ledger.touch([*old, *(entry.id for entry in new)])
    ledger.erased |= any(revision.loses_words for revision in revisions)
    return cells.drop_unseen(ledger, {cell_id for placed in old_cells.values() for cell_id in placed.values()})


def _passage(entry: StoredEntry, span: Span, vectors: Mapping[str, bytes]) -> NewPassage:
    text = span.of(entry.text)
    return NewPassage(entry.id, span, analyze(text, entry.occurred_at), vectors.get(text))
