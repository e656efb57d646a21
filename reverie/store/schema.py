"""Bringing a database to this version's format."""

from pathlib import Path
from threading import Lock

from sqlalchemy import Connection

from reverie.errors import StoreUnavailable

REVISIONS = ("0001",)
"""Every migration, oldest first. Listed here so that opening a current store does not import Alembic."""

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


def migrations_folder() -> Path:
    """The wheel carries them beside this file; a checkout has them at its top."""
    here = Path(__file__).parent
    return here / "migrations" if (here / "migrations").is_dir() else here.parents[1] / "migrations"
