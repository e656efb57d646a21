import json
import os
import signal
import stat
import subprocess
import time

import pytest

from tests.support.server import CAIRN

TABLE = "date,text\n02/03/2024,Swam at dawn.\n05/03/2024,\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "diary.csv"
    path.write_text(TABLE)
    return path


def entries_in(export):
    return [line for line in map(json.loads, export.splitlines()) if "text" in line]


def test_an_import_asks_for_the_date_order_then_reports_each_skip(cairn, table):
    cairn("settings", "--timezone", "Asia/Tokyo")
    refused = cairn("import", table)

    ran = cairn("import", table, "--date-order", "dmy")

    assert (refused.code, "--date-order dmy" in refused.err) == (1, True)
    assert ran.out == f"Skipped 1: It has no text.\n  {table}, line 3\n1 added, 0 updated, 0 unchanged, 1 skipped.\n"
    assert [line["occurred_at"] for line in entries_in(cairn("export").out)] == ["2024-03-02T00:00:00+09:00"]


def test_a_dry_run_counts_and_changes_nothing(cairn, table):
    assert cairn("import", table, "--date-order", "mdy", "--dry-run", "--json").json["added"] == 1
    assert cairn("import", table, "--date-order", "mdy", "--dry-run").out.startswith(
        f"Would add: 1\n  {table}, line 2\n"
    )
    assert entries_in(cairn("export", "--json").out) == []


def test_a_chat_says_what_it_left_out_and_the_owner_is_no_author(cairn, tmp_path):
    lines = ["Ines: I moved to Porto.", "Bram: <Media omitted>", "Bram: I sold the boat."]
    (tmp_path / "chat.txt").write_text("".join(f"17/05/2024, 09:3{at} - {line}\n" for at, line in enumerate(lines)))

    ran = cairn("import", tmp_path / "chat.txt", "--speaker", "Bram")

    assert ran.out.startswith("Assumed or left out:\n  Calls, attachments")
    assert [line["author"] for line in entries_in(cairn("export").out)] == ["Ines", None]


def test_a_mistyped_path_stops_the_import_but_an_unreadable_file_does_not(cairn, table, tmp_path):
    (tmp_path / "empty.txt").touch()

    assert cairn("import", table, tmp_path / "typo.txt", "--date-order", "dmy").code == 1
    report = cairn("import", table, tmp_path / "empty.txt", "--date-order", "dmy", "--json").json

    assert (report["added"], report["skipped"]) == (1, 2)


def test_an_export_is_its_owners_alone_and_restores_from_a_pipe(cairn, tmp_path):
    cairn("add", "Zoë\u2028called.")

    cairn("export", "--output", tmp_path / "all.jsonl")
    cairn("export", "--markdown", tmp_path / "notes")
    written = (tmp_path / "all.jsonl").read_text("utf-8")
    cairn("import", "-", "--user", "copy", typed=written)

    assert entries_in(cairn("export", "--user", "copy").out) == entries_in(written) != []
    for path in (tmp_path / "all.jsonl", tmp_path / "notes", *(tmp_path / "notes").rglob("*")):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    assert "new or empty folder" in cairn("export", "--markdown", tmp_path / "notes").err


def test_an_interrupted_import_goes_on_where_it_stopped(cairn, embedded, tmp_path):
    path = tmp_path / "long.jsonl"
    path.write_text("".join(json.dumps({"ts": 1.7e9 + n * 60, "text": f"Lap {n}."}) + "\n" for n in range(900)))
    with subprocess.Popen(
        [*CAIRN, "import", path, "--user", "yusuf"],
        env=os.environ,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        while not embedded.entries(limit=1).total:
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    kept = embedded.entries(limit=1).total

    report = cairn("import", path, "--user", "yusuf", "--json").json

    assert (process.returncode, "Interrupted" in said, "Traceback" in said) == (130, True, False)
    assert (report["unchanged"], report["added"]) == (kept, 900 - kept)
