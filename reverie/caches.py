"""What each user has in memory: an index and a life, caught up with SQL at each use, within a bound on bytes."""

import time
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, TypeVar, cast

from reverie.recall import analysis
from reverie.recall.index import Index
from reverie.recall.tables import Passages
from reverie.store import Store, corrections, entries, passages
from reverie.store.ledger import Ledger
from reverie.stored import StoredEntry

if TYPE_CHECKING:
    from reverie.life import Life

Rows = tuple[Sequence[StoredEntry], Passages]

_OVERHEAD = 16_000  # bytes that a cache takes beyond its contents, so that many tiny ones are bounded too
_OVERSIZED_STAYS = 60  # seconds after its last use


class Follower(ABC):
    """Something derived from a memory, and the point in that memory's history at which it stands."""

    def __init__(self) -> None:
        self.basis: tuple[str, str | None] | None = None  # the generation and the embedder
        self.revision = 0
        self.unread = False  # the memory was read by an older version, so this stays empty
        self.unembedded: set[str] = set()  # entries that still wait for a vector
        self.nbytes = 0
        self._clear()

    def catch_up(self, ledger: Ledger, parts: Iterable["Follower"] = ()) -> None:
        """What one of the user's other `parts` holds already is not read from the store again."""
        state = ledger.state
        basis = (state.generation, state.embedder)
        is_afresh = basis != self.basis or state.revision < self.revision
        self.unread = ledger.exists and state.analysis_version != analysis.ANALYSIS_VERSION
        if not self.unread and (is_afresh or state.revision > self.revision):
            self.basis = None  # so that a failure halfway leads to a rebuild
            changed = None if is_afresh else set(ledger.changed_after(self.revision))
            current = (part for part in parts if (part.basis, part.revision) == (basis, state.revision))
            holder = next((part for part in current if isinstance(part, CachedLife)), None)
            self._load(ledger, *(holder.rows(changed) if holder else _rows(ledger, changed)), changed)
        if self.unread:
            self._clear()
        self.basis, self.revision = None if self.unread else basis, state.revision

    def _load(
        self, ledger: Ledger, present: Sequence[StoredEntry], by_entry: Passages, changed: Collection[str] | None
    ) -> None:
        if any(passage.marks is None for own in by_entry.values() for passage in own):
            self.unread = True
            return
        if changed is None:
            self._clear()
            self.unembedded = set()
        self.unembedded.difference_update(changed or ())
        self.unembedded.update(id for id, own in by_entry.items() for one in own if one.vector is None)
        self.nbytes = self._update(ledger, present, by_entry, changed)

    @abstractmethod
    def _clear(self) -> None: ...

    @abstractmethod
    def _update(
        self, ledger: Ledger, present: Sequence[StoredEntry], by_entry: Passages, changed: Collection[str] | None
    ) -> int:
        """Put `present` in place of the entries that changed. Gives the new size in bytes."""


class CachedIndex(Follower):
    def _clear(self) -> None:
        self.index = Index()

    def _update(
        self, ledger: Ledger, present: Sequence[StoredEntry], by_entry: Passages, changed: Collection[str] | None
    ) -> int:
        self.index.update(present, by_entry, changed or ())
        return self.index.nbytes


class CachedLife(Follower):
    life: "Life"

    def catch_up(self, ledger: Ledger, parts: Iterable[Follower] = ()) -> None:
        super().catch_up(ledger)
        if self.life.zone != ledger.state.timezone:
            self.life = self.life.updated((), (), ledger.state.timezone)

    def rows(self, entry_ids: Collection[str] | None) -> Rows:
        found = [entry for entry in self.life.entries if entry_ids is None or entry.id in entry_ids]
        return [entry.stored for entry in found], {entry.id: entry.passages for entry in found}

    def _clear(self) -> None:
        from reverie.life import Life  # the language rules are slow to import, and a recall needs none

        self.life = Life()

    def _update(
        self, ledger: Ledger, present: Sequence[StoredEntry], by_entry: Passages, changed: Collection[str] | None
    ) -> int:
        from reverie.life import ReadEntry

        corrected = corrections.of_entries(ledger, changed)
        come = [ReadEntry(entry, by_entry[entry.id], corrected[entry.id]) for entry in present]
        self.life = self.life.updated(set(changed or ()), come, ledger.state.timezone)
        return sum(entry.nbytes for entry in self.life.entries)


