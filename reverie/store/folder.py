"""The embedded store's folder.

    catalog.db               the tokens
    users/u-NAME/RANDOM.db   one person's memory
    scrub/u-NAME+RANDOM      an empty file for each erasure whose scrub is still owed
    trash/                   folders on their way in or out

A user comes and goes by one rename, and no file name is used twice. So processes need no lock between them, and none
can mix up the write-ahead log of an erased user with that of a new one.
"""

import os
import re
import shutil
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote

from reverie.errors import StoreUnavailable
from reverie.store.files import connect, empty_database
from reverie.store.ledger import new_id

_ABANDONED = 3600  # seconds after which a half-made folder is no longer another process's work


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.catalog = root / "catalog.db"
        self._users, self._scrub, self._trash = root / "users", root / "scrub", root / "trash"
        if root.exists() and not root.is_dir():
            raise StoreUnavailable(f"The store must be a folder, but {root} is a file.")
        if not self.catalog.exists():
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not any(root.iterdir()):
                root.chmod(0o700)
            self.catalog.touch(mode=0o600)

    def prepare(self) -> None:
        for folder in (self._users, self._scrub, self._trash):
            folder.mkdir(mode=0o700, exist_ok=True)

    def empty_trash(self) -> None:
        """Finish what a killed process left there."""
        for left in self._trash.iterdir():
            with suppress(FileNotFoundError):
                if left.name.startswith("erased-") or time.time() - left.stat().st_mtime > _ABANDONED:
                    _remove(left)

    def users(self) -> list[str]:
        return sorted(_user(folder.name) for folder in self._users.glob("u-*"))

    def home_of(self, user: str) -> Path:
        return self._users / _name(user)

    def file_of(self, user: str) -> Path | None:
        folder = self.home_of(user)
        try:
            return next((folder / name for name in os.listdir(folder) if _is_database(name)), None)  # noqa: PTH208
        except FileNotFoundError:
            return None

    def fingerprint(self, user: str) -> tuple[object, ...]:
        """Changes with each write, and is empty if there is no such user. Opens no file."""
        try:
            with os.scandir(self.home_of(user)) as found:
                files = [(file.name, file.stat()) for file in found if not file.name.endswith("-shm")]
        except OSError:
            return (time.monotonic(),) if self.home_of(user).exists() else ()
        return tuple(sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in files if stat.st_size))

    def create(self, user: str) -> Path:
        while (file := self.file_of(user)) is None:
            draft = self._trash / f"new-{new_id()}"
            draft.mkdir(mode=0o700)
            try:
                _write_empty_database(draft / f"{new_id()}.db")
                draft.rename(self.home_of(user))
                sync(self._users)
            except OSError:
                if self.file_of(user) is None:  # else another process was first
                    raise
            finally:
                _remove(draft)
        return file

    def erase(self, user: str) -> None:
        erased = self._trash / f"erased-{new_id()}"
        with suppress(FileNotFoundError):
            self.home_of(user).rename(erased)
            sync(self._users)
        _remove(erased)

    def owe_scrub(self, user: str) -> None:
        # The random part is shortened to fit beside the longest user id.
        (self._scrub / f"{_name(user)}+{new_id()[:12]}").touch(mode=0o600)
        sync(self._scrub)

    def scrubs_owed(self) -> dict[str, list[Path]]:
        owed: dict[str, list[Path]] = {}
        for note in self._scrub.glob("u-*+*"):
            owed.setdefault(_user(note.name.partition("+")[0]), []).append(note)
        return owed


def _name(user: str) -> str:
    """Escapes capitals too, so that `Ann` and `ann` stay apart on a file system that ignores case."""
    return "u-" + re.sub("[^a-z0-9_-]", lambda found: f"%{ord(found[0]):02x}", user)


def _user(name: str) -> str:
    return unquote(name.removeprefix("u-"))


def _is_database(name: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{16}\.db", name) is not None


def _write_empty_database(path: Path) -> None:
    path.touch(mode=0o600)
    path.write_bytes(empty_database())
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")  # also syncs the file
    sync(path.parent)


def _remove(folder: Path) -> None:
    """Another process may be removing it too."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)


def sync(path: Path) -> None:
    """Never for a database that this process has open: closing any descriptor drops SQLite's locks on the file."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
