"""A store of memories, open."""

from os import PathLike
from typing import Self

from reverie import validation
from reverie.janitor import Janitor
from reverie.memory import Memory
from reverie.recall.embedders import Embedder, embedder_named
from reverie.store import Store, open_store
from reverie.substrate import Substrate
from reverie.verbs.indexes import Indexes
from reverie.verbs.scope import Scope

DEFAULT_CACHE_BYTES = 256 << 20


class Reverie:
    """Safe to share between threads, and to open from several processes at once.

    Its public verbs are `open`, `memory`, `users` and `close`. The attributes are for Cairn, and may change.
    """

    def __init__(self, store: Store, embedder: Embedder, substrate: Substrate, cache_bytes: int) -> None:
        self.store = store
        self.embedder = embedder
        self.substrate = substrate
        self.indexes = Indexes(store, cache_bytes)
        self._janitor = Janitor(self.indexes.sweep, store.tidy)

    @classmethod
    def open(
        cls,
        location: str | PathLike[str],
        *,
        embedder: Embedder | str | None = None,
        substrate: Substrate | None = None,
        cache_bytes: int = DEFAULT_CACHE_BYTES,
    ) -> Self:
        """Open a folder or a `postgresql://` URL, making and migrating it as needed. The model loads at first use."""
        model = embedder_named(embedder) if embedder is None or isinstance(embedder, str) else embedder
        return cls(open_store(location), model, substrate or Substrate(), cache_bytes)

    def memory(self, user: str) -> Memory:
        """One person's memory. They come into being at the first write."""
        return Memory(self.scope(user))

    def users(self) -> list[str]:
        return self.store.users()

    def scope(self, user: str) -> Scope:
        return Scope(validation.user_id(user), self.store, self.indexes, self.embedder, self.substrate)

    def close(self) -> None:
        self._janitor.stop()
        for user in self.indexes.users():
            self.indexes.drop(user)
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
