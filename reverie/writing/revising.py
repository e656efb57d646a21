"""The one way in which entries come, change and go, with all that is derived from them."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reverie.reading.marks import Mark, pack
from reverie.recall.analysis import analyze
from reverie.store import cells, corrections, entries, passages
from reverie.store.ledger import Ledger, new_id
from reverie.stored import Correction, StoredEntry, StoredPassage
from reverie.text import Span, template
from reverie.text import passages as passages_of


class Reading(NamedTuple):
    """A passage with the marks that start in it, and what ranking needs to know of it."""

    span: Span
    analysis: bytes
    marks: bytes


@dataclass(frozen=True, slots=True)
class Revision:
    """An entry before and after; None where it is new, or deleted."""

    before: StoredEntry | None
    after: StoredEntry | None
    cells: Sequence[Span] | None = None  # where those of `after` stand; None leaves cells and passages in place
    cell_ids: Mapping[Span, str] = field(default_factory=dict)  # the ids that an export had for them
    corrections: Sequence[Correction] = ()  # and those that it had, beside the ones that the entry keeps
    readings: Sequence[Reading] | None = None  # of the passages of those `cells`, if they were read beforehand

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
    old_corrections = corrections.of_entries(ledger, old)
    known = dict(vectors)
    for entry_id, stored in old_passages.items():
        known |= {old[entry_id].text[one.start : one.end]: one.vector for one in stored if one.vector}

    entries.delete(ledger, old)
    cells.lift(ledger, old)
    passages.delete(ledger, old)

    new: list[StoredEntry] = []
    sightings: list[tuple[str, Span, str, str | None]] = []
    new_passages: list[StoredPassage] = []
    corrected: dict[str, list[Correction]] = {id: [] for id in old}
    for revision in revisions:
        if (entry := revision.after) is None:
            continue
        spans = list(old_cells[entry.id]) if revision.cells is None else revision.cells
        new.append(replace(entry, number=entry.number or ledger.next_number(), version=new_id()))
        sightings += [(entry.id, span, template(entry.text, span), revision.cell_ids.get(span)) for span in spans]
        if revision.cells is None:
            read: Sequence[Reading] = readings(entry, [Span(one.start, one.end) for one in old_passages[entry.id]])
        else:
            read = revision.readings or readings(entry, passages_of(entry.text, spans))
        new_passages += [
            StoredPassage(ledger.next_number(), entry.id, *at, analysis, marks, known.get(at.of(entry.text)))
            for at, analysis, marks in read
        ]
        carried = (_carried(one, old[entry.id].text, entry.text) for one in old_corrections[entry.id])
        corrected[entry.id] = [*filter(None, carried), *revision.corrections]

    entries.insert(ledger, new)
    claimed = cells.claim(ledger, {words: wish for _, _, words, wish in sightings})
    cells.place(ledger, [(entry_id, span, claimed[words]) for entry_id, span, words, _ in sightings])
    old_ids = {cell_id for placed in old_cells.values() for cell_id in placed.values()}
    changed = {words: claimed[words] for entry_id, _, words, _ in sightings if entry_id in old}
    cells.pass_on_sent(ledger, old_ids, {words: id for words, id in changed.items() if id not in old_ids})
    passages.insert(ledger, new_passages)
    corrections.put(ledger, corrected)

    ledger.touch(corrected)
    ledger.erased |= any(revision.loses_words for revision in revisions)
    return cells.drop_unseen(ledger, old_ids)


def readings(entry: StoredEntry, runs: Sequence[Span]) -> list[Reading]:
    """Of the passages that stand at `runs`."""
    from reverie.reading.reader import read  # the language rules are slow to import, and a recall needs none

    starts = [run.start for run in runs]
    marked: list[list[Mark]] = [[] for _ in runs]
    for mark in read(entry.text, entry.occurred_at.date()) if runs else ():
        marked[max(bisect_right(starts, mark.start) - 1, 0)].append(mark)
    return [Reading(run, analyze(run.of(entry.text), own), pack(own)) for run, own in zip(runs, marked, strict=True)]


def with_readings(entry: StoredEntry, own: Sequence[StoredPassage]) -> list[StoredPassage]:
    """The entry's passages, read again."""
    read = readings(entry, [Span(passage.start, passage.end) for passage in own])
    return [passage._replace(analysis=new.analysis, marks=new.marks) for passage, new in zip(own, read, strict=True)]


def _carried(correction: Correction, old: str, new: str) -> Correction | None:
    """A correction follows its words through an edit, and goes when they do."""
    words, shift = old[correction.start : correction.end], len(new) - len(old)
    earlier, later = (new.rfind(words, 0, correction.end), new.find(words, correction.start))
    places = [at for at in (correction.start, correction.start + shift) if at >= 0 and new.startswith(words, at)]
    start = next((at for at in (*places, earlier, later) if at >= 0), None)
    return None if start is None else correction._replace(start=start, end=start + len(words))