def _rows(ledger: Ledger, entry_ids: Collection[str] | None) -> Rows:
    present = entries.oldest_first(ledger) if entry_ids is None else entries.find(ledger, entry_ids)
    return present, passages.of_entries(ledger, entry_ids)


Part = TypeVar("Part", bound=Follower)


@dataclass(slots=True)
class Cached:
    """One user's parts. Each is made at its first use."""

    lock: Lock = field(default_factory=Lock)
    parts: dict[type[Follower], Follower] = field(default_factory=dict)
    nbytes: int = 0
    used: float = field(default_factory=time.monotonic)
    swept: Hashable = None  # the store's fingerprint at the last sweep


class Caches:
    """The least recently used go first.

    A user who alone is over the bound stands beside the others, one such at a time and only while in use.
    Pushing them out would make everyone rebuild, and would not make that one fit.
    """

    def __init__(self, store: Store, most_bytes: int) -> None:
        self._store = store
        self._cached: OrderedDict[str, Cached] = OrderedDict()
        self._lock = Lock()
        self.most_bytes = most_bytes
        self.nbytes = 0
        self.builds = 0

    def __len__(self) -> int:
        return len(self._cached)

    @contextmanager
    def current(self, user: str, part: type[Part]) -> Iterator[tuple[Ledger, Part]]:
        """A snapshot of the memory, with a part that stands at exactly that snapshot."""
        with self._lock:
            cached = self._cached.get(user) or self._cached.setdefault(user, Cached())
            self._cached.move_to_end(user)
            cached.used = time.monotonic()
        with self._caught_up(user, cached, part) as ledger:
            yield ledger, cast(Part, cached.parts[part])

    def refresh(self, user: str) -> None:
        """Catch up now, so that what was erased leaves the cache without waiting for the next read."""
        if cached := self._cached.get(user):
            try:
                with self._caught_up(user, cached):
                    pass
            except Exception:  # a cache that can't catch up must go; the next read reports the cause
                self.drop(user)

    def sweep(self) -> None:
        """Catch up with what other processes erased, also for users whom nobody reads here."""
        with self._lock:
            present = dict(self._cached)
        fingerprints = self._store.fingerprints(present) if present else {}
        for user, cached in present.items():
            idle = time.monotonic() - cached.used > _OVERSIZED_STAYS
            if user not in fingerprints or (idle and cached.nbytes > self.most_bytes):
                self.drop(user)
            elif fingerprints[user] != cached.swept:
                self.refresh(user)
                cached.swept = fingerprints[user]

    def users(self) -> list[str]:
        with self._lock:
            return list(self._cached)

    def drop(self, user: str) -> None:
        with self._lock:
            if cached := self._cached.pop(user, None):
                self.nbytes -= cached.nbytes

    @contextmanager
    def _caught_up(self, user: str, cached: Cached, wanted: type[Follower] | None = None) -> Iterator[Ledger]:
        with cached.lock, self._store.reading(user) as ledger:
            if wanted and wanted not in cached.parts:
                cached.parts[wanted] = wanted()
            for part in cached.parts.values():
                basis = part.basis
                part.catch_up(ledger, cached.parts.values())
                self.builds += isinstance(part, CachedIndex) and ledger.exists and part.basis not in (None, basis)
            if not ledger.exists:
                self.drop(user)
            elif (nbytes := _OVERHEAD + sum(part.nbytes for part in cached.parts.values())) != cached.nbytes:
                self._weigh(user, cached, nbytes)
            yield ledger

    def _weigh(self, user: str, cached: Cached, nbytes: int) -> None:
        with self._lock:
            if self._cached.get(user) is not cached:
                return
            self.nbytes += nbytes - cached.nbytes
            cached.nbytes = nbytes
            if self.nbytes > self.most_bytes:
                for other in self._surplus():
                    self.nbytes -= self._cached.pop(other).nbytes

    def _surplus(self) -> list[str]:
        oversized = [user for user, cached in self._cached.items() if cached.nbytes > self.most_bytes]
        excess = self.nbytes - self.most_bytes - sum(self._cached[user].nbytes for user in oversized)
        surplus = oversized[:-1]
        for user, cached in self._cached.items():
            if excess <= 0:
                break
            if 0 < cached.nbytes <= self.most_bytes:
                surplus.append(user)
                excess -= cached.nbytes
        return surplus
