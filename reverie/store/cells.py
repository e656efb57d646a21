"""Queries on cells and their occurrences."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from hashlib import blake2b
from typing import Any, NamedTuple

from sqlalchemy import String, and_, bindparam, exists, func, or_, select

from reverie.errors import NotFound
from reverie.records import Cell, Page
from reverie.store import paging
from reverie.store.entries import within
from reverie.store.ledger import IDS, Ledger, is_id, mine, new_id
from reverie.store.tables import cells, entries, events, occurrences
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.words import words
from reverie.times import Period, from_instant, instant


class Dropped(NamedTuple):
    """How many cells went, and how many of them had been sent to a model."""

    cells: int = 0
    already_sent: int = 0


_ITS_ENTRY = and_(mine(entries), entries.c.id == occurrences.c.entry_id)
_ALL = select(cells.c.id, cells.c.number, cells.c.template, cells.c.last_sent).where(mine(cells))
_BY_ID = _ALL.where(cells.c.id.in_(IDS))
_BY_FINGERPRINT = select(cells.c.template, cells.c.id).where(mine(cells), cells.c.fingerprint.in_(IDS))
_SIGHTINGS = (
    select(occurrences.c.cell_id, entries.c.instant, entries.c.number, entries.c.occurred_at, entries.c.id)
    .join_from(occurrences, entries, _ITS_ENTRY)
    .where(mine(occurrences), occurrences.c.cell_id.in_(IDS))
)
_PLACES = select(occurrences.c.entry_id, occurrences.c.start, occurrences.c.end).where(
    mine(occurrences), occurrences.c.cell_id == bindparam("cell_id")
)
_LIFT = occurrences.delete().where(mine(occurrences), occurrences.c.entry_id.in_(IDS))
_DROP = (
    cells.delete()
    .where(mine(cells), cells.c.id.in_(IDS), ~exists().where(mine(occurrences), occurrences.c.cell_id == cells.c.id))
    .returning(cells.c.last_sent)
)
_FOLDED = select(cells.c.number, cells.c.template, cells.c.folded).where(mine(cells))
_REFOLD = cells.update().where(mine(cells), cells.c.number == bindparam("cell")).values(folded=bindparam("plain"))
_ENTRY_SENT = select(func.max(events.c.instant)).where(
    mine(events), events.c.model.is_not(None), events.c.entry_ids.cast(String).like(bindparam("quoted"))
)
_SENT = (
    cells.update()
    .where(mine(cells), cells.c.id.in_(IDS), or_(cells.c.last_sent.is_(None), cells.c.last_sent < bindparam("at")))
    .values(last_sent=bindparam("at"))
)


def get(ledger: Ledger, cell_id: str) -> Cell:
    found = ledger.each(_BY_ID, [cell_id]) if is_id(cell_id) else []
    if not found:
        raise NotFound("There is no cell with that id.")
    return _with_sightings(ledger, found)[0]


def page(
    ledger: Ledger, q: str | None, entry_id: str | None, period: Period, limit: int, cursor: str | None
) -> Page[Cell]:
    """In the order in which they were claimed."""
    filters = [cells.c.folded.contains(word, autoescape=True) for word in fold(q or "").split()]
    filters += [cells.c.number > 0] if filters else []  # always true, and has the table read in its own order
    if where := within(period) + ([] if entry_id is None else [entries.c.id == entry_id]):
        entry_ids = select(entries.c.id).where(mine(entries), *where)
        seen = select(occurrences.c.cell_id).where(mine(occurrences), occurrences.c.entry_id.in_(entry_ids))
        filters.append(cells.c.id.in_(seen))
    total = ledger.run(select(func.count()).where(mine(cells), *filters)).scalar_one()
    if cursor is not None:
        filters.append(cells.c.number > paging.position(cursor, 1)[0])
    rows = ledger.run(_ALL.where(*filters).order_by(cells.c.number).limit(limit + 1)).all()
    found, next_cursor = paging.split(rows, limit, lambda row: paging.cursor_at(row.number))
    listed = _with_sightings(ledger, found)
    if entry_id is not None:  # a cell that went from another entry did not go from this one
        latest = ledger.run(_ENTRY_SENT, quoted=f'%"{entry_id}"%').scalar()
        sent = [one.last_sent and latest and min(one.last_sent, from_instant(latest)) for one in listed]
        listed = [replace(one, last_sent=at or None) for one, at in zip(listed, sent, strict=True)]
    return Page(listed, total, next_cursor)


def places(ledger: Ledger, cell_id: str) -> dict[str, list[Span]]:
    """Where a cell stands, by entry."""
    found = defaultdict(list)
    for entry_id, start, end in ledger.run(_PLACES, cell_id=cell_id):
        found[entry_id].append(Span(start, end))
    return dict(found)


def claim(ledger: Ledger, templates: Mapping[str, str | None]) -> dict[str, str]:
    """The id of each template's cell. A new one is claimed, under the id wished for it if that is free."""
    fingerprints = {template: fingerprint(template) for template in templates}
    ids: dict[str, str] = dict(ledger.each(_BY_FINGERPRINT, fingerprints.values()))
    wishes = {wish for template, wish in templates.items() if wish and template not in ids}
    taken = {row.id for row in ledger.each(_BY_ID, wishes)}
    rows = []
    for template, wish in templates.items():
        if template not in ids:
            ids[template] = wish if wish and wish not in taken else new_id()
            taken.add(ids[template])
            keys = {"number": ledger.next_number(), "id": ids[template], "fingerprint": fingerprints[template]}
            rows.append({**keys, "template": template, "folded": fold(template)})
    ledger.insert(cells, rows)
    return ids


