"""The search indexes in memory: one per user, caught up with SQL at each use, within a bound on bytes."""

from collections import OrderedDict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock

from reverie.recall.index import ANALYSIS_VERSION, Index, IndexedEntry, IndexedPassage
from reverie.store import Store, passages
from reverie.store.ledger import Ledger

_OVERHEAD = 16_000  # bytes that an index takes beyond its arrays, so that many tiny ones are bounded too


@dataclass(slots=True)
class Cached:
    """One user's index, and the point in their history that it stands at."""

    lock: Lock = field(default_factory=Lock)
    index: Index = field(default_factory=Index)
    basis: tuple[str, str | None] | None = None  # the generation and the embedder
    revision: int = 0
    unembedded: set[str] = field(default_factory=set)  # entries that still wait for a vector
    nbytes: int = 0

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
    """The least recently used go first. The one in use always stays, even if it alone is over the bound."""

    def __init__(self, store: Store, most_bytes: int) -> None:
        self._store = store
        self._cached: OrderedDict[str, Cached] = OrderedDict()
        self._lock = Lock()
        self.most_bytes = most_bytes
        self.nbytes = 0

    def __len__(self) -> int:
        return len(self._cached)

    @contextmanager
    def current(self, user: str) -> Iterator[tuple[Ledger, Cached]]:
        """A snapshot of the memory, with an index that stands at exactly that snapshot."""
        with self._lock:
            cached = self._cached.get(user) or self._cached.setdefault(user, Cached())
            self._cached.move_to_end(user)
        with self._caught_up(user, cached) as ledger:
            yield ledger, cached

    def refresh(self, user: str) -> None:
        """Catch up now, if there is an index, so that what was erased leaves it without waiting for a recall."""
        if cached := self._cached.get(user):
            with self._caught_up(user, cached):
                pass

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
                self._weigh(user, cached)
            yield ledger

    def _weigh(self, user: str, cached: Cached) -> None:
        nbytes = cached.index.nbytes + _OVERHEAD
        with self._lock:
            if self._cached.get(user) is cached:
                self.nbytes += nbytes - cached.nbytes
                cached.nbytes = nbytes
            while self.nbytes > self.most_bytes and (oldest := next((u for u in self._cached if u != user), None)):
                self.nbytes -= self._cached.pop(oldest).nbytes
