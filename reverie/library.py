"""A store of memories, open."""

from os import PathLike
from typing import Self

from reverie import validation
from reverie.caches import Caches
from reverie.janitor import Janitor
from reverie.memory import Memory
from reverie.recall.embedders import embedder_named
from reverie.records import Embedder
from reverie.scope import Scope
from reverie.store import Store, open_store
from reverie.text import Substrate

DEFAULT_CACHE_BYTES = 256 << 20


class Reverie:
    """Safe to share between threads, and to open from several processes at once.

    Its public verbs are `open`, `memory`, `users` and `close`. The attributes are for Cairn, and may change.
    """

    def __init__(self, store: Store, embedder: Embedder, substrate: Substrate, cache_bytes: int) -> None:
        self.store = store
        self.embedder = embedder
        self.substrate = substrate
        self.caches = Caches(store, cache_bytes)
        self._janitor = Janitor(self.caches.sweep, store.tidy)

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
        return Scope(validation.user_id(user), self.store, self.caches, self.embedder, self.substrate)

    def close(self) -> None:
        self._janitor.stop()
        for user in self.caches.users():
            self.caches.drop(user)
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
