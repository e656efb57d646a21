"""Queries on entries."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, literal_column, or_, select, tuple_

from reverie.errors import NotFound
from reverie.records import Entry, Month, Occurrence, Page
from reverie.store import paging
from reverie.store.ledger import IDS, Ledger, is_id, mine
from reverie.store.tables import entries, occurrences
from reverie.stored import StoredEntry, StoredNote
from reverie.text import CUT, Span, template
from reverie.times import Period, instant

_ALL = select(*(entries.c[name] for name in StoredEntry.__dataclass_fields__)).where(mine(entries))
_BY = {name: _ALL.where(entries.c[name].in_(IDS)) for name in ("id", "source_id", "stamp")}
_VERSIONS = select(entries.c.id, entries.c.version).where(mine(entries), entries.c.id.in_(IDS))
_IN_TIME = _ALL.order_by(entries.c.instant, entries.c.number)
_ARRIVED = _ALL.where(entries.c.number > bindparam("after")).order_by(entries.c.number).limit(bindparam("most"))
_DELETE = entries.delete().where(mine(entries), entries.c.id.in_(IDS))
_NOTES = _ALL.where(
    or_(
        entries.c.note.is_not(None),
        entries.c.source_id.startswith("notes:"),
        entries.c.source_id.startswith("notes/"),
        (entries.c.source_id == entries.c.id) & entries.c.text.contains(CUT),
    )
).order_by(entries.c.number)
_SET_NOTE = entries.update().where(mine(entries), entries.c.id == bindparam("of"), entries.c.version == bindparam("at"))
_OCCURRENCES = (
    select(occurrences.c.entry_id, occurrences.c.start, occurrences.c.end, occurrences.c.cell_id)
    .where(mine(occurrences), occurrences.c.entry_id.in_(IDS))
    .order_by(occurrences.c.entry_id, occurrences.c.start, occurrences.c.end)
)


def find(ledger: Ledger, values: Collection[str], by: str = "id") -> list[StoredEntry]:
    """The entries whose `id`, `source_id` or `stamp` is among `values`."""
    return [_stored(row) for row in ledger.each(_BY[by], values)]


def notes(ledger: Ledger) -> list[StoredEntry]:
    """The entries that may come from notes. In format 1, a cut took an undated note's source id away."""
    return [_stored(row) for row in ledger.run(_NOTES)]


def set_note(ledger: Ledger, entry: StoredEntry, note: StoredNote) -> None:
    """Record where a note now lies, unless its entry changed since it was read. Nothing is derived from this."""
    ledger.run(_SET_NOTE, of=entry.id, at=entry.version, note=json.dumps(note), stamp=None)


def versions(ledger: Ledger, entry_ids: Collection[str]) -> dict[str, str]:
    return dict(ledger.each(_VERSIONS, entry_ids))


def any_private(ledger: Ledger, entry_ids: Collection[str]) -> bool:
    return bool(ledger.each(_VERSIONS.where(entries.c.private), entry_ids))


def get(ledger: Ledger, entry_id: str) -> StoredEntry:
    found = find(ledger, [entry_id]) if is_id(entry_id) else []
    if not found:
        raise NotFound("There is no entry with that id.")
    return found[0]


def oldest_first(ledger: Ledger) -> list[StoredEntry]:
    return [_stored(row) for row in ledger.run(_IN_TIME).all()]


def arrived_after(ledger: Ledger, number: int, most: int) -> list[StoredEntry]:
    return [_stored(row) for row in ledger.run(_ARRIVED, after=number, most=most)]


