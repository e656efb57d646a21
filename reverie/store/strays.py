"""Queries for the doctor: derived rows that belong to nothing, or that disagree with themselves."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Table, and_, bindparam, exists, func, select

from reverie.store.cells import fingerprint
from reverie.store.ledger import IDS, Ledger, mine
from reverie.store.tables import cells, corrections, entries, occurrences, passages, vectors
from reverie.text.folding import fold

# In the order of removal: a row can become a stray when the one before it goes.
_STRAYS: dict[Table, ColumnElement[bool]] = {
    occurrences: ~exists().where(mine(entries), entries.c.id == occurrences.c.entry_id),
    cells: ~exists().where(mine(occurrences), occurrences.c.cell_id == cells.c.id),
    passages: ~exists().where(mine(entries), entries.c.id == passages.c.entry_id),
    corrections: ~exists().where(mine(entries), entries.c.id == corrections.c.entry_id),
    vectors: ~exists().where(mine(passages), passages.c.id == vectors.c.passage_id),
}
_MISSHAPEN = and_(
    mine(vectors), vectors.c.model == bindparam("embedder"), func.length(vectors.c.vector) != bindparam("size")
)
_CELLS = select(*cells.c["id", "template", "fingerprint", "folded"]).where(mine(cells), cells.c.id.in_(IDS))
_DROP_CELLS = cells.delete().where(mine(cells), cells.c.id.in_(IDS))


def count(ledger: Ledger) -> int:
    queries = (select(func.count()).select_from(table).where(mine(table), stray) for table, stray in _STRAYS.items())
    return sum(ledger.run(query).scalar_one() for query in queries)


def remove(ledger: Ledger) -> None:
    for table, stray in _STRAYS.items():
        ledger.run(table.delete().where(mine(table), stray))


def count_misshapen_vectors(ledger: Ledger, size: int) -> int:
    query = select(func.count()).select_from(vectors).where(_MISSHAPEN)
    found: int = ledger.run(query, embedder=ledger.state.embedder, size=size).scalar_one()
    return found


def remove_misshapen_vectors(ledger: Ledger, size: int) -> None:
    ledger.run(vectors.delete().where(_MISSHAPEN), embedder=ledger.state.embedder, size=size)


def templates(ledger: Ledger, cell_ids: Collection[str]) -> dict[str, str]:
    """The templates of those of these cells that exist, and that a search or a repeat would find."""
    return {
        id: template
        for id, template, *keys in ledger.each(_CELLS, cell_ids)
        if keys == [fingerprint(template), fold(template)]
    }


def drop_cells(ledger: Ledger, cell_ids: Collection[str]) -> None:
    ledger.each(_DROP_CELLS, cell_ids)
