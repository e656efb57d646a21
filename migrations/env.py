"""Alembic's entry point. A store passes its own connection; `alembic` on the command line gets a scratch database."""

from alembic import context
from sqlalchemy import Connection, create_engine

from reverie.store.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True, transactional_ddl=True)
    with context.begin_transaction():
        context.run_migrations()


if (given := context.config.attributes.get("connection")) is not None:
    run(given)
else:
    with create_engine(context.config.get_main_option("sqlalchemy.url", "")).begin() as scratch:
        run(scratch)
