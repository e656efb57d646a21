"""Kills, damage, a lost database and stores from the future."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from reverie import Draft, Reverie
from reverie.errors import StoreUnavailable
from reverie.store import files
from tests.support.disk import every_byte
from tests.support.waiting import eventually

_KILLED_AT = """
import os, sys
from unittest.mock import patch
from reverie import Reverie
memory = Reverie.open(sys.argv[1]).memory("yusuf")
with patch({target!r}, lambda *_: os.kill(os.getpid(), 9)):
    {work}
"""


def killed(folder, at, work):
    ended = subprocess.run([sys.executable, "-c", _KILLED_AT.format(target=at, work=work), folder], check=False)
    assert ended.returncode == -signal.SIGKILL


def test_a_kill_between_a_delete_and_its_scrub_is_finished_at_the_next_start(folder, embedder, bytes_on_disk):
    with Reverie.open(folder, embedder=embedder) as reverie:
        entry = reverie.memory("yusuf").observe("My locker code is 7xk41q.")
    killed(folder, "reverie.store.sqlite.scrub_file", f"memory.forget_entry({entry.id!r})")
    assert b"7xk41q" in bytes_on_disk()

    with Reverie.open(folder, embedder=embedder) as restarted:
        assert b"7xk41q" not in bytes_on_disk()
        assert restarted.memory("yusuf").entries().total == 0


@pytest.mark.parametrize(
    ("at", "work"),
    [
        ("reverie.store.sqlite.scrub_file", "memory.forget_entry(memory.entries().items[0].id)"),
        ("reverie.store.folder._remove", "memory.erase()"),
    ],
)
def test_a_running_process_finishes_the_erasure_of_one_that_was_killed(embedded, folder, bytes_on_disk, at, work):
    embedded.observe("My locker code is 7xk41q.")
    killed(folder, at, work)
    eventually(lambda: b"7xk41q" not in bytes_on_disk())


def test_a_kill_in_the_middle_of_a_rebuild_leaves_the_memory_whole(embedded, folder):
    entry = embedded.observe("My locker code is 7xk41q.")
    with embedded._scope.writing() as ledger:
        ledger.state.analysis_version = -1
    killed(folder, "reverie.store.passages.set_readings", "memory.recall('locker')")

    assert embedded.entry(entry.id) == entry
    assert embedded.recall("locker")[0].entry_id == entry.id


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:5000], lambda old: b"noise" * 9000])
def test_a_damaged_file_hurts_no_other_user_and_can_be_put_back_or_erased(folder, embedder, damage):
    with Reverie.open(folder, embedder=embedder) as reverie:
        for user in ("ann", "bo"):
            reverie.memory(user).observe("It rained.")
    [file] = folder.glob("users/u-ann/*.db")
    whole = file.read_bytes()
    file.write_bytes(damage(whole))

    with Reverie.open(folder, embedder=embedder) as reverie:
        ann = reverie.memory("ann")
        for verb in (ann.recall, ann.observe):
            with pytest.raises(StoreUnavailable, match="damaged"):
                verb("rain")
        assert reverie.memory("bo").recall("rain")

        file.write_bytes(whole)
        assert ann.recall("rain")

        reverie.store.files.close_all()
        file.write_bytes(damage(whole))
        ann.erase()
        assert reverie.users() == ["bo"]


def test_a_store_from_a_newer_version_is_refused_untouched(folder):
    with Reverie.open(folder) as reverie:
        reverie.memory("yusuf").set_timezone("Asia/Tokyo")
        reverie.store.folder.owe_scrub("yusuf")
    with closing(sqlite3.connect(folder / "catalog.db", isolation_level=None)) as newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    before = every_byte(folder)

    with pytest.raises(StoreUnavailable, match="newer version"):
        Reverie.open(folder)

    assert every_byte(folder) == before


def test_one_users_file_from_a_newer_version_is_refused(folder):
    with Reverie.open(folder) as reverie:
        reverie.memory("yusuf").set_timezone("Asia/Tokyo")
        reverie.store.files.close_all()
        with closing(files.connect(reverie.store.folder.file_of("yusuf"))) as newer:
            newer.execute("UPDATE alembic_version SET version_num = '9999'")

        with pytest.raises(StoreUnavailable, match="newer version"):
            reverie.memory("yusuf").set_timezone("UTC")


def test_a_database_from_a_newer_version_is_refused_untouched(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as newer:
        newer.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")

        with pytest.raises(StoreUnavailable, match="newer version"):
            Reverie.open(url)

        assert newer.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'").fetchone() == (1,)


def test_a_lost_database_is_a_clear_error_until_it_is_back(postgres, embedder):
    with Reverie.open(postgres.new_database(), embedder=embedder) as reverie:
        memory = reverie.memory("yusuf")
        memory.observe("It rained.")
        postgres.stop()
        try:
            for verb in (memory.recall, memory.observe):
                with pytest.raises(StoreUnavailable, match="can't be reached"):
                    verb("It snowed.")
        finally:
            postgres.start()

        assert [hit.text for hit in memory.recall("weather")] == ["It rained."]


def test_a_connection_that_is_lost_in_the_middle_of_a_write_changes_nothing(postgres):
    url = postgres.new_database()
    with Reverie.open(url) as reverie, psycopg.connect(url, autocommit=True) as operator:
        with pytest.raises(StoreUnavailable, match="was lost"), reverie.store.writing("yusuf", create=True):
            operator.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        assert reverie.users() == []


def test_postgresql_keeps_no_sample_of_words_and_its_receipt_says_what_it_does_keep(postgres, embedder):
    url = postgres.new_database()
    with Reverie.open(url, embedder=embedder) as reverie, psycopg.connect(url, autocommit=True) as operator:
        memory = reverie.memory("7xk41q")
        memory.observe_many(Draft(f"Code 7xk41q {n}.", None, f"7xk41q-{n}", "7xk41q", ["7xk41q"]) for n in range(3))
        operator.execute("ANALYZE")

        receipt = memory.erase()

        samples = str(operator.execute("SELECT pg_stats::text FROM pg_stats WHERE schemaname = 'public'").fetchall())
    assert "entry_id" in samples and "7xk41q" not in samples
    assert all(word in " ".join(receipt.not_reached) for word in ("dead tuples", "WAL", "backups"))
