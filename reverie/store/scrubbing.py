"""Clearing deleted rows out of an SQLite file and its write-ahead log."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from reverie.store.files import connect


def scrub_file(path: Path, patience: float) -> bool:
    """Rewrite the file from its live rows. False if a reader, a writer or a full disk held that up.

    `secure_delete` alone leaves copies that a page split made, so it takes a VACUUM. The first checkpoint keeps a
    retry from adding one more copy of the database to a log that a reader still holds.
    """
    try:
        with closing(connect(path, patience)) as connection:
            if not path.exists() or not _empty_log(connection, patience):  # the user may be erased by now
                return False
            connection.execute("VACUUM")
            return _empty_log(connection, patience)
    except sqlite3.Error:
        return False


def _empty_log(connection: sqlite3.Connection, patience: float) -> bool:
    deadline = time.monotonic() + patience
    while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)  # SQLite waits for readers, but gives up at once on another checkpoint
    return True
