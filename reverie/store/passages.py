"""Queries on passages and their vectors."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import and_, bindparam, exists, func, select

from reverie.store.ledger import IDS, Ledger, mine
from reverie.store.tables import entries, occurrences, passages, vectors
from reverie.stored import StoredPassage
from reverie.text import Span


class Excerpt(NamedTuple):
    """A passage as it is shown."""

    source_id: str
    occurred_at: datetime
    author: str | None
    private: bool
    span: Span
    text: str


_ITS_VECTOR = and_(mine(vectors), vectors.c.passage_id == passages.c.id, vectors.c.model == bindparam("embedder"))
_ALL = (
    select(*passages.c[StoredPassage._fields[:-1]], vectors.c.vector)
    .outerjoin_from(passages, vectors, _ITS_VECTOR)
    .where(mine(passages))
)
_OF_ENTRIES = _ALL.where(passages.c.entry_id.in_(IDS))
_EXCERPTS = (
    select(passages.c.id, entries.c.source_id, entries.c.occurred_at, entries.c.author, entries.c.private)
    .add_columns(passages.c.start, passages.c.end)
    .add_columns(func.substr(entries.c.text, passages.c.start + 1, passages.c.end - passages.c.start))
    .join_from(passages, entries, and_(mine(entries), entries.c.id == passages.c.entry_id))
    .where(mine(passages), passages.c.id.in_(IDS))
)
_CELLS = (
    select(passages.c.id, occurrences.c.start, occurrences.c.cell_id)
    .join_from(passages, occurrences, and_(mine(occurrences), occurrences.c.entry_id == passages.c.entry_id))
    .where(mine(passages), passages.c.id.in_(IDS))
    .where(occurrences.c.start >= passages.c.start, occurrences.c.start < passages.c.end)
)
_UNEMBEDDED = select(passages.c.id, passages.c.entry_id).where(mine(passages), ~exists().where(_ITS_VECTOR))
_STILL_UNEMBEDDED = _UNEMBEDDED.where(passages.c.id.in_(IDS))
_UNREAD = select(passages.c.entry_id).where(mine(passages), passages.c.marks.is_(None)).limit(bindparam("most"))
_FORGET_READINGS = passages.update().where(mine(passages)).values(marks=None)
_SET_READING = (
    passages.update()
    .where(mine(passages), passages.c.id == bindparam("passage"))
    .values(analysis=bindparam("analysed"), marks=bindparam("marked"))
)
_DELETE = passages.delete().where(mine(passages), passages.c.entry_id.in_(IDS)).returning(passages.c.id)
_DELETE_VECTORS = vectors.delete().where(mine(vectors), vectors.c.passage_id.in_(IDS))
_DELETE_OTHER_VECTORS = vectors.delete().where(mine(vectors), vectors.c.model != bindparam("embedder"))


def of_entries(ledger: Ledger, entry_ids: Collection[str] | None) -> dict[str, list[StoredPassage]]:
    """The passages of these entries, or of all, in reading order, with the vectors of the memory's model."""
    model = ledger.state.embedder
    if entry_ids is None:
        rows = ledger.run(_ALL, embedder=model).all()
    else:
        rows = ledger.each(_OF_ENTRIES, entry_ids, embedder=model)
    found = defaultdict(list)
    for passage in sorted(map(StoredPassage._make, rows)):
        found[passage.entry_id].append(passage)
    return found


def excerpts(ledger: Ledger, passage_ids: Collection[int]) -> dict[int, Excerpt]:
    return {
        id: Excerpt(source_id, datetime.fromisoformat(at), author, private, Span(start, end), text)
        for id, source_id, at, author, private, start, end, text in ledger.each(_EXCERPTS, passage_ids)
    }


def cell_ids(ledger: Ledger, passage_ids: Collection[int]) -> dict[int, tuple[str, ...]]:
    found: dict[int, dict[str, None]] = {id: {} for id in passage_ids}
    for id, _, cell_id in sorted(map(tuple, ledger.each(_CELLS, passage_ids))):
        found[id][cell_id] = None
    return {id: tuple(cells) for id, cells in found.items()}


def insert(ledger: Ledger, new: Sequence[StoredPassage]) -> None:
    ledger.insert(passages, [{name: getattr(one, name) for name in StoredPassage._fields[:-1]} for one in new])
    _insert_vectors(ledger, ledger.state.embedder, {one.id: one.vector for one in new if one.vector})


def unread(ledger: Ledger, most: int) -> set[str]:
    """The entries of some passages that have no marks."""
    return set(ledger.run(_UNREAD, most=most).scalars())


def forget_readings(ledger: Ledger) -> None:
    ledger.run(_FORGET_READINGS)


def set_readings(ledger: Ledger, read: Sequence[StoredPassage]) -> None:
    for passage in read:
        ledger.run(_SET_READING, passage=passage.id, analysed=passage.analysis, marked=passage.marks)


def delete(ledger: Ledger, entry_ids: Collection[str]) -> None:
    ledger.each(_DELETE_VECTORS, [row.id for row in ledger.each(_DELETE, entry_ids)])


def unembedded(ledger: Ledger, model: str) -> list[int]:
    return sorted(ledger.run(_UNEMBEDDED, embedder=model).scalars())


def add_vectors(ledger: Ledger, model: str, made: Mapping[int, bytes]) -> set[str]:
    """Keep the vectors whose passages are still there and still lack one. Gives the entries that gained any."""
    wanted = ledger.each(_STILL_UNEMBEDDED, made, embedder=model)
    _insert_vectors(ledger, model, {row.id: made[row.id] for row in wanted})
    return {row.entry_id for row in wanted}


def keep_only_vectors_of(ledger: Ledger, model: str) -> None:
    ledger.run(_DELETE_OTHER_VECTORS, embedder=model)


def _insert_vectors(ledger: Ledger, model: str | None, made: Mapping[int, bytes]) -> None:
    ledger.insert(vectors, [{"passage_id": id, "model": model, "vector": vector} for id, vector in made.items()])
