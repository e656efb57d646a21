"""The embedded store: one SQLite file per user."""

from collections.abc import Collection, Hashable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from reverie.errors import StoreUnavailable
from reverie.store.base import Store
from reverie.store.files import DAMAGED, OpenFiles, connect, failures_explained, is_writable
from reverie.store.folder import Folder
from reverie.store.scrubbing import scrub_file
from reverie.store.tables import tokens

_SCRUB_PATIENCE = 4.0  # seconds that a request waits for readers
_RETRY_PATIENCE = 0.2  # a waiting scrub holds writers up, so a retry is brief


class SqliteStore(Store):
    reached = ("entries, cells, vectors and indexes", "every byte of the store's files")
    not_reached = ("backups and exports made earlier", "the disk's freed blocks", "what was already sent to a model")

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.files = OpenFiles()
        self._owed_before: set[Path] = set()
        with failures_explained():
            self.folder = Folder(root)
            try:
                with self.catalog():  # refuses a newer format before anything is touched
                    self.folder.prepare()
            except StoreUnavailable as error:
                raise _placed(error, self.folder.catalog) from None
            if is_writable(root):
                self.folder.empty_trash()
                for user in self.folder.scrubs_owed():
                    self.scrub(user)

    def catalog(self, *, write: bool = False) -> AbstractContextManager[Connection]:
        return self.files.transaction(self.folder.catalog, write=write, may_be_new=True)

    def users(self) -> list[str]:
        with failures_explained():
            return self.folder.users()

    def fingerprints(self, users: Collection[str]) -> dict[str, Hashable]:
        with failures_explained():
            return {user: found for user in users if (found := self.folder.fingerprint(user))}

    def verify(self, user: str) -> None:
        where = self.folder.home_of(user)
        try:
            with failures_explained():
                if (file := self.folder.file_of(user)) is None:
                    raise StoreUnavailable("The user's file is missing.")
                where = file
                with closing(connect(file)) as connection:  # a new one, which has no pages from before the damage
                    sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
                if not sound or not file.stat().st_size:
                    raise StoreUnavailable(DAMAGED)
        except StoreUnavailable as error:
            if where.exists():  # else the user was erased meanwhile
                raise _placed(error, where) from None

    def tidy(self) -> None:
        with failures_explained():
            self.files.close_erased()
            if not is_writable(self.folder.root):
                return
            self.folder.empty_trash()
            owed = self.folder.scrubs_owed()
        overdue = [user for user, notes in owed.items() if self._owed_before.intersection(notes)]
        self._owed_before = {note for notes in owed.values() for note in notes}
        for user in overdue:  # a fresh note is left to the request that made it
            self._scrub(user, _RETRY_PATIENCE)

    def scrub(self, user: str) -> bool:
        return self._scrub(user, _SCRUB_PATIENCE)

    def erase(self, user: str) -> None:
        with self._turn(user), failures_explained():
            if file := self.folder.file_of(user):
                self.files.close(file)
            self.folder.erase(user)  # first, since it needs no free space and makes some
            self.files.close_erased()  # a reader may have opened it again
            with self.catalog(write=True) as connection:
                connection.execute(tokens.delete().where(tokens.c.user_id == user))
        self.scrub(user)  # only drops the notes of scrubs that were still owed

    def close(self) -> None:
        self.files.close_all()

    def _read(self, user: str) -> AbstractContextManager[Connection]:
        return self._transaction(user, write=False, create=False)

    def _write(self, user: str, *, create: bool) -> AbstractContextManager[Connection]:
        return self._transaction(user, write=True, create=create)

    def _owe_scrub(self, user: str) -> None:
        self.folder.owe_scrub(user)

    @contextmanager
    def _transaction(self, user: str, *, write: bool, create: bool) -> Iterator[Connection]:
        with failures_explained(), ExitStack() as stack:
            while file := self.folder.create(user) if create else self.folder.file_of(user):
                try:
                    connection = stack.enter_context(self.files.transaction(file, write=write))
                except StoreUnavailable:
                    if file.exists():
                        raise
                else:
                    if file.exists():
                        break
                stack.close()  # the user was erased while this waited for the lock
            else:
                # The catalog has the same tables and no memory, so it answers for a user who has no file.
                connection = stack.enter_context(self.catalog())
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


def _placed(error: StoreUnavailable, file: Path) -> StoreUnavailable:
    """With the path, which is for the operator: a client's error has none."""
    cause = "It is damaged. Restore it from a backup." if str(error) == DAMAGED else error
    return StoreUnavailable(f"{file}: {cause}")
