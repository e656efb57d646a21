"""Copying the embedded store while it is in use."""

import shutil
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from reverie.errors import InvalidInput, StoreUnavailable
from reverie.store.base import Store
from reverie.store.files import connect, failures_explained
from reverie.store.folder import Folder, sync
from reverie.store.ledger import new_id
from reverie.store.sqlite import SqliteStore


@dataclass(slots=True)
class Backup:
    """`left_out` gives the reason for each user whose file can't be read."""

    folder: Path
    users: int = 0
    left_out: dict[str, str] = field(default_factory=dict)


def back_up(store: Store, target: Path) -> Backup:
    """Each user as at one moment. The copy is made aside and then moved up, so half of one never looks like a store."""
    if not isinstance(store, SqliteStore):
        raise InvalidInput("This store is in PostgreSQL. Back it up with pg_dump, or with base backups.")
    backup = Backup(_claim(target.expanduser().resolve(), store.folder.root.resolve()))
    unfinished = backup.folder / "unfinished"
    try:
        with failures_explained():
            copy = Folder(unfinished)
            copy.prepare()
            for user in store.users():
                try:
                    store.verify(user)
                except StoreUnavailable as error:
                    backup.left_out[user] = str(error)
                else:
                    backup.users += _copy_user(store.folder, copy, user)
            _copy(store.folder.catalog, copy.catalog)
            for part in sorted(unfinished.iterdir(), key=lambda part: part == copy.catalog):
                sync(part)
                part.rename(backup.folder / part.name)
            sync(backup.folder)
    except StoreUnavailable as error:
        raise StoreUnavailable(
            f"No backup was made. Reading the store or writing to {backup.folder} failed. {error}"
        ) from None
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    return backup


def _claim(target: Path, root: Path) -> Path:
    if target.is_relative_to(root):
        raise InvalidInput("A backup can't lie inside the store: no erasure would reach it there.")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InvalidInput(f"{target} is not an empty folder. Name a new one.")
    target.mkdir(parents=True, exist_ok=True)
    target.chmod(0o700)
    return target


def _copy_user(source: Folder, copy: Folder, user: str) -> bool:
    """False if the user was erased meanwhile."""
    if (file := source.file_of(user)) is None:
        return False
    home = copy.home_of(user)
    home.mkdir(mode=0o700)
    copied = home / f"{new_id()}.db"
    try:
        _copy(file, copied)
    except StoreUnavailable:
        if file.exists():
            raise
    if not file.exists():
        shutil.rmtree(home)
        return False
    with closing(connect(copied)) as connection:
        # With a new name and generation, no running process takes a restored file for the one that it has cached.
        connection.execute("UPDATE memories SET generation = ?", [new_id()])
        connection.execute("PRAGMA journal_mode = WAL")
    sync(home)
    return True


def _copy(file: Path, copied: Path) -> None:
    """Only live rows are written, so erased words stay behind even where a scrub is still owed."""
    copied.touch(mode=0o600)
    with failures_explained(), closing(connect(file)) as connection:
        connection.execute("VACUUM INTO ?", [str(copied)])
    sync(copied)
