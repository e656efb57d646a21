"""One way to erase. A cell, an entry and a topic all come down to spans or labels."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from reverie import validation
from reverie.errors import InvalidInput, NotFound, SharedCell, Stale
from reverie.importers.found import is_named
from reverie.records import Draft, Receipt, Written
from reverie.scope import Scope
from reverie.store import audit, cells, entries
from reverie.store.ledger import Ledger
from reverie.stored import StoredEntry
from reverie.text import Span, has_words
from reverie.writing import traces
from reverie.writing.cutting import cut
from reverie.writing.observing import amended
from reverie.writing.refs import Ref, read_ref
from reverie.writing.revising import Revision, revise


@dataclass(slots=True)
class Erasure:
    """What goes from one entry."""

    entry: StoredEntry
    spans: list[Span] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)
    author: bool = False
    source_id: bool = False
    whole: bool = False


def forget_entry(scope: Scope, entry_id: str) -> Receipt:
    return _erase(scope, lambda ledger: [Erasure(entries.get(ledger, entry_id), whole=True)])


def forget_cell(scope: Scope, cell_id: str, entry_id: str | None, everywhere: bool, start: int | None) -> Receipt:
    if start is not None and entry_id is None:
        raise InvalidInput("start is a place in one entry, so it needs entry_id.")

    def choose(ledger: Ledger) -> list[Erasure]:
        places = cells.places(ledger, cells.get(ledger, cell_id).id)
        if entry_id is not None and entry_id not in places:
            raise NotFound("That cell does not stand in that entry.")
        if entry_id is None and len(places) > 1 and not everywhere:
            raise SharedCell(len(places))
        chosen = entries.find(ledger, places if entry_id is None else [entry_id])
        erasures = [Erasure(one, [span for span in places[one.id] if start in (None, span.start)]) for one in chosen]
        if not all(erasure.spans for erasure in erasures):
            raise Stale("That cell no longer stands at that place, so nothing was erased. Read the entry again.")
        return erasures

    return _erase(scope, choose)


def forget(scope: Scope, refs: Sequence[str]) -> Receipt:
    if isinstance(refs, str):
        raise InvalidInput("refs must be a list.")
    wanted: dict[str, list[Ref]] = defaultdict(list)
    for ref in map(read_ref, refs):
        wanted[ref.entry_id].append(ref)
    if not wanted:
        return receipt(scope)

    def choose(ledger: Ledger) -> list[Erasure]:
        found = entries.find(ledger, wanted)
        if len(found) < len(wanted) or any(ref.version != entry.version for entry in found for ref in wanted[entry.id]):
            raise Stale("An entry changed after the preview, so nothing was erased. Preview again.")
        return [_erasure(entry, wanted[entry.id]) for entry in found]

    return _erase(scope, choose)


def edit(scope: Scope, entry_id: str, text: str | None, fields: Draft, version: str | None) -> Written:
    """An edit erases too, so it does not wait for the embedder: new vectors follow at the next recall."""
    with scope.writing() as ledger:
        old = entries.get(ledger, entry_id)
        if version not in (None, old.version):
            raise Stale("The entry changed after it was read, so nothing was saved. Read it again.")
        new = amended(old, validation.draft(replace(fields, text=old.text if text is None else text), ledger.zone))
        if new is not old:
            rewritten = new.text != old.text
            if Revision(old, new).loses_words:
                new = traces.marked(_unnamed(new), "edited") if rewritten else traces.marked(new, "cut")
                traces.bury(ledger, [Revision(old, new)])
            dropped = revise(ledger, [Revision(old, new, scope.substrate.cells(new.text) if rewritten else None)], {})
            audit.log(ledger, "edit", {"cells_deleted": dropped.cells}, [old.id])
        [entry] = entries.with_cells(ledger, [entries.get(ledger, old.id)])
    return Written(entry, False, scope.settle())  # also for a retry that changed nothing: its scrub may still be owed


def receipt(
    scope: Scope, deleted: int = 0, changed: int = 0, dropped: cells.Dropped | None = None, scrubbed: bool = True
) -> Receipt:
    reached = scope.store.reached if scrubbed else scope.store.reached[:1]
    waiting = () if scrubbed else ("the store's files, until the scrub that is being retried is done",)
    gone, sent = dropped or cells.Dropped()
    return Receipt(deleted, changed, gone, sent, scrubbed, reached, (*waiting, *scope.store.not_reached))


def _erase(scope: Scope, choose: Callable[[Ledger], list[Erasure]]) -> Receipt:
    with scope.writing() as ledger:
        erasures = choose(ledger)
        placed = entries.cells_of(ledger, [erasure.entry.id for erasure in erasures])
        revisions = [_revision(scope, erasure, placed[erasure.entry.id]) for erasure in erasures]
        dropped = revise(ledger, revisions, {})
        ledger.erased |= any(erasure.source_id for erasure in erasures)
        traces.bury(ledger, revisions)
        deleted = sum(revision.after is None for revision in revisions)
        counts = {"entries_deleted": deleted, "entries_changed": len(revisions) - deleted}
        audit.log(ledger, "forget", {**counts, "cells_deleted": dropped.cells}, placed)
    return receipt(scope, deleted, len(revisions) - deleted, dropped, scope.settle())


def _erasure(entry: StoredEntry, refs: list[Ref]) -> Erasure:
    erasure = Erasure(entry)
    for ref in refs:
        if ref.part == "sentence" and ref.start < ref.end <= len(entry.text):
            erasure.spans.append(Span(ref.start, ref.end))
        elif ref.part == "tag" and ref.start < len(entry.tags):
            erasure.tags.add(entry.tags[ref.start])
        elif ref.part == "author":
            erasure.author = True
        elif ref.part == "source_id":
            erasure.source_id = True
        elif ref.part == "entry":
            erasure.whole = True
        else:
            raise InvalidInput("A ref points outside its entry.")
    return erasure


def _revision(scope: Scope, erasure: Erasure, placed: Collection[Span]) -> Revision:
    entry = erasure.entry
    text, spans = cut(entry.text, placed, erasure.spans, scope.substrate)
    if erasure.whole or (erasure.spans and not has_words(text)):
        return Revision(entry, None)
    tags = tuple(tag for tag in entry.tags if tag not in erasure.tags)
    left = replace(entry, text=text, tags=tags, author=None if erasure.author else entry.author)
    left = replace(left, source_id=entry.id, stamp=None) if erasure.source_id else _unnamed(left)
    return Revision(entry, traces.marked(left, "cut", traces.sizes_touched(entry.text, erasure.spans)), spans)


def _unnamed(entry: StoredEntry) -> StoredEntry:
    """The erased words may be the name that an id was hashed from. Only the keyed tombstone still knows the old id."""
    return replace(entry, source_id=entry.id, stamp=None) if is_named(entry.stamp or "") else entry
