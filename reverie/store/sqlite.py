"""The embedded store: one SQLite file per user."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock, Thread

from sqlalchemy import Connection

from reverie.errors import StoreUnavailable
from reverie.store.base import Store
from reverie.store.files import OpenFiles, failures_explained
from reverie.store.folder import Folder
from reverie.store.scrubbing import scrub_file
from reverie.store.tables import tokens

_SCRUB_PATIENCE = 4.0  # seconds that a request waits for readers
_RETRY_PATIENCE = 0.2  # a waiting scrub holds writers up, so a retry is brief
_RETRY_EVERY = 1.0


class SqliteStore(Store):
    reached = ("entries, cells, vectors and indexes", "every byte of the store's files")
    not_reached = ("backups and exports made earlier", "the disk's freed blocks", "what was already sent to a model")

    def __init__(self, root: Path) -> None:
        super().__init__()
        self._files = OpenFiles()
        self._closed = Event()
        self._retrier: Thread | None = None
        self._retrier_lock = Lock()
        with failures_explained():
            self.folder = Folder(root)
            with self.catalog():  # refuses a newer format before anything is touched
                self.folder.prepare()
            for user in self.folder.scrubs_owed():
                self.scrub(user)

    def catalog(self, *, write: bool = False) -> AbstractContextManager[Connection]:
        return self._files.transaction(self.folder.catalog, write=write)

    def users(self) -> list[str]:
        with failures_explained():
            return self.folder.users()

    def scrub(self, user: str) -> bool:
        if self._scrub(user, _SCRUB_PATIENCE):
            return True
        with self._retrier_lock:
            if self._retrier is None:
                self._retrier = Thread(target=self._retry_scrubs, name="reverie-scrub", daemon=True)
                self._retrier.start()
        return False

    def erase(self, user: str) -> None:
        with self._turn(user), failures_explained():
            if file := self.folder.file_of(user):
                self._files.close(file)
            self.folder.erase(user)  # first, since it needs no free space and makes some
            with self.catalog(write=True) as connection:
                connection.execute(tokens.delete().where(tokens.c.user_id == user))
        self.scrub(user)  # only drops the notes of scrubs that were still owed

    def close(self) -> None:
        self._closed.set()
        if retrier := self._retrier:
            retrier.join()
        self._files.close_all()

    def _read(self, user: str) -> AbstractContextManager[Connection]:
        return self._transaction(user, write=False, create=False)

    def _write(self, user: str, *, create: bool) -> AbstractContextManager[Connection]:
        return self._transaction(user, write=True, create=create)

    def _owe_scrub(self, user: str) -> None:
        self.folder.owe_scrub(user)

    @contextmanager
    def _transaction(self, user: str, *, write: bool, create: bool) -> Iterator[Connection]:
        with failures_explained(), ExitStack() as stack:
            while True:
                file = self.folder.create(user) if create else self.folder.file_of(user)
                try:
                    # The catalog has the same tables and no memory, so it answers for a user who has no file.
                    opening = self._files.transaction(file, write=write) if file else self.catalog()
                    connection = stack.enter_context(opening)
                    break
                except StoreUnavailable:
                    if file is None or file.exists():  # else the user was erased just now
                        raise
            yield connection

    def _scrub(self, user: str, patience: float) -> bool:
        """A note is made under the write lock, so the erasure of each one seen here commits before the VACUUM."""
        with suppress(StoreUnavailable), self._turn(user), failures_explained():
            notes = self.folder.scrubs_owed().get(user, [])
            file = self.folder.file_of(user)
            if notes and file and not scrub_file(file, patience) and file.exists():
                return False
            for note in notes:
                note.unlink(missing_ok=True)
            return True
        return False

    def _retry_scrubs(self) -> None:
        while not self._closed.wait(_RETRY_EVERY):
            with suppress(OSError):
                with self._retrier_lock:
                    owed = self.folder.scrubs_owed()
                    if not owed:
                        self._retrier = None
                        return
                for user in owed:
                    self._scrub(user, _RETRY_PATIENCE)
