"""A whole memory as typed lines, and back. docs/import-export.md describes the format."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, get_args
from zoneinfo import ZoneInfo

from reverie import validation
from reverie.errors import InvalidInput, NotFound, StoreUnavailable
from reverie.records import Draft, Event, Progress, Report, Skip
from reverie.scope import Scope
from reverie.store import audit, corrections, entries, tombstones
from reverie.store.ledger import Ledger, is_id
from reverie.stored import Correction, CorrectionKind, NoteState, StoredNote
from reverie.text import CUT, Span
from reverie.times import moment, zone_named
from reverie.writing.importing import imported, take_in
from reverie.writing.note_restores import under_local_ids
from reverie.writing.observing import Arrival, Intake, amended, next_write

FORMAT, VERSION = "cairn-export", 1

Line = dict[str, Any]

_EXPORT = "export"
_PAGE = 200
_MOST_KEYS = 64
_CORRECTION_VALUE = re.compile(r"|[0-9a-f]{16}|[0-9]{4}-[0-9]{2}-[0-9]{2}")
_STILL_HELD = (
    "The export says that it was forgotten, but this memory holds it. An import erases no entry: forget it here."
)


def export(scope: Scope) -> Iterator[Line]:
    """A page a transaction, so that a slow reader holds no scrub up. Tombstones come last, to miss no erasure."""
    with suppress(NotFound, StoreUnavailable), scope.writing() as ledger:  # a full or read-only disk stops no export
        audit.log(ledger, _EXPORT, {"entries": sum(month.entries for month in entries.months(ledger))})
    yield {"type": FORMAT, "version": VERSION, "exported_at": datetime.now(UTC).isoformat()}
    with scope.reading() as ledger:
        settings = {"type": "settings", "timezone": ledger.state.timezone}
    yield settings
    yield from _entry_lines(scope)
    yield from _event_lines(scope)
    with scope.reading() as ledger:
        keys, digests = ledger.state.tombstone_keys, tombstones.every_digest(ledger)
    if digests:
        yield from ({"type": "tombstone-key", "key": key} for key in keys)
        yield from ({"type": "tombstone", "digest": digest} for digest in digests)
    yield {"type": "end"}


def restore(
    scope: Scope, lines: Iterable[Line | Skip], *, update: bool, force: bool, dry_run: bool, progress: Progress | None
) -> Report:
    """Tombstones first and private entries next, so that an interrupted restore already guards what it must."""
    archive = _Archive(update, force)
    for number, line in enumerate(lines, 1):
        archive.read(line, f"line {number}")
    if not archive.ended:
        archive.report.skip(Skip("the end", "The export is cut short: entries and tombstones may be missing."))
    archive.arrivals = under_local_ids(scope, archive.arrivals, archive.digests, archive.report)
    rest, generation = (archive.arrivals, "") if dry_run else _restore_tombstones(scope, archive)
    return take_in(scope, rest, archive.report, generation, dry_run=dry_run, progress=progress, action="restore")


def _restore_tombstones(scope: Scope, archive: "_Archive") -> tuple[list[Arrival], str]:
    """One transaction for the tombstones and the cut entries that they name, which could not pass them later.

    Gives the entries that are still to come, and the memory's generation.
    """
    with scope.writing(create=True) as ledger:  # the entries keep their order, whichever is written first
        numbered = [replace(arrival, number=ledger.next_number()) for arrival in archive.arrivals]
        generation = ledger.state.generation
    cut: list[Arrival] = []
    rest: list[Arrival] = []
    for arrival in numbered:
        (cut if archive.buries(arrival.draft.source_id, arrival.stamp) else rest).append(arrival)
    intake = Intake(scope, cut, embed=False) if cut else None
    with next_write(scope, generation) as ledger:
        if intake:
            intake.apply(ledger, "restore").count(cut, archive.report)
        state = ledger.state
        state.timezone = archive.zone.key if archive.update or state.timezone == "UTC" else state.timezone
        state.tombstone_keys = list(dict.fromkeys([*state.tombstone_keys, *archive.keys]))
        tombstones.add(ledger, archive.digests - _contested(ledger, archive, archive.report))
        audit.restore(ledger, archive.events)
    archive.report.scrubbed = not ledger.erased or scope.settle()
    return sorted(rest, key=lambda arrival: not arrival.draft.private), generation


def _contested(ledger: Ledger, archive: "_Archive", report: Report) -> set[str]:
    """Report the entries that the export has erased and this memory still holds, and give their tombstones.

    Those stay out, since they would keep the erased version from ever replacing the one that is held.
    """
    exported = {arrival.draft.source_id: arrival.draft for arrival in archive.arrivals}
    contested: set[str] = set()
    for entry in entries.oldest_first(ledger) if archive.digests else ():
        draft = exported.get(entry.source_id)
        if archive.buries(entry.source_id, None) and (draft is None or amended(entry, draft) is not entry):
            contested.update(tombstones.digests(archive.keys, tombstones.names(entry.source_id, entry.stamp)))
            if draft is None:  # else it was reported as another version
                report.skip(Skip(f"entry {entry.id}", _STILL_HELD))
    return contested


def _entry_lines(scope: Scope) -> Iterator[Line]:
    after = 0
    while True:
        with scope.reading() as ledger:
            stored = entries.arrived_after(ledger, after, _PAGE)
            cells = entries.cells_of(ledger, [entry.id for entry in stored])
            corrected = corrections.of_entries(ledger, cells)
        if not stored:
            return
        for entry in stored:
            yield {
                "type": "entry",
                **{name: getattr(entry, name) for name in ("id", "source_id", "text", "author", "private", "stamp")},
                "occurred_at": entry.occurred_at.isoformat(),
                "tags": list(entry.tags),
                "note": entry.note and {**entry.note._asdict(), "cuts": list(map(list, entry.note.cuts))},
                "cells": [{"id": id, "start": start, "end": end} for (start, end), id in cells[entry.id].items()],
                "corrections": [correction._asdict() for correction in corrected[entry.id]],
            }
        after = stored[-1].number


def _event_lines(scope: Scope) -> Iterator[Line]:
    """Without the log's rows on exports, so that an unchanged memory gives the same lines each time."""
    cursor = None
    while True:
        with scope.reading() as ledger:
            page = audit.page(ledger, _PAGE, cursor)
        for event in (event for event in page.items if event.action != _EXPORT):
            ids = {"entry_ids": list(event.entry_ids), "cell_ids": list(event.cell_ids)}
            yield {"type": "event", **asdict(event), "at": event.at.isoformat(), **ids}
        if (cursor := page.next_cursor) is None:
            return


