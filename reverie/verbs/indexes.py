"""The search indexes in memory: one per user, caught up with SQL at each use, within a bound on bytes."""

import time
from collections import OrderedDict
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock

from reverie.recall.index import ANALYSIS_VERSION, Index, IndexedEntry, IndexedPassage
from reverie.store import Store, passages
from reverie.store.ledger import Ledger

_OVERHEAD = 16_000  # bytes that an index takes beyond its arrays, so that many tiny ones are bounded too
_OVERSIZED_STAYS = 60  # seconds after its last use


@dataclass(slots=True)
class Cached:
    """One user's index, and the point in their history that it stands at."""

    lock: Lock = field(default_factory=Lock)
    index: Index = field(default_factory=Index)
    basis: tuple[str, str | None] | None = None  # the generation and the embedder
    revision: int = 0
    unembedded: set[str] = field(default_factory=set)  # entries that still wait for a vector
    nbytes: int = 0
    used: float = field(default_factory=time.monotonic)
    swept: Hashable = None  # the store's fingerprint at the last sweep

    def catch_up(self, ledger: Ledger) -> None:
        state = ledger.state
        basis = (state.generation, state.embedder)
        if state.analysis_version != ANALYSIS_VERSION:
            self._clear()
        elif basis != self.basis or state.revision < self.revision:
            self._clear()
            self._load(ledger, None)
            self.basis = basis
        elif state.revision > self.revision:
            self.basis = None  # so that a failure halfway leads to a rebuild
            self._load(ledger, ledger.changed_after(self.revision))
            self.basis = basis
        self.revision = state.revision

    def _clear(self) -> None:
        self.index, self.basis, self.unembedded = Index(), None, set()

    def _load(self, ledger: Ledger, entry_ids: Collection[str] | None) -> None:
        stored = passages.of_entries(ledger, entry_ids)
        present = [
            IndexedEntry(*heading, [IndexedPassage(one.id, one.analysis, one.vector) for one in stored[heading.id]])
            for heading in passages.headings(ledger, entry_ids)
        ]
        self.index.update(present, set(entry_ids or ()) - {entry.id for entry in present})
        self.unembedded.difference_update(entry_ids or ())
        self.unembedded.update(entry.id for entry in present if any(one.vector is None for one in entry.passages))


class Indexes:
    """The least recently used go first.

    An index that alone is over the bound stands beside the others, one such at a time and only while it is in use.
    Pushing them out would make everyone rebuild, and would not make it fit.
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
    def current(self, user: str) -> Iterator[tuple[Ledger, Cached]]:
        """A snapshot of the memory, with an index that stands at exactly that snapshot."""
        with self._lock:
            cached = self._cached.get(user) or self._cached.setdefault(user, Cached())
            self._cached.move_to_end(user)
            cached.used = time.monotonic()
        with self._caught_up(user, cached) as ledger:
            yield ledger, cached

    def refresh(self, user: str) -> None:
        """Catch up now, if there is an index, so that what was erased leaves it without waiting for a recall."""
        if cached := self._cached.get(user):
            try:
                with self._caught_up(user, cached):
                    pass
            except Exception:  # an index that can't catch up must go; the next recall reports the cause
                self.drop(user)

    def sweep(self) -> None:
        """Catch up with what other processes erased, also for users whom nobody reads here."""
        with self._lock:
            held = dict(self._cached)
        fingerprints = self._store.fingerprints(held) if held else {}
        for user, cached in held.items():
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
    def _caught_up(self, user: str, cached: Cached) -> Iterator[Ledger]:
        with cached.lock, self._store.reading(user) as ledger:
            before = (cached.basis, cached.revision)
            cached.catch_up(ledger)
            if not ledger.exists:
                self.drop(user)
            elif before != (cached.basis, cached.revision):
                self.builds += before[0] != cached.basis
                self._weigh(user, cached)
            yield ledger

    def _weigh(self, user: str, cached: Cached) -> None:
        nbytes = cached.index.nbytes + _OVERHEAD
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
