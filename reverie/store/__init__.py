"""SQL is the only truth: the tables, the two stores, and the queries on one user's rows."""

from os import PathLike, fspath
from pathlib import Path

from reverie.errors import InvalidInput
from reverie.store.base import Store
from reverie.store.postgres import PostgresStore
from reverie.store.sqlite import SqliteStore

__all__ = ["Store", "open_store"]


def open_store(location: str | PathLike[str]) -> Store:
    """Open a folder, or a `postgresql://` URL, and migrate it."""
    where = fspath(location)
    if where.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        return PostgresStore(where)
    if "://" in where or not where.strip() or "\0" in where:
        raise InvalidInput("A store is a folder or a postgresql:// URL.")
    return SqliteStore(Path(where).expanduser().absolute())
