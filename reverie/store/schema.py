"""Bringing a database to this version's format."""

from pathlib import Path
from threading import Lock

from sqlalchemy import Connection

from reverie.errors import StoreUnavailable

REVISIONS = ("0001", "0002")
"""Every migration, oldest first. Listed here so that opening a current store does not import Alembic."""

# Left to guess, SQLite takes `user_id = ?` to pick a few rows, and reads a whole table where an index would do.
_ONE_USER_A_FILE = """
INSERT INTO sqlite_stat1
SELECT t.name, CASE WHEN t.wr AND i.origin = 'pk' THEN t.name ELSE i.name END, '100000 100000 2 1 1'
FROM pragma_table_list AS t, pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS first
WHERE t.schema = 'main' AND t.name != 'tokens' AND first.seqno = 0 AND first.name = 'user_id'
"""

_ALEMBIC = Lock()  # Alembic keeps its context in globals


def revision_of(connection: Connection) -> str | None:
    """The format of this database, or None if it is empty. A store from a newer version is refused."""
    if not connection.dialect.has_table(connection, "alembic_version"):
        return None
    found: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if found is not None and found not in REVISIONS:
        raise StoreUnavailable(f"This store was written by a newer version (format {found}). Upgrade to open it.")
    return found


def migrate(connection: Connection) -> None:
    """Migrate inside the caller's transaction, which must keep other writers out."""
    if revision_of(connection) == REVISIONS[-1]:
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    with _ALEMBIC:
        command.upgrade(config, "head")
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("ANALYZE sqlite_schema")  # makes the table of statistics
        connection.exec_driver_sql("DELETE FROM sqlite_stat1")
        connection.exec_driver_sql(_ONE_USER_A_FILE)


def migrations_folder() -> Path:
    """The wheel carries them beside this file; a checkout has them at its top."""
    here = Path(__file__).parent
    return here / "migrations" if (here / "migrations").is_dir() else here.parents[1] / "migrations"