@dataclass(slots=True)
class _Archive:
    """An export, read and checked. A bad line is reported, and costs no other."""

    update: bool
    force: bool
    begun: bool = False
    ended: bool = False
    zone: ZoneInfo = field(default_factory=lambda: zone_named("UTC"))
    arrivals: list[Arrival] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    digests: set[str] = field(default_factory=set)
    report: Report = field(default_factory=Report)

    def read(self, line: Line | Skip, place: str) -> None:
        if not self.begun:
            _check_header(line)
            self.begun = True
        elif isinstance(line, Skip):
            self.report.skip(line)
        else:
            try:
                self._take(line, place)
            except InvalidInput as error:
                self.report.skip(Skip(place, str(error)))
            except (KeyError, TypeError, AttributeError):
                self.report.skip(Skip(place, "A field is missing, or of the wrong type."))

    def buries(self, source_id: str | None, stamp: str | None) -> bool:
        return bool(tombstones.Graves(self.keys, self.digests).among(tombstones.names(source_id, stamp)))

    def _take(self, line: Line, place: str) -> None:
        match line["type"]:
            case "entry":
                self.arrivals.append(self._arrival(line, place))
            case "event":
                self.events.append(_event(line))
            case "settings":
                self.zone = zone_named(line["timezone"])
            case "tombstone-key" if len(self.keys) < _MOST_KEYS:
                self.keys.append(_hex(line["key"]))
            case "tombstone":
                self.digests.add(_hex(line["digest"]))
            case "end":
                self.ended = True
            case _:
                raise InvalidInput("The line is of no type that an export has.")

    def _arrival(self, line: Line, place: str) -> Arrival:
        labels = (line.get("author") or "", line.get("tags") or (), line.get("private", False))
        source_id = validation.words(line["source_id"], "source_id", validation.MAX_SOURCE_ID_CHARS)
        draft = imported(Draft(line["text"], line["occurred_at"], source_id, *labels), self.zone, force=self.force)
        stamp = line.get("stamp") and validation.words(line["stamp"], "stamp", validation.MAX_SOURCE_ID_CHARS)
        cells = {Span(cell["start"], cell["end"]): cell["id"] for cell in line.get("cells", ())}
        id = line["id"] if is_id(line.get("id")) else None
        sound = cells if covers(draft.text, cells) else {}  # else the text was edited by hand: derive them again
        corrected = [_correction(one, draft.text) for one in line.get("corrections", ()) if sound]
        note = _note(line["note"]) if line.get("note") else None
        return Arrival(draft, place, stamp or None, self.update or self.force, id, sound, corrected, note)


