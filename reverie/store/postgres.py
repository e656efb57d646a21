"""The shared store: every user in one PostgreSQL database."""

from collections.abc import Collection, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import blake2b

from sqlalchemy import ARRAY, Connection, Engine, String, any_, create_engine, exc, literal, make_url, select, text

from reverie.errors import InvalidInput, StoreUnavailable
from reverie.store import schema
from reverie.store.base import BUSY, PATIENCE, Store
from reverie.store.tables import memories, metadata

CONNECTIONS = 20

_MIGRATING = "*migrating"  # no user can have this name
_UNREACHABLE = "The database can't be reached, or the connection to it was lost. Try again."
# A database that stops answering is noticed in half a minute, and not after the hours that TCP would take.
_TIMEOUTS = {"connect_timeout": "10", "keepalives_idle": "10", "keepalives_interval": "5", "tcp_user_timeout": "30000"}
# A replica that freezes in the middle of a write must not keep that user's lock for good.
_LOCK = text(
    f"SELECT set_config('lock_timeout', '{PATIENCE}s', true), "
    "set_config('idle_in_transaction_session_timeout', '120s', true), pg_advisory_xact_lock(:key)"
)
_UNSAMPLED = ["user_id", "text", "template", "folded", "fingerprint", "source_id", "stamp", "author", "tags"]
_UNSAMPLED += ["analysis", "marks", "vector", "note"]
_STILL_SAMPLED = text(
    "SELECT attrelid::regclass::text, attname FROM pg_attribute "
    "WHERE attrelid = ANY(CAST(:tables AS regclass[])) AND attname = ANY(:columns) AND attstattarget IS DISTINCT FROM 0"
)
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
            _check_reachable(self._engine)
            with self._write(_MIGRATING, create=True) as connection:  # replicas may start at once
                if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                    raise StoreUnavailable("The database must have the encoding UTF8.")
                schema.migrate(connection)
                _keep_out_of_statistics(connection)
        except StoreUnavailable:
            self.close()
            raise

    def catalog(self, *, write: bool = False) -> AbstractContextManager[Connection]:
        return _transaction(self._engine)

    def users(self) -> list[str]:
        with self.catalog() as connection:
            return sorted(connection.scalars(select(memories.c.user_id)))

    def fingerprints(self, users: Collection[str]) -> dict[str, Hashable]:
        among = memories.c.user_id == any_(literal(list(users), ARRAY(String)))
        with self.catalog() as connection:
            rows = connection.execute(select(*memories.c["user_id", "generation", "revision"]).where(among))
            return {user: (generation, revision) for user, generation, revision in rows}

    def verify(self, user: str) -> None:
        pass  # the server checks its own pages

    def tidy(self) -> None:
        pass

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
            connection.execute(_LOCK, {"key": key})
            yield connection

    def _owe_scrub(self, user: str) -> None:
        pass


def _engine(url: str) -> Engine:
    try:
        address = make_url(url).set(drivername="postgresql+psycopg")
    except (exc.ArgumentError, ValueError):
        raise InvalidInput("The store's URL can't be read. Write it as postgresql://user:password@host/name.") from None
    address = address.update_query_dict({**_TIMEOUTS, **address.query, "client_encoding": "utf8"})
    try:
        return create_engine(
            address,
            isolation_level="READ COMMITTED",  # whatever the server's default: a write must see the one it waited for
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=PATIENCE,
            pool_use_lifo=True,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"prepare_threshold": None},  # a prepared plan compares each row with each id of a list
        )
    except ImportError:
        raise StoreUnavailable('PostgreSQL needs the extra `postgres`: pip install ".[postgres]".') from None


def _keep_out_of_statistics(connection: Connection) -> None:
    """ANALYZE copies sample values into pg_statistic, where no erasure would reach them.

    Without statistics on users, the planner also takes each for a large one. With them, a user who has just imported
    a life counts as a few rows, and gets plans that take quadratic time.
    """
    names = {"tables": list(metadata.tables), "columns": _UNSAMPLED}
    for table, column in connection.execute(_STILL_SAMPLED, names).all():
        connection.exec_driver_sql(f'ALTER TABLE {table} ALTER COLUMN "{column}" SET STATISTICS 0')


def _check_reachable(engine: Engine) -> None:
    """The driver's message names the host and the role, so only whoever opens the store sees it."""
    try:
        engine.connect().close()
    except exc.DBAPIError as error:
        raise StoreUnavailable(f"The database can't be reached: {str(error.orig).splitlines()[0]}") from None


@contextmanager
def _transaction(engine: Engine) -> Iterator[Connection]:
    """Names the cause, and drops the server's own message, which can quote a row."""
    try:
        with engine.connect() as connection, connection.begin():
            yield connection
    except exc.TimeoutError:
        raise StoreUnavailable(_CAUSES["53300"]) from None
    except exc.DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None) or ""
        lost = error.connection_invalidated or not state or state.startswith(("08", "57"))
        cause = _CAUSES.get(state, _UNREACHABLE if lost else f"The database failed (SQLSTATE {state}).")
        raise StoreUnavailable(cause) from None
