"""PostgreSQL's plans for one large user among many small ones, by the rows that they read."""

import psycopg
import pytest
from sqlalchemy import event

from model.embedding import CachingEmbedder
from reverie import Draft, Reverie
from reverie.store.tables import metadata

LARGE = 2000

_ROWS_READ = "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables"


def rows_read(reverie, work):
    """By statement."""
    read, before = {}, {}

    def so_far(cursor):
        return cursor.connection.execute(_ROWS_READ).fetchone()[0]

    def begin(_, cursor, *__):
        before[cursor] = so_far(cursor)

    def end(_, cursor, statement, *__):
        read[statement] = max(read.get(statement, 0), so_far(cursor) - before[cursor])

    listeners = {"before_cursor_execute": begin, "after_cursor_execute": end}
    for name, listener in listeners.items():
        event.listen(reverie.store._engine, name, listener)
    work()
    for name, listener in listeners.items():
        event.remove(reverie.store._engine, name, listener)
    return read


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_a_large_user_among_small_ones_gets_sound_plans_before_and_after_analyze(location):
    embedder = CachingEmbedder()
    with Reverie.open(location, embedder=embedder) as reverie, psycopg.connect(location, autocommit=True) as sql:
        reverie._janitor.stop()
        reverie.memory("small").observe_many(Draft(f"Walked {n} miles.") for n in range(5))
        for table in metadata.sorted_tables:
            columns = ", ".join(f'"{column.name}"' for column in table.c if column.name != "user_id")
            sql.execute(f"ALTER TABLE {table} SET (autovacuum_enabled = false)")
            sql.execute(
                f"INSERT INTO {table} (user_id, {columns}) SELECT n, {columns} FROM {table}, generate_series(1, 2000) n"
            )
        sql.execute("ANALYZE")
        memory = reverie.memory("large")
        for _ in range(LARGE // 1000):
            memory.observe_many(Draft(f"Walked {n % 50} miles. Slept {n % 50} hours.") for n in range(1000))

        def everyday():
            entry = memory.observe("My locker code is 7xk41q. It rained.")
            memory.forget_cell(entry.cells[0].id)
            memory.forget_entry(entry.id)
            memory.recall("miles")

        for _ in ("statistics from before the import", "fresh statistics"):
            reverie.caches.drop("large")
            assert max(rows_read(reverie, lambda: (memory.recall("miles"), memory.cells())).values()) < 20 * LARGE
            assert {sql: n for sql, n in rows_read(reverie, everyday).items() if n > 200} == {}
            sql.execute("ANALYZE")
