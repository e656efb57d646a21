"""Tombstones: keyed hashes of the names that must not come back.

The key lies beside them, in the store and in an export. Whoever holds either can test a guess at a name.
"""

import hmac
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import select

from reverie.store.ledger import IDS, Ledger, mine
from reverie.store.tables import tombstones
from reverie.stored import StoredEntry

_ALL = select(tombstones.c.digest).where(mine(tombstones))
_AMONG = _ALL.where(tombstones.c.digest.in_(IDS))
_DELETE = tombstones.delete().where(mine(tombstones), tombstones.c.digest.in_(IDS))


class Graves(NamedTuple):
    """Tombstones that were read at once, for work that tests many names."""

    keys: Collection[str]
    digests: set[str]

    def among(self, wanted: Collection[str]) -> set[str]:
        named = digests(self.keys, wanted) if self.digests else {}
        return {name for digest, name in named.items() if digest in self.digests}


def names(source_id: str | None, stamp: str | None) -> list[str]:
    """What an entry is buried under. One from a source without ids takes its whole timestamp along."""
    return [f"{kind}:{name}" for kind, name in (("id", source_id), ("stamp", stamp)) if name is not None]


def bury(ledger: Ledger, entries: Iterable[StoredEntry]) -> None:
    bury_names(ledger, {name for entry in entries for name in names(entry.source_id, entry.stamp)})


def bury_names(ledger: Ledger, unwanted: Collection[str]) -> None:
    add(ledger, set(digests(ledger.state.tombstone_keys[:1], unwanted)))


def buried(ledger: Ledger, wanted: Collection[str]) -> set[str]:
    named = digests(ledger.state.tombstone_keys, wanted)
    return {named[row.digest] for row in ledger.each(_AMONG, named)}


def lift(ledger: Ledger, unwanted: Collection[str]) -> None:
    ledger.each(_DELETE, digests(ledger.state.tombstone_keys, unwanted))


def add(ledger: Ledger, given: set[str]) -> None:
    new = given - {row.digest for row in ledger.each(_AMONG, given)}
    ledger.insert(tombstones, [{"digest": digest} for digest in new])


def every_digest(ledger: Ledger) -> list[str]:
    return sorted(ledger.run(_ALL).scalars())


def digests(keys: Collection[str], wanted: Collection[str]) -> dict[str, str]:
    """Each name, by its digest under each key."""
    return {_digest(key, name): name for key in keys for name in wanted}


def _digest(key: str, name: str) -> str:
    return hmac.digest(bytes.fromhex(key), name.encode(), "sha256")[:16].hex()