def _check_header(line: Line | Skip) -> None:
    if not isinstance(line, dict) or line.get("type") != FORMAT:
        raise InvalidInput("This is not a Cairn export: its first line does not say so.")
    if line.get("version") != VERSION:
        raise InvalidInput("This export was written by a newer version. Upgrade to import it.")


def covers(text: str, cells: Mapping[Span, str]) -> bool:
    """Whether `cells` hold every word of `text`, as a substrate's would."""
    position = 0
    for cell in sorted(cells):
        if not (type(cell.start) is type(cell.end) is int and 0 <= cell.start < cell.end <= len(text)):
            return False
        words = cell.of(text)
        skipped = text[position : cell.start].replace(CUT, "").strip()
        if skipped or words != words.strip() or CUT in words or not is_id(cells[cell]):
            return False
        position = max(position, cell.end)
    return not text[position:].replace(CUT, "").strip()


def _correction(fields: Line, text: str) -> Correction:
    one = Correction(**fields)
    is_placed = type(one.start) is type(one.end) is int and 0 <= one.start < one.end <= len(text)
    if not is_placed or one.kind not in get_args(CorrectionKind) or not _CORRECTION_VALUE.fullmatch(one.value):
        raise InvalidInput("A correction is malformed.")
    return one


def _note(fields: Line) -> StoredNote:
    note = StoredNote(**fields)
    is_hashed = all(map(is_id, note[:3])) and re.fullmatch(r"[0-9TZ:.+-]{0,40}", note.date)
    is_sized = all(len(size) == 2 and type(size[0]) is type(size[1]) is int for size in note.cuts)
    if not (is_hashed and is_sized and type(note.titled) is bool and note.state in get_args(NoteState)):
        raise InvalidInput("What recognises its note is malformed.")
    return note._replace(cuts=tuple((tokens, characters) for tokens, characters in note.cuts))


def _event(line: Line) -> Event:
    ids = (tuple(line["entry_ids"]), tuple(line["cell_ids"]))
    counts = {validation.words(name, "A count's name", 40): count for name, count in line["counts"].items()}
    if not all(map(is_id, [line["id"], *ids[0], *ids[1]])) or not all(type(n) is int for n in counts.values()):
        raise InvalidInput("An event's ids or counts are malformed.")
    model = None if line["model"] is None else validation.words(line["model"], "model", validation.MAX_LABEL_CHARS)
    action = validation.words(line["action"], "action", 40)
    if (outcome := line.get("outcome")) not in (None, *audit.OUTCOMES):
        raise InvalidInput("An event's outcome is malformed.")
    return Event(line["id"], moment(line["at"], UTC, field="at"), action, model, counts, *ids, outcome)


def _hex(value: str) -> str:
    if not re.fullmatch("[0-9a-f]{32}", value):
        raise InvalidInput("A tombstone is malformed.")
    return value
