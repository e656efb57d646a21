"""The parts of Reverie, bound to one user."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from reverie.caches import Caches
from reverie.errors import EmbedderMismatch, StoreUnavailable
from reverie.recall import analysis
from reverie.recall.vectors import pack
from reverie.records import Embedder
from reverie.store import Store
from reverie.store.ledger import Ledger
from reverie.text import Substrate


@dataclass(frozen=True, slots=True)
class Scope:
    user: str
    store: Store
    caches: Caches
    embedder: Embedder
    substrate: Substrate

    def reading(self) -> AbstractContextManager[Ledger]:
        return self.store.reading(self.user)

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Ledger]:
        with self.store.writing(self.user, create=create) as ledger:
            ledger.state.analysis_version = ledger.state.analysis_version or analysis.ANALYSIS_VERSION
            refuse_newer_analysis(ledger)
            yield ledger

    def settle(self) -> bool:
        """After words were erased: take them out of the caches, and scrub. Gives whether the scrub is done."""
        self.caches.refresh(self.user)
        return self.store.scrub(self.user)

    def check_embedder(self, ledger: Ledger) -> None:
        stored, ours = ledger.state.embedder, self.embedder.name
        if stored not in (None, ours):
            raise EmbedderMismatch(
                f"This memory was embedded with {stored}, but {ours} is in use. "
                f"Set CAIRN_EMBEDDER={stored}, or run `cairn reindex` to switch to {ours}."
            )

    def vectors(self, texts: Collection[str]) -> dict[str, bytes]:
        """Each text's vector, as it is stored. Slow, so never called inside a write."""
        distinct = list(dict.fromkeys(texts))
        return dict(zip(distinct, map(pack, self.embedder.embed(distinct)), strict=True)) if distinct else {}


def refuse_newer_analysis(ledger: Ledger) -> None:
    if ledger.state.analysis_version > analysis.ANALYSIS_VERSION:
        raise StoreUnavailable("This memory was indexed by a newer version. Upgrade to use it.")
