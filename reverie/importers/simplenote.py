"""Simplenote's source/notes.json."""

from collections.abc import Iterator

from reverie.importers.markdown import plain_text
from reverie.importers.plain import unique_id
from reverie.importers.source import IN_TRASH, Item, Record, Source, identifier, numbered
from reverie.text.dates.stamps import Dates


def recognises(record: Record) -> bool:
    return "activeNotes" in record or "trashedNotes" in record


def read(record: Record, source: Source) -> Iterator[Item]:
    yield from source.each(numbered("note", record.get("activeNotes")), _entry)
    yield from (source.at(where).skip(IN_TRASH) for where, _ in numbered("trashed note", record.get("trashedNotes")))


def _entry(note: Record, source: Source) -> Item:
    text = note["content"].replace("\r\n", "\n")
    return source.entry(
        "table",  # format 1 knows these notes as plain records, and what it has forgotten must stay forgotten
        plain_text(text) if note.get("markdown") else text,
        Dates().read(note["creationDate"]),
        id=unique_id(identifier(note.get("id"))),
        tags=note.get("tags") or (),
    )
