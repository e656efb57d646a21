"""Importing notes: each becomes an arrival that keeps its entry's cuts and privacy, or is reported."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from reverie.importers.found import former_stamps
from reverie.records import Draft, Found, Report, Skip
from reverie.scope import Scope
from reverie.store import entries, tombstones
from reverie.stored import StoredEntry, StoredNote
from reverie.text import has_words
from reverie.writing import former_notes, identity, traces
from reverie.writing.aligning import carry_cuts, cut_by_size
from reverie.writing.identity import Arriving, Held
from reverie.writing.likeness import DISTINCT_WORDS, Sentence
from reverie.writing.observing import Arrival, Outcome, amended, next_write

_DOUBTFUL = (
    "It may be another version of entry {id}, so nothing was overwritten. "
    "Use update if it is, or a source name if it belongs to another journal."
)
_LIKE_FORGOTTEN = "It has the words of a note that was forgotten or edited here. Use force to write it all the same."
_UNSURE = "{place}: words beside a cut were left out, since they may be the erased ones. Force takes the note whole."
_CUT_AS_ITS_LIKE = "{place} is much like entry {id}, so it was cut as that was."
_PRIVATE_AS_ITS_LIKE = "{place} was made private, since it has the words of a private entry."
_ADDED_BESIDE = "{place} is much like entry {id}, but was taken for another note."
_NEARLY_ALL = 0.8
_MOST_SHARERS = 2  # a sentence that more notes of one import hold is a template's


def import_notes(
    scope: Scope, found: Sequence[Found], report: Report, *, update: bool, dry_run: bool
) -> tuple[list[Arrival], str]:
    """Gives the arrivals that are to be written, and the memory's generation. The rest goes to `report`."""
    generation = ""
    if not dry_run:
        with scope.writing(create=True) as ledger:  # a new note's id is made with the memory's key
            generation = ledger.state.generation
    notes = [identity.arriving(one, one.note, one.stamp) for one in found if one.note and one.stamp]
    with scope.reading() as ledger:
        stored = entries.notes(ledger)
        graves = tombstones.Graves(ledger.state.tombstone_keys, set(tombstones.every_digest(ledger)))
    # The slow part is done outside the transaction, which would hold a scrub up.
    held = [identity.held(one, graves) for one in stored]
    importer = _Importer(graves, notes, held, report)
    for note in notes:
        importer.take(note, update=update)
    if not dry_run and (importer.moved or importer.to_bury):
        with next_write(scope, generation) as ledger:
            for entry, record in importer.moved:
                entries.set_note(ledger, entry, record)
            tombstones.bury_names(ledger, importer.to_bury)
    return importer.arrivals, generation


