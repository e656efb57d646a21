import os
import re
import shutil
import socket
import subprocess

import httpx2
import pytest

from tests.support.memory_keyring import MemoryKeyring
from tests.support.missing import missing
from tests.support.server import CAIRN, Server


def texts(cairn):
    return [cell["template"] for cell in cairn("cells", "--json").json["items"]]


def test_what_is_added_is_recalled_and_listed(cairn):
    entry = cairn("add", "My home is in Utrecht.", "--date", "2026-03-01", "--tag", "home", "--json").json
    cairn("add", "-", typed="Bought [bold]pears[/bold].\x1b[2J")

    assert cairn("recall", "Which city do I live in?", "--json").json["hits"][0]["entry_id"] == entry["id"]
    assert "2026-03-01  My home is in Utrecht." in cairn("recall", "Utrecht").out
    assert entry["cells"][0]["id"] in cairn("cells", "utrecht").out
    assert "[bold]pears[/bold]" in cairn("cells").out and "\x1b" not in cairn("cells").out
    assert "2 entries" in cairn("overview").out
    assert "observe" in cairn("audit").out


def test_the_user_comes_from_a_flag_or_the_environment(cairn, monkeypatch):
    cairn("--user", "ida", "add", "Tea.")
    cairn("add", "Cake.", "--user", "ida")
    assert texts(cairn) == []

    monkeypatch.setenv("CAIRN_USER", "ida")
    assert texts(cairn) == ["Tea.", "Cake."]


def test_a_shared_cell_is_erased_only_with_all(cairn):
    cairn("add", "Had a migraine.")
    cell = cairn("add", "Had a migraine.", "--json").json["cells"][0]["id"]

    refused = cairn("forget", "--cell", cell)
    assert refused.code == 1 and "2 entries" in refused.err and "--all" in refused.err

    assert "Not reached" in cairn("forget", "--cell", cell, "--all").out
    assert texts(cairn) == []


@pytest.mark.parametrize(
    ("flags", "typed", "left"),
    [
        ([], "n\n", 3),
        ([], "", 3),
        (["--json"], "", 3),
        (["--yes"], "", 2),
        ([], "y\n", 2),
        ([], "9\nall\n", 1),
        ([], "1-2\n", 1),
    ],
)
def test_forgetting_a_topic_shows_the_preview_and_takes_what_is_chosen(cairn, flags, typed, left):
    cairn("add", "My sister Odile rang. She has lost her job. The gutter leaks.")

    ran = cairn("forget", "Odile", *flags, typed=typed)

    assert "Odile rang." in ran.out and "lost her job" in ran.out
    assert texts(cairn) == ["My sister Odile rang.", "She has lost her job.", "The gutter leaks."][-left:]


def test_everything_is_erased_only_after_a_yes(cairn):
    cairn("add", "Tea.")

    cairn("forget", "--everything", typed="n\n")
    assert texts(cairn) == ["Tea."]
    cairn("forget", "--everything", typed="y\n")
    assert texts(cairn) == []


def test_ask_and_brief_show_the_models_words_and_their_sources(cairn, claude):
    cairn("settings", "--timezone", "Europe/Lisbon")
    cairn("add", "Odile lent me her ladder.", "--date", "2026-03-01")
    claude.reply = "It was Odile [1]."

    assert "It was Odile [1]." in cairn("ask", "Who lent me a ladder?").out
    shown = cairn("brief", "--date", "2026-03-20", "--event", "12:30 Lunch with Odile").out
    assert all(part in shown for part in ("Europe/Lisbon", "12:30  Lunch with Odile", "her ladder", "It was Odile"))
    assert cairn("brief", "--event", "Odile", "--no-send", "--json").json["briefing"] is None
    assert len(claude.requests) == cairn("audit", "--disclosures", "--json").json["total"] == 2


def test_the_key_is_kept_in_the_keyring(cairn, monkeypatch):
    assert "no system keyring" in cairn("key", "set", typed="dummy-key\n").err
    monkeypatch.setattr("keyring.core._keyring_backend", MemoryKeyring())

    assert "dummy-key" not in cairn("key", "set", typed="dummy-key\n").out
    assert "keyring" in cairn("key", "status").out
    cairn("key", "clear")
    assert "no key" in cairn("key", "status").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", ""], "empty"),
        (["add", "caf\udce9"], "surrogate"),
        (["add", "Tea.", "--date", "2026-13-01"], "not a real date"),
        (["recall", "tea", "--user", "../x"], "user id"),
        (["brief", "--timezone", "Mars/Olympus"], "time zone"),
        (["brief", "--calendar", "absent.ics"], "absent.ics"),
        (["forget"], "Name one thing"),
        (["forget", "--cell", "x"], "empty"),
        (["token", "--revoke", "x"], "no token"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cairn, arguments, cause):
    ran = cairn(*arguments)

    assert ran.code == 1 and cause in ran.err and ran.err.count("\n") == 1


def test_a_busy_port_is_a_plain_error(cairn):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cairn("serve", "--port", str(taken.getsockname()[1]))

    assert ran.code == 1 and "--port" in ran.err


def test_commands_and_a_running_server_share_the_store(cairn, folder, bytes_on_disk):
    with Server(folder, CAIRN_SERVICE_TOKEN="") as server:
        service_token = server.log.partition("shown this once: ")[2].split()[0]
        own_token = cairn("token").out.strip()
        entry = cairn("add", "My locker code is 7xk41q. Tea.", "--json").json
        with server.client(token=own_token) as me, server.client("ida", service_token) as backend:
            assert "7xk41q" in me.post("/recall", json={"query": "locker"}).text
            assert backend.get("/entries").status_code == httpx2.get(f"{server.url}/readyz").status_code == 200

            cairn("forget", "--cell", entry["cells"][0]["id"])

            assert "7xk41q" not in me.post("/recall", json={"query": "locker"}).text
            assert b"7xk41q" not in bytes_on_disk()
    with Server(folder, "--no-sign-in", CAIRN_SERVICE_TOKEN="") as again:
        assert "cairn_" not in again.log


def test_the_demo_remembers_recalls_briefs_and_forgets_without_the_store_or_a_network(folder, tmp_path, embedder):
    embedder.load()  # the one download
    trace = tmp_path / "trace"
    if not shutil.which("strace"):
        missing("strace is not installed")
    env = {**os.environ, "CAIRN_STORE": str(folder)}
    traced = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=%network,execve", "--output", trace, *CAIRN, "demo"]

    shown = subprocess.run(traced, env=env, capture_output=True, text=True, check=True).stdout

    assert all(part in shown for part in ("cello", "What Cairn has noticed", "1 before, 0 after"))
    assert "execve" in trace.read_text() and not re.search(r"(connect|send\w*)\(.*AF_INET", trace.read_text())
    assert not folder.exists()


def test_an_entry_may_start_with_a_dash_but_a_misspelt_flag_is_refused(cairn):
    assert [cairn("add", *words).code for words in (["- milk"], ["Tea.", "--privat"], ["--privat"])] == [0, 2, 1]
    assert texts(cairn) == ["- milk"]


def test_of_two_exports_the_newer_one_decides_what_stays_forgotten(cairn, tmp_path):
    cairn("add", "Odile rang. Tea.")
    cairn("export", "--output", tmp_path / "old.jsonl")
    cairn("forget", "Odile", "--yes")
    cairn("export", "--output", tmp_path / "new.jsonl")
    cairn("forget", "--everything", "--yes")

    cairn("import", tmp_path / "old.jsonl", tmp_path / "new.jsonl")

    assert texts(cairn) == ["Tea."]
