"""The parts of Reverie, bound to one user."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from reverie.errors import EmbedderMismatch, StoreUnavailable
from reverie.recall.embedders import Embedder
from reverie.recall.index import ANALYSIS_VERSION, pack
from reverie.store import Store
from reverie.store.ledger import Ledger
from reverie.substrate import Substrate
from reverie.verbs.indexes import Indexes


@dataclass(frozen=True, slots=True)
class Scope:
    user: str
    store: Store
    indexes: Indexes
    embedder: Embedder
    substrate: Substrate

    def reading(self) -> AbstractContextManager[Ledger]:
        return self.store.reading(self.user)

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Ledger]:
        with self.store.writing(self.user, create=create) as ledger:
            ledger.state.analysis_version = ledger.state.analysis_version or ANALYSIS_VERSION
            refuse_newer_analysis(ledger)
            yield ledger

    def settle(self) -> bool:
        """After words were erased: take them out of the index, and scrub. Gives whether the scrub is done."""
        self.indexes.refresh(self.user)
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
    if ledger.state.analysis_version > ANALYSIS_VERSION:
        raise StoreUnavailable("This memory was indexed by a newer version. Upgrade to use it.")
