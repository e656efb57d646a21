"""A memory's index and life as they are now, with whatever an upgrade or an erasure left to derive."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from reverie.caches import CachedLife, Follower
from reverie.errors import EmbedderMismatch, ModelUnavailable, NotFound, Stale, StoreUnavailable
from reverie.scope import Scope, refuse_newer_analysis
from reverie.store import entries
from reverie.store.ledger import Ledger
from reverie.stored import StoredEntry
from reverie.text import Span
from reverie.writing import upkeep

if TYPE_CHECKING:
    from reverie.life import Life

Part = TypeVar("Part", bound=Follower)


@contextmanager
def caught_up(scope: Scope, part: type[Part], *, embed: bool) -> Iterator[tuple[Ledger, Part]]:
    """With `embed`, passages that wait for their vector get it first."""
    while True:
        with scope.caches.current(scope.user, part) as (ledger, cached):
            refuse_newer_analysis(ledger)
            if embed:
                scope.check_embedder(ledger)
            if not (unread := cached.unread) and not (embed and cached.unembedded):
                yield ledger, cached
                return
        if unread:
            with suppress(NotFound):  # the person was erased meanwhile
                upkeep.read_again(scope)
        else:
            embed = False
            with suppress(StoreUnavailable, NotFound, Stale):  # on a full disk, those passages go by their words
                upkeep.embed_missing(scope)


def life_of(scope: Scope, *, include_private: bool = True, embed: bool = False) -> "Life":
    with caught_up(scope, CachedLife, embed=embed) as (_, cached):
        return cached.life if include_private else cached.life.shareable


def can_embed(scope: Scope) -> bool:
    """Whether the memory's own model is at hand. It is loaded if need be."""
    try:
        with scope.reading() as ledger:
            scope.check_embedder(ledger)
        scope.embedder.load()
    except (ModelUnavailable, EmbedderMismatch):
        return False
    return True


def cells_under(scope: Scope, quoted: Sequence[tuple[StoredEntry, Span]]) -> list[tuple[str, ...]]:
    """The ids of the cells under each span. Raises `Stale` if an entry is no longer as it was read.

    No transaction is held while a view is composed, since that would hold a scrub up.
    """
    versions = {entry.id: entry.version for entry, _ in quoted}
    with scope.reading() as ledger:
        if entries.versions(ledger, versions) != versions:
            raise Stale("An entry changed while it was read.")
        return entries.cells_under(ledger, [(entry.id, span) for entry, span in quoted])
