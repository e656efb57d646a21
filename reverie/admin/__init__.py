"""What an operator does with a whole store, so that no door reaches into it. Not part of the stable surface."""

from pathlib import Path
from typing import NamedTuple

from reverie.admin.backup import Backup, back_up
from reverie.admin.doctor import Repairs, examine
from reverie.admin.tokens import SERVICE, NewToken, Token, Tokens
from reverie.library import Reverie
from reverie.store.sqlite import SqliteStore

__all__ = ["SERVICE", "Admin", "Backup", "Load", "NewToken", "Repairs", "Token", "Tokens"]


class Load(NamedTuple):
    """What a store holds in this process. The last two are None on PostgreSQL."""

    cache_bytes: int
    cache_limit_bytes: int
    cached_users: int
    index_builds: int
    open_files: int | None
    scrubs_owed: int | None


class Admin:
    def __init__(self, reverie: Reverie) -> None:
        self._reverie = reverie
        self._sqlite = reverie.store if isinstance(reverie.store, SqliteStore) else None
        self.tokens = Tokens(reverie.store)

    @property
    def folder(self) -> Path | None:
        """Where the embedded store lies."""
        return self._sqlite.folder.root if self._sqlite else None

    def load(self) -> Load:
        caches, sqlite = self._reverie.caches, self._sqlite
        files = (len(sqlite.files), len(sqlite.folder.scrubs_owed())) if sqlite else (None, None)
        return Load(caches.nbytes, caches.most_bytes, len(caches), caches.builds, *files)

    def back_up(self, target: Path) -> Backup:
        return back_up(self._reverie.store, target)

    def repair(self, user: str) -> Repairs:
        """Derive again whatever differs from this user's entries."""
        return examine(self._reverie.scope(user))

    def scrub(self, user: str) -> bool:
        """Finish any scrub that is owed. False if it is still held up."""
        return self._reverie.scope(user).settle()

    def check_embedder(self, user: str) -> None:
        """Raises `EmbedderMismatch` if another model made this user's vectors."""
        scope = self._reverie.scope(user)
        with scope.reading() as ledger:
            scope.check_embedder(ledger)
