"""Open SQLite files: connections, transactions and their failures."""

import errno
import os
import random
import sqlite3
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from reverie.errors import StoreUnavailable
from reverie.store import schema
from reverie.store.base import BUSY, PATIENCE

_DESCRIPTORS_PER_FILE = 8  # two idle connections with their logs, and room for everything else
_MOST_FILES = 64  # each keeps up to two connections, with a megabyte of pages each
DAMAGED = "A file of the store is damaged. Restore it from a backup; `cairn doctor` names it."
# With `temp_store` on disk, a VACUUM or a large sort would copy the journal to the system's temporary folder.
_SETTINGS = (
    "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA cache_size = -1024; PRAGMA temp_store = MEMORY"
)
_NO_SHARED_MEMORY = (sqlite3.SQLITE_IOERR_SHMSIZE, sqlite3.SQLITE_IOERR_SHMOPEN)
_CAUSES = {
    sqlite3.SQLITE_FULL: "The store's disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The store's disk failed to read or write. It may be full.",
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_READONLY: "The store is read-only. Check the permissions of its folder.",
    sqlite3.SQLITE_CANTOPEN: "A file of the store can't be opened. Check that it exists, and its permissions.",
}


@contextmanager
def failures_explained() -> Iterator[None]:
    """Name the cause, and drop SQLite's own message, which can quote a row."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        name = getattr(cause, "sqlite_errorname", "")
        raise StoreUnavailable(_CAUSES.get(code, f"The store failed ({name}). Run `cairn doctor`.")) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StoreUnavailable(_CAUSES[sqlite3.SQLITE_FULL]) from None
        raise StoreUnavailable(f"The store's folder can't be used: {error.strerror}.") from None


class _Solitary(sqlite3.Connection):
    """Locks others out, and in return needs no shared-memory file: a full disk has no room for one."""


class _Frozen(sqlite3.Connection):
    """Reads a file beside which no log can be made. It takes no locks, and notices no later write."""


def connect(path: Path, patience: float = PATIENCE) -> sqlite3.Connection:
    """Never creates the file, so a late connection can't bring an erased user back."""
    if not is_writable(path.parent) and not any(Path(f"{path}-{log}").exists() for log in ("wal", "journal")):
        return _connect(path, patience, _Frozen, _SETTINGS)
    deadline = time.monotonic() + patience
    while True:
        try:
            return _connect(path, patience, sqlite3.Connection, _SETTINGS)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) not in _NO_SHARED_MEMORY:
                raise
        try:
            return _connect(path, 0, _Solitary, f"PRAGMA locking_mode = EXCLUSIVE; {_SETTINGS}")
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(random.uniform(0, 0.02))  # two that waited inside SQLite would each hold the lock the other needs


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def _connect(path: Path, patience: float, kind: type[sqlite3.Connection], settings: str) -> sqlite3.Connection:
    address = f"{path.as_uri()}?{'mode=ro&immutable=1' if kind is _Frozen else 'mode=rw'}"
    connection = sqlite3.connect(
        address, uri=True, timeout=patience, isolation_level=None, check_same_thread=False, factory=kind
    )
    try:
        connection.executescript(settings)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@cache
def empty_database() -> bytes:
    """A migrated database with no rows, so that a new user costs a copy and not a migration."""
    raw = sqlite3.connect(":memory:")
    engine = create_engine("sqlite://", creator=lambda: raw, poolclass=StaticPool)
    with engine.begin() as connection:
        schema.migrate(connection)
    image = raw.serialize()
    engine.dispose()
    return image


def _pool(path: Path) -> QueuePool:
    def creator() -> Any:
        return connect(path)

    return QueuePool(creator, pool_size=2, max_overflow=-1)


@dataclass(slots=True)
class _Open:
    pool: QueuePool
    migrated: bool = False


class OpenFiles:
    """Keeps the files that were used last open, within the process's limit on descriptors."""

    def __init__(self) -> None:
        if sqlite3.sqlite_version_info < (3, 37):
            raise StoreUnavailable(f"The store needs SQLite 3.37 or later; this Python has {sqlite3.sqlite_version}.")
        # One engine serves every file, so that statements are compiled once and not once a user.
        self._engine: Engine = create_engine("sqlite://", poolclass=StaticPool, hide_parameters=True)
        self._engine.connect().close()
        self._engine.dispose()
        self._files: OrderedDict[Path, _Open] = OrderedDict()
        self._lock = Lock()
        descriptors = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else 512
        self.most = max(8, min(_MOST_FILES, descriptors // _DESCRIPTORS_PER_FILE))

    @contextmanager
    def transaction(self, path: Path, *, write: bool, may_be_new: bool = False) -> Iterator[Connection]:
        with failures_explained(), self._borrowed(path) as file:
            if not file.migrated:
                self._migrate(file, may_be_new)
            with self._begun(file, write=write) as connection:
                yield connection

    def __len__(self) -> int:
        return len(self._files)

    def close(self, path: Path) -> None:
        with self._lock:
            file = self._files.pop(path, None)
        if file:
            file.pool.dispose()

    def close_all(self) -> None:
        for path in list(self._files):
            self.close(path)

    def close_erased(self) -> None:
        """An open file keeps its bytes on the disk, also after another process has removed it."""
        for path in list(self._files):
            if not path.exists():
                self.close(path)

    def _migrate(self, file: _Open, may_be_new: bool) -> None:
        with self._begun(file, write=False) as connection:
            revision = schema.revision_of(connection)
        if revision is None and not may_be_new:  # SQLite takes a file that was cut to nothing for a new one
            raise StoreUnavailable(DAMAGED)
        if revision != schema.REVISIONS[-1]:
            with self._begun(file, write=True) as connection:
                schema.migrate(connection)
        file.migrated = True

    @contextmanager
    def _begun(self, file: _Open, *, write: bool) -> Iterator[Connection]:
        raw = file.pool.connect()
        if isinstance(raw.dbapi_connection, _Solitary | _Frozen):
            raw.detach()  # so that it is closed after this transaction
        with Connection(self._engine, raw, _allow_revalidate=False) as connection, connection.begin():
            raw.cursor().execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    @contextmanager
    def _borrowed(self, path: Path) -> Iterator[_Open]:
        with self._lock:
            file = self._files.pop(path, None) or _Open(_pool(path))
            self._files[path] = file
        try:
            yield file
        except (DBAPIError, sqlite3.Error, StoreUnavailable):
            self.close(path)  # start afresh, in case the file is repaired or replaced
            raise
        finally:
            with self._lock:
                done = [] if self._files.get(path) is file else [file]
                while len(self._files) > self.most:
                    done.append(self._files.popitem(last=False)[1])
            for other in done:
                other.pool.dispose()  # closes idle connections; one that is in use goes when its borrower is done