def place(ledger: Ledger, placed: Sequence[tuple[str, Span, str]]) -> None:
    """Add occurrences, each an entry's id, a span and a cell's id."""
    rows = [{"entry_id": entry, "start": start, "end": end, "cell_id": cell} for entry, (start, end), cell in placed]
    ledger.insert(occurrences, rows)


def lift(ledger: Ledger, entry_ids: Collection[str]) -> None:
    """Remove every occurrence in these entries."""
    ledger.each(_LIFT, entry_ids)


def drop_unseen(ledger: Ledger, cell_ids: Collection[str]) -> Dropped:
    """Delete those of these cells that no longer stand anywhere."""
    rows = ledger.each(_DROP, cell_ids)
    return Dropped(len(rows), sum(row.last_sent is not None for row in rows))


def census(ledger: Ledger) -> Dropped:
    """What would go with the whole memory."""
    return Dropped(*ledger.run(select(func.count(), func.count(cells.c.last_sent)).where(mine(cells))).one())


def mark_sent(ledger: Ledger, cell_ids: Collection[str], at: datetime) -> None:
    ledger.each(_SENT, cell_ids, at=instant(at))


def pass_on_sent(ledger: Ledger, old_ids: Collection[str], new: Mapping[str, str]) -> None:
    """A cell that is mostly the words of one that went to a model has gone there too. `new` has ids by template."""
    sent = [(set(words(row.template)), row.last_sent) for row in ledger.each(_BY_ID, old_ids) if row.last_sent]
    by_word = defaultdict(list)
    for one in sent:
        for word in one[0]:
            by_word[word].append(one)
    for template, cell_id in new.items() if sent else ():
        own = set(words(template))
        near = min((by_word[word] for word in sorted(own) if word in by_word), key=len, default=[])
        if times := [at for theirs, at in near if 3 * len(own & theirs) >= 2 * len(own)]:
            ledger.each(_SENT, [cell_id], at=max(times))


def refold(ledger: Ledger) -> None:
    """Bring what cells are searched by up to date, after an upgrade that changed the fold."""
    for number, template, folded in ledger.run(_FOLDED).all():
        if fold(template) != folded:
            ledger.run(_REFOLD, cell=number, plain=fold(template))


def fingerprint(template: str) -> int:
    return int.from_bytes(blake2b(template.encode(), digest_size=6).digest(), signed=True)


def _with_sightings(ledger: Ledger, rows: Sequence[Any]) -> list[Cell]:
    sightings = defaultdict(list)
    for sighting in sorted(ledger.each(_SIGHTINGS, [row.id for row in rows]), key=tuple):
        sightings[sighting.cell_id].append(sighting)
    return [
        Cell(
            id=row.id,
            template=row.template,
            count=len(seen),
            first_seen=datetime.fromisoformat(seen[0].occurred_at),
            last_seen=datetime.fromisoformat(seen[-1].occurred_at),
            entry_ids=tuple(dict.fromkeys(sighting.id for sighting in seen)),
            last_sent=None if row.last_sent is None else from_instant(row.last_sent),
        )
        for row in rows
        if (seen := sightings[row.id])
    ]
