"""The shared store: every user in one PostgreSQL database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import blake2b

from sqlalchemy import Connection, Engine, create_engine, exc, func, make_url, select

from reverie.errors import InvalidInput, StoreUnavailable
from reverie.store import schema
from reverie.store.base import BUSY, PATIENCE, Store
from reverie.store.tables import memories, metadata

_MIGRATING = "*migrating"  # no user can have this name
_UNREACHABLE = "The database can't be reached, or the connection to it was lost. Try again."
_CAUSES = {
    "53100": "The database's disk is full.",
    "53300": "The database has no connection to spare. Try again.",
    "55P03": BUSY,
    "42501": "The database role lacks a privilege that Cairn needs.",
    "25006": "The database is read-only.",
}


class PostgresStore(Store):
    reached = ("entries, cells, vectors and indexes, on every replica",)
    not_reached = (
        "PostgreSQL's dead tuples, until VACUUM FULL rewrites the tables",
        "PostgreSQL's write-ahead log (WAL) and its archives, until they are recycled",
        "backups and exports made earlier",
        "the disk's freed blocks",
        "what was already sent to a model",
    )

    def __init__(self, url: str) -> None:
        super().__init__()
        self._engine = _engine(url)
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        try:
            with self._write(_MIGRATING, create=True) as connection:  # replicas may start at once
                if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                    raise StoreUnavailable("The database must have the encoding UTF8.")
                schema.migrate(connection)
        except StoreUnavailable:
            self.close()
            raise

    def catalog(self, *, write: bool = False) -> AbstractContextManager[Connection]:
        return _transaction(self._engine)

    def users(self) -> list[str]:
        with self.catalog() as connection:
            return sorted(connection.scalars(select(memories.c.user_id)))

    def scrub(self, user: str) -> bool:
        return True  # the rows are gone; the rest is out of a client's reach, and the receipt says so

    def erase(self, user: str) -> None:
        with self._turn(user), self._write(user, create=False) as connection:
            for table in metadata.sorted_tables:
                connection.execute(table.delete().where(table.c.user_id == user))

    def close(self) -> None:
        self._engine.dispose()

    def _read(self, user: str) -> AbstractContextManager[Connection]:
        return _transaction(self._snapshots)

    @contextmanager
    def _write(self, user: str, *, create: bool) -> Iterator[Connection]:
        key = int.from_bytes(blake2b(user.encode(), digest_size=8).digest(), signed=True)
        with _transaction(self._engine) as connection:
            connection.execute(select(func.set_config("lock_timeout", f"{PATIENCE}s", True)))
            connection.execute(select(func.pg_advisory_xact_lock(key)))
            yield connection

    def _owe_scrub(self, user: str) -> None:
        pass


def _engine(url: str) -> Engine:
    try:
        address = make_url(url).set(drivername="postgresql+psycopg")
    except (exc.ArgumentError, ValueError):
        raise InvalidInput("The store's URL can't be read. Write it as postgresql://user:password@host/name.") from None
    address = address.update_query_dict({"connect_timeout": "10", **address.query, "client_encoding": "utf8"})
    try:
        return create_engine(
            address, pool_size=10, max_overflow=10, pool_timeout=PATIENCE, pool_pre_ping=True, hide_parameters=True
        )
    except ImportError:
        raise StoreUnavailable('PostgreSQL needs the extra `postgres`: pip install ".[postgres]".') from None


@contextmanager
def _transaction(engine: Engine) -> Iterator[Connection]:
    """The server's own message is kept only for a failed connection: any other can quote a row."""
    try:
        connection = engine.connect()
    except exc.TimeoutError:
        raise StoreUnavailable(_CAUSES["53300"]) from None
    except exc.DBAPIError as error:
        raise StoreUnavailable(f"The database can't be reached: {str(error.orig).splitlines()[0]}") from None
    try:
        with connection, connection.begin():
            yield connection
    except exc.DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None) or ""
        lost = error.connection_invalidated or not state or state.startswith(("08", "57"))
        cause = _CAUSES.get(state, _UNREACHABLE if lost else f"The database failed (SQLSTATE {state}).")
        raise StoreUnavailable(cause) from None