def page(
    ledger: Ledger, source_id: str | None, period: Period, among: Collection[int] | None, limit: int, cursor: str | None
) -> Page[Entry]:
    """Newest first, `among` the entries with these numbers."""
    filters = within(period) + ([] if source_id is None else [entries.c.source_id == source_id])
    if among is not None:  # written into the statement, since there may be more than a statement takes parameters
        filters.append(entries.c.number.in_(bindparam("among", sorted(among), literal_execute=True)))
    total = ledger.run(select(func.count()).where(mine(entries), *filters)).scalar_one()
    if cursor is not None:
        filters.append(tuple_(entries.c.instant, entries.c.number) < paging.position(cursor, 2))
    newest = _ALL.where(*filters).order_by(entries.c.instant.desc(), entries.c.number.desc()).limit(limit + 1)
    found, next_cursor = paging.split([_stored(row) for row in ledger.run(newest)], limit, cursor_after)
    return Page(with_cells(ledger, found), total, next_cursor)


def cursor_after(entry: StoredEntry) -> str:
    return paging.cursor_at(instant(entry.occurred_at), entry.number)


def within(period: Period) -> list[ColumnElement[bool]]:
    since = [entries.c.instant >= instant(period.since)] if period.since else []
    return since + ([entries.c.instant <= instant(period.until)] if period.until else [])


def months(ledger: Ledger) -> list[Month]:
    month = func.substr(entries.c.occurred_at, literal_column("1"), literal_column("7"))
    rows = ledger.run(select(month, func.count()).where(mine(entries)).group_by(month))
    return [Month(*row) for row in sorted(map(tuple, rows))]


def cells_of(ledger: Ledger, entry_ids: Collection[str]) -> dict[str, dict[Span, str]]:
    """For each entry, where its cells stand and their ids, in reading order."""
    found: dict[str, dict[Span, str]] = {entry_id: {} for entry_id in entry_ids}
    for entry_id, start, end, cell_id in ledger.each(_OCCURRENCES, found):
        found[entry_id][Span(start, end)] = cell_id
    return found


def cells_under(ledger: Ledger, quoted: Sequence[tuple[str, Span]]) -> list[tuple[str, ...]]:
    """The ids of the cells that overlap each span of an entry."""
    rows = ledger.each(_OCCURRENCES, {entry_id for entry_id, _ in quoted})
    # As columns, since a row's fields are slow to get at by name, and a preview may bring many thousands.
    columns = {id: list(zip(*own, strict=True)) for id, own in groupby(rows, key=itemgetter(0))}

    def under(entry_id: str, span: Span) -> tuple[str, ...]:
        _, starts, ends, cell_ids = columns.get(entry_id, [()] * 4)
        return tuple(dict.fromkeys(cell_ids[bisect_right(ends, span.start) : bisect_left(starts, span.end)]))

    return [under(entry_id, span) for entry_id, span in quoted]


def with_cells(ledger: Ledger, stored: Sequence[StoredEntry]) -> list[Entry]:
    cells = cells_of(ledger, [entry.id for entry in stored])
    return [
        Entry(
            id=entry.id,
            source_id=entry.source_id,
            text=entry.text,
            occurred_at=entry.occurred_at,
            author=entry.author,
            tags=entry.tags,
            private=entry.private,
            cells=tuple(Occurrence(id, template(entry.text, span), *span) for span, id in cells[entry.id].items()),
            version=entry.version,
        )
        for entry in stored
    ]


def insert(ledger: Ledger, stored: Sequence[StoredEntry]) -> None:
    rows = [
        {name: getattr(entry, name) for name in StoredEntry.__dataclass_fields__}
        | {"occurred_at": entry.occurred_at.isoformat(), "instant": instant(entry.occurred_at)}
        | {"note": entry.note and json.dumps(entry.note)}
        for entry in stored
    ]
    ledger.insert(entries, rows)


def delete(ledger: Ledger, entry_ids: Collection[str]) -> None:
    ledger.each(_DELETE, entry_ids)


def _stored(row: Sequence[Any]) -> StoredEntry:
    id, number, version, source_id, stamp, occurred_at, author, tags, private, text, note = row
    at = datetime.fromisoformat(occurred_at)
    return StoredEntry(
        id, number, version, source_id, stamp, at, author, tuple(tags), private, text, note and _note(note)
    )


def _note(stored: str) -> StoredNote:
    note = StoredNote(*json.loads(stored))
    return note._replace(cuts=tuple((tokens, characters) for tokens, characters in note.cuts))
