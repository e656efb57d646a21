"""Queries on the owner's corrections."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import select

from reverie.store.ledger import IDS, Ledger, mine
from reverie.store.tables import corrections
from reverie.stored import Correction

_ALL = select(corrections.c.entry_id, *(corrections.c[name] for name in Correction._fields)).where(mine(corrections))
_OF_ENTRIES = _ALL.where(corrections.c.entry_id.in_(IDS))
_DELETE = corrections.delete().where(mine(corrections), corrections.c.entry_id.in_(IDS))


def of_entries(ledger: Ledger, entry_ids: Collection[str] | None) -> dict[str, list[Correction]]:
    """Those of these entries, or of all."""
    found = defaultdict(list)
    for entry_id, *fields in sorted(
        map(tuple, ledger.run(_ALL) if entry_ids is None else ledger.each(_OF_ENTRIES, entry_ids))
    ):
        found[entry_id].append(Correction(*fields))
    return found


def put(ledger: Ledger, by_entry: Mapping[str, Iterable[Correction]]) -> None:
    """Make these the corrections of their entries."""
    ledger.each(_DELETE, by_entry)
    ledger.insert(corrections, [{"entry_id": id, **one._asdict()} for id, own in by_entry.items() for one in set(own)])