class _Importer:
    def __init__(self, graves: tombstones.Graves, notes: list[Arriving], held: list[Held], report: Report) -> None:
        self._graves, self._notes, self._held, self._report = graves, notes, held, report
        self._pairing = identity.Pairing(notes, held)
        self._ids = {one.entry.source_id for one in held}
        self._last_number: Counter[str] = Counter()
        self.arrivals: list[Arrival] = []
        self.moved: list[tuple[StoredEntry, StoredNote]] = []
        self.to_bury: set[str] = set()  # for forgotten notes that were met under a new path

    def take(self, note: Arriving, *, update: bool) -> None:
        if note.held is None:
            self._add(note)
        elif note.doubtful and not update:
            self._leave(note, note.held, _DOUBTFUL.format(id=note.held.entry.id))
        else:
            self._update(note, note.held)

    def _add(self, note: Arriving) -> None:
        draft = note.found.draft
        graves = self._graves_of(note)
        was_private = bool(self._graves.among([*map(traces.private_name, graves)]))
        edited = any(other.note.state == "edited" for other in self._close_to(note, 2))
        if (graves or edited) and not draft.force:
            path = traces.path_name(note.note)
            if any(name.startswith("stamp:") for name in graves):
                reason = Outcome.COVERED.value
            else:
                reason = Outcome.FORGOTTEN.value if path in graves else _LIKE_FORGOTTEN
                self.to_bury |= {path, *([traces.private_name(path)] if was_private else [])} - graves
            self._report.skip(Skip(note.found.place, reason))
            return
        draft, record = self._inherited(note, replace(draft, private=draft.private or was_private or None), note.note)
        if not has_words(draft.text) and record.cuts:
            self._report.skip(Skip(note.found.place, _LIKE_FORGOTTEN))
            return
        for other in self._close_to(note, 3):
            if record.state == "whole" and note.alike[other].of_longer >= _NEARLY_ALL and other.body != note.body:
                self._report.notes.append(_ADDED_BESIDE.format(place=note.found.place, id=other.entry.id))
        draft = replace(draft, source_id=self._free_id(note))
        self.arrivals.append(Arrival(draft, note.found.place, overwrite=False, note=record))

    def _update(self, note: Arriving, held: Held) -> None:
        entry, draft, record = held.entry, note.found.draft, note.note
        is_redated = record.date not in ("", held.note.date)  # else the entry keeps its time, and its offset
        draft = replace(draft, source_id=entry.source_id, occurred_at=draft.occurred_at if is_redated else None)
        withheld = held.note.state != "whole" and not draft.force
        if withheld:
            record = record._replace(state=held.note.state, cuts=held.note.cuts)
            text, unsure = carry_cuts(entry.text, record.cuts, draft.text) if record.cuts else (draft.text, False)
            if record.state == "edited" or not has_words(text):
                self._leave(note, held, Outcome.FORGOTTEN.value, record)
                return
            if unsure:
                self._report.notes.append(_UNSURE.format(place=note.found.place))
            draft = replace(draft, text=text, tags=None, author=None)  # a label may be among what was erased
        if draft.text != entry.text:
            draft, record = self._inherited(note, draft, record)
        if amended(entry, draft) is entry and withheld:
            self._leave(note, held, Outcome.FORGOTTEN.value, record)
            return
        if amended(entry, draft) is entry and record != entry.note:
            self.moved.append((entry, record))
        self.arrivals.append(Arrival(draft, note.found.place, note=record, version=entry.version))

    def _leave(self, note: Arriving, held: Held, reason: str, record: StoredNote | None = None) -> None:
        """The entry keeps its text. It still follows its note, and becomes private with it."""
        entry = held.entry
        if record and record != entry.note:
            self.moved.append((entry, record._replace(date=held.note.date, titled=held.note.titled)))
        if note.found.draft.private and not entry.private:
            draft = Draft(entry.text, source_id=entry.source_id, private=True)
            self.arrivals.append(Arrival(draft, note.found.place, version=entry.version))
            self._report.notes.append(f"{note.found.place}: entry {entry.id} was only made private. {reason}")
        else:
            self._report.skip(Skip(note.found.place, reason))

    def _inherited(self, note: Arriving, draft: Draft, record: StoredNote) -> tuple[Draft, StoredNote]:
        """A copy of a note, or one that took over its words, has that note's cuts and privacy too."""
        own = note.held.text if note.held else ""
        for other in (other for other in self._close_to(note, 1) if other.note.cuts and not draft.force):
            text, sizes = cut_by_size(f"{other.text}\n\n{own}", other.note.cuts, draft.text)
            if sizes and (has_words(text) or not own):
                draft = replace(draft, text=text, tags=None if own else other.entry.tags or None)
                record = record._replace(state="cut", cuts=tuple(sorted((*record.cuts, *sizes))))
                self._report.notes.append(_CUT_AS_ITS_LIKE.format(place=note.found.place, id=other.entry.id))
        if not draft.private and not (note.held and note.held.entry.private) and self._has_private_words(note):
            draft = replace(draft, private=True)
            self._report.notes.append(_PRIVATE_AS_ITS_LIKE.format(place=note.found.place))
        return draft, record

    def _close_to(self, note: Arriving, phrases: int) -> Iterator[Held]:
        for other, likeness in note.alike.items():
            is_close = likeness.shared >= phrases and likeness.of_shorter >= 0.5
            if other is not note.held and (is_close or other.body == note.body):
                yield other

    def _has_private_words(self, note: Arriving) -> bool:
        if note.held is None and any(other.entry.private for other in self._close_to(note, 2)):
            return True
        return bool(self._private_sentences) and not self._private_sentences.isdisjoint(note.sentences)

    @cached_property
    def _private_sentences(self) -> set[Sentence]:
        """The distinct sentences that only private entries hold."""
        private = (one for one in self._held if one.entry.private)
        found = {sentence for one in private for sentence in one.sentences if len(sentence) >= DISTINCT_WORDS}
        for one in self._held if found else ():
            found.difference_update(() if one.entry.private else one.sentences)
        sharers = Counter(one for note in self._notes if found for one in found.intersection(note.sentences))
        return {sentence for sentence, notes in sharers.items() if notes <= _MOST_SHARERS}

    @cached_property
    def _living_sentences(self) -> set[Sentence]:
        return {sentence for one in self._held for sentence in one.sentences}

    def _graves_of(self, note: Arriving) -> set[str]:
        """The tombstones that say that this note was forgotten: by its path, its words or, in format 1, its stamp."""
        if not self._graves.digests:
            return set()
        folders = (note.note.folder, *self._pairing.former_folders.get(note.note.folder, ()))
        paths = [note.note._replace(folder=folder) for folder in folders]
        found = traces.graves_of(self._graves, paths, note.sentences, self._living_sentences)
        return found | self._graves.among(former_notes.stamp_names([note.stamp, *former_stamps(note.found)]))

    def _free_id(self, note: Arriving) -> str:
        """The stamp of a dated note. An undated one's stamp is made from its name, so it gets a keyed hash instead."""
        base = note.stamp
        if not note.note.date:
            keys = [*self._graves.keys, "00"][:1]  # a dry run may find no memory
            [digest] = tombstones.digests(keys, [f"id of {traces.path_name(note.note)}"])
            base = f"{base.partition(':')[0]}:{digest[:16]}"
        for number in count(self._last_number[base] + 1):
            source_id = base if number == 1 else f"{base}#{number}"
            if source_id not in self._ids and not self._graves.among(tombstones.names(source_id, None)):
                break
        self._last_number[base] = number
        return source_id
