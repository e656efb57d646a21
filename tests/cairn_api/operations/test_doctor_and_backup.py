"""`cairn doctor` and `cairn backup`."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie import Draft, Reverie
from reverie.admin.doctor import examine
from reverie.admin.tokens import Tokens
from tests.support.disk import every_byte
from tests.support.texts import texts

one_store = pytest.mark.parametrize("location", ["sqlite"], indirect=True)

_DAMAGE = [
    "UPDATE cells SET template = 'stray 7xk41q' WHERE template = 'Had a migraine.'",
    "UPDATE cells SET folded = 'stray 7xk41q'",
    "DELETE FROM cells WHERE template = 'It rained.'",
    "DELETE FROM occurrences WHERE start > 0",
    "UPDATE occurrences SET cell_id = (SELECT id FROM cells WHERE template = 'Had a migraine.')",
    "DELETE FROM passages",
    "UPDATE passages SET analysis = ''",
    "UPDATE vectors SET vector = 'stray'",
    "INSERT INTO cells VALUES ('yusuf', 999, 'ffffffffffffffff', 0, NULL, 'stray 7xk41q', 'stray 7xk41q')",
]


@pytest.fixture(autouse=True)
def loaded_once(monkeypatch, embedder):
    monkeypatch.setattr("reverie.library.embedder_named", lambda _: embedder)


def statuses(ran):
    return {(one["check"], one["user"]): one["status"] for one in json.loads(ran.out)["findings"]}


def test_the_doctor_mends_what_is_derived_and_keeps_the_entries(cairn, reverie, memory, location, monkeypatch):
    monkeypatch.setenv("CAIRN_STORE", location)
    first, _ = memory.observe("Had a migraine. It rained."), memory.observe("Had a migraine.")

    def readings():
        return [hit.text for hit in memory.recall("rain")], [
            (one.template, one.count) for one in memory.cells(q="migraine").items
        ]

    before = readings()
    for statement in _DAMAGE:
        with reverie.store.writing("yusuf") as ledger:
            ledger._connection.exec_driver_sql(statement)

        mending, after = cairn("doctor", "--json"), cairn("doctor", "--json")

        assert (mending.code, statuses(mending)["memory", "yusuf"]) == (0, "repaired"), statement
        assert after.json["healthy"] and ("memory", "yusuf") not in statuses(after), statement
        assert readings() == before and memory.entry(first.id).cells[0] == first.cells[0], statement


def test_words_that_only_a_stray_row_held_leave_the_disk(cairn, embedded, bytes_on_disk):
    embedded.observe("It rained.")
    with embedded._scope.writing() as ledger:
        ledger._connection.exec_driver_sql(_DAMAGE[-1])
    assert b"7xk41q" in bytes_on_disk()

    assert "rows that belonged to no entry: 1" in cairn("doctor").out
    assert b"7xk41q" not in bytes_on_disk()


@settings(max_examples=25)
@given(text=texts, choice=st.integers(0, 99))
def test_the_doctor_finds_no_fault_in_any_text_or_cut(embedded, text, choice):
    embedded.erase()
    cells = embedded.observe(f"{text} and more").cells
    assert not any(examine(embedded._scope))
    embedded.forget_cell(cells[choice % len(cells)].id)
    assert not any(examine(embedded._scope))


def test_a_damaged_file_is_named_and_the_other_users_are_still_checked_and_copied(cairn, folder, tmp_path):
    for user in ("ann", "bo"):
        cairn("add", "It rained.", "--user", user)
    [file] = folder.glob("users/u-ann/*.db")
    file.write_bytes(file.read_bytes()[:-8192] + b"noise..." * 1024)

    checked, copied = cairn("doctor"), cairn("backup", tmp_path / "copy")

    assert checked.code == 1 and str(file) in checked.out and "clean: 1" in checked.out
    assert copied.code == 1 and str(file) in copied.err and "Copied 1 user" in copied.out
    assert cairn("doctor", "--user", "bo").code == 0


def test_no_key_is_no_fault_but_a_wrong_setting_a_missing_model_or_store_is(cairn, folder, monkeypatch, tmp_path):
    cairn("add", "It rained.")
    assert statuses(cairn("doctor", "--json"))["key", None] == "note"

    monkeypatch.undo()
    (tmp_path / "other" / "onnx").mkdir(parents=True)
    (tmp_path / "other" / "onnx" / "model_quantized.onnx").touch()
    for name, value in {"STORE": folder, "EMBEDDER": tmp_path / "other", "LLM_BASE_URL": "nowhere"}.items():
        monkeypatch.setenv(f"CAIRN_{name}", str(value))
    ran = cairn("doctor", "--json")
    faults = {subject for subject, status in statuses(ran).items() if status == "fault"}
    assert (ran.code, faults) == (1, {("key", None), ("embedder", None), ("memory", "me")})

    (folder / "catalog.db").write_bytes(b"noise" * 1000)
    ran = cairn("doctor")
    assert ran.code == 1 and str(folder / "catalog.db") in ran.out


@one_store
def test_a_backup_is_a_private_store_without_erased_words(cairn, reverie, memory, tmp_path, monkeypatch, bytes_on_disk):
    kept, token, copy = memory.observe("It rained."), Tokens(reverie.store).issue("yusuf").token, tmp_path / "copy"
    monkeypatch.setattr("reverie.store.sqlite.scrub_file", lambda *_: False)
    assert not memory.forget_entry(memory.observe("My locker code is 7xk41q.").id).scrubbed

    assert cairn("backup", copy, "--json").json["users"] == 1

    assert b"7xk41q" in bytes_on_disk() and b"7xk41q" not in every_byte(copy)
    assert {(path.is_dir(), path.stat().st_mode & 0o777) for path in [copy, *copy.rglob("*")]} == {
        (True, 0o700),
        (False, 0o600),
    }
    with Reverie.open(copy) as restored:
        assert restored.memory("yusuf").entries().items == [kept]
        assert Tokens(restored.store).owner(token) == "yusuf"


def test_a_backup_taken_during_writes_holds_whole_batches(cairn, embedded, tmp_path):
    done = Event()

    def write():
        while not done.is_set():
            embedded.observe_many([Draft("It rained.")] * 7)

    embedded.observe_many([Draft("It rained.")] * 7)
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        codes = [cairn("backup", tmp_path / str(number)).code for number in range(3)]
        done.set()
    writing.result()

    assert codes == [0, 0, 0]
    for number in range(3):
        with Reverie.open(tmp_path / str(number)) as copy:
            assert copy.memory("yusuf").entries().total % 7 == 0 and not any(examine(copy.scope("yusuf")))


def test_one_user_is_restored_under_a_running_process(cairn, embedded, folder, tmp_path):
    embedded.observe("It rained.")
    cairn("backup", tmp_path / "copy")
    embedded.observe("It snowed.")
    assert len(embedded.recall("weather")) == 2

    shutil.rmtree(folder / "users" / "u-yusuf")
    (tmp_path / "copy" / "users" / "u-yusuf").rename(folder / "users" / "u-yusuf")
    embedded.observe("It hailed.")

    assert {hit.text for hit in embedded.recall("weather")} == {"It rained.", "It hailed."}


def test_a_backup_overwrites_nothing_and_says_what_to_use_for_postgresql(
    cairn, folder, tmp_path, postgres, monkeypatch
):
    assert "not an empty folder" in cairn("backup", tmp_path).err
    assert "inside the store" in cairn("backup", folder / "copy").err
    monkeypatch.setenv("CAIRN_STORE", postgres.new_database())
    assert "pg_dump" in cairn("backup", tmp_path / "copy").err
