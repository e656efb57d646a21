"""Briefings, answers and the log on the page; and files in and out."""

import json
import os
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.cairn_api.web.conftest import AUCKLAND
from tests.support.llm_server import Scripted


def calendar(summary):
    event = f"BEGIN:VEVENT\r\nUID:{len(summary)}\r\nDTSTART:20260320T090000Z\r\nSUMMARY:{summary}\r\nEND:VEVENT"
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{event}\r\nEND:VCALENDAR\r\n"


def test_a_briefing_leaves_only_when_asked_exactly_as_shown_and_is_logged(person, model):
    model.reply = "No nuts at lunch [1]."
    entry = person.wrote("Odile is allergic to walnuts.")
    person.wrote("Odile owes me an apology.", private=True)
    person.opens("today")
    person.prepares("12:30 Lunch with Odile")
    expect(person.main).to_contain_text("Nothing has been sent")
    shown = person.page.locator(".prompt pre").all_text_contents()
    assert not model.requests

    person.presses("Send to the model")
    person.page.get_by_role("link", name="Source 1").click()

    [sent] = model.requests
    assert [sent.prompt, sent.system] == shown
    assert "apology" not in sent.prompt
    expect(person.page.locator(".pointed.left")).to_have_text("Odile is allergic to walnuts.")

    person.opens("log")
    person.page.get_by_text("1 cell, 1 event to test-model").click()
    expect(person.main).to_contain_text("allergic to walnuts")

    person.api.delete(f"/entries/{entry['id']}")
    person.page.reload()
    person.page.get_by_text("1 cell, 1 event to test-model").click()
    expect(person.main).to_contain_text("1 cell erased since")


@pytest.mark.parametrize("person", [AUCKLAND], indirect=True)
def test_typed_events_are_read_as_people_type_them(person):
    person.opens("today")
    morning = "3 errands\n\n- 9:00 Bank\n9 a.m. Post\n9-10 Gym\n10am-2 Choir"
    person.prepares(f"{morning}\n4:30 p.m. Kids\n1:30 Lunch\n14h30 Swim\n22:00-24:00 Owls")

    hours = ["All day", "09:00", "09:00", "09:00to 10:00", "10:00to 14:00", "13:30", "14:30", "16:30", "22:00to 00:00"]
    expect(person.page.locator(".agenda .when")).to_have_text(hours)


def test_dropped_calendars_and_mail_steer_the_briefing_and_are_not_stored(person, tmp_path):
    files = {
        "folded.ics": calendar("Café with Odile").encode().replace(b"\xc3", b"\xc3\r\n "),
        "wide.ics": calendar("Zoë's recital").encode("utf-16"),
        "old.ics": calendar("Crème brûlée class").encode("cp1252"),
        "note.eml": b"From: a@example.org\nSubject: Keys\nContent-Type: text/plain; charset=latin-1\n\nD\xe9j\xe0",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    person.opens()

    person.drops(*(tmp_path / name for name in files))
    person.sees("note.eml")
    person.prepares()

    for words in ("Café with Odile", "Zoë's recital", "Crème brûlée class", "Déjà"):
        expect(person.page.locator(".prompt")).to_contain_text(words)
    assert person.texts() == []


def test_a_question_shows_its_hits_even_when_the_model_fails(person, model):
    model.reply = [Scripted(status=400), "Under the blue pot [1]."]
    person.wrote("The spare key is under the blue pot.")
    person.opens("ask")
    person.enters("Your question", "Where is the spare key?")

    person.presses("Send to the model")
    expect(person.main).to_contain_text("Exactly what was sent")
    expect(person.main.get_by_role("link", name="blue pot")).to_be_visible()
    person.presses("Try again")

    expect(person.page.locator(".prose")).to_contain_text("Under the blue pot")


def test_a_dropped_file_is_rehearsed_then_imported_and_can_be_exported(person, tmp_path):
    (tmp_path / "diary.csv").write_text("date,text\n2024-03-01,Planted tulips.\n2024-03-02,\n2024-03-03,Rain.\n")
    person.opens()

    person.drops(tmp_path / "diary.csv")
    expect(person.main).to_contain_text("diary.csv, line 3")
    assert person.texts() == []
    person.presses("Import 2 entries")
    expect(person.dialog).to_contain_text("Added2")

    person.opens("settings")
    with person.page.expect_download() as download:
        person.presses("Download the export")
    lines = map(json.loads, download.value.path().read_text().splitlines())
    assert {line["text"] for line in lines if "text" in line} == {"Planted tulips.", "Rain."}


@pytest.mark.parametrize("way", ["dropped", "chosen"])
def test_a_folder_is_read_as_the_command_reads_it(person, tmp_path, cairn, way):
    vault = tmp_path / "vault"
    for name, text in {
        "2024-03-01.md": "Tulips.",
        "été/2024-07-02.md": "Plums.",
        ".trash/2024-01-01.md": "No.",
    }.items():
        (vault / name).parent.mkdir(parents=True, exist_ok=True)
        (vault / name).write_text(text)
    person.opens("import")

    if way == "dropped":
        person.drops(vault)
    else:
        person.page.locator("[webkitdirectory]").set_input_files(vault)
    person.presses("Import 2 entries")
    expect(person.dialog).to_contain_text("Added2")

    cairn("import", vault)
    by_command = [line for line in map(json.loads, cairn("export").out.splitlines()) if "text" in line]
    by_page = person.api.get("/entries").json()["items"]
    assert {one["source_id"]: one["text"] for one in by_page} == {one["source_id"]: one["text"] for one in by_command}


@pytest.mark.parametrize("person", [AUCKLAND], indirect=True)
def test_a_chosen_note_with_no_date_takes_its_files_time(person, tmp_path):
    written = "2021-05-04T08:30:00+12:00"
    (note := tmp_path / "Seeds.md").write_text("Order more beans.")
    os.utime(note, (datetime.fromisoformat(written).timestamp(),) * 2)
    person.opens("import")

    person.page.locator("input[multiple]").set_input_files(note)
    person.sees("dated by their file's time")
    person.presses("Import 1 entry")

    expect(person.dialog).to_contain_text("Added1")
    assert [one["occurred_at"] for one in person.api.get("/entries").json()["items"]] == [written]


def test_an_unclear_date_order_is_settled_on_the_page(person, tmp_path):
    (tmp_path / "diary.csv").write_text("date,text\n01/02/2024,Snow.\n03/04/2024,Thaw.\n")
    person.opens("import")
    person.drops(tmp_path / "diary.csv")
    person.sees("Which comes first in these dates?")
    expect(person.main).not_to_contain_text("--date-order")

    person.presses("The day")
    person.presses("Import 2 entries")

    expect(person.dialog).to_contain_text("Added2")
    assert [month["month"] for month in person.api.get("/timeline").json()["items"]] == ["2024-02", "2024-04"]


@pytest.mark.parametrize("person", [AUCKLAND], indirect=True)
def test_an_import_lists_its_changes_asks_who_one_is_and_shows_its_progress(person, tmp_path):
    (tmp_path / "chat.txt").write_text(
        "25/03/2024, 09:00 - Ada: Off to Ghent.\n25/03/2024, 09:01 - Bo: Bring waffles.\n"
    )
    person.opens("import")
    person.drops(tmp_path / "chat.txt")
    person.sees("New (2)")
    person.sees("give your name under Options")

    person.enters("Your name in a chat", "Ada")
    expect(person.main).not_to_contain_text("taken for other people")
    held = []
    person.page.route("**/imports?speaker=Ada", lambda route: held.append(route))
    with person.page.expect_request("**/imports?speaker=Ada"):
        person.presses("Import 2 entries")
    first_batch = {"file": ("chat.txt", (tmp_path / "chat.txt").read_text().splitlines()[0])}
    person.api.post("/imports", files=first_batch, params={"speaker": "Ada"}).raise_for_status()
    person.sees("Importing: 1 of 2")
    held[0].continue_()

    expect(person.dialog).to_contain_text("Added1")
    found = [(one["author"], one["occurred_at"]) for one in person.api.get("/entries").json()["items"]]
    assert found == [("Bo", "2024-03-25T09:01:00+13:00"), (None, "2024-03-25T09:00:00+13:00")]


def test_a_dry_run_lists_what_is_new_changed_and_to_be_made_private(person, tmp_path):
    person.wrote("Planted tulips.", source_id="a")
    hidden = person.wrote("Saw the doctor.", source_id="b")
    rows = [("a", "Planted red tulips.", False), ("b", "Saw the doctor.", True), ("c", "Rain.", False)]
    lines = [json.dumps(dict(zip(("source_id", "text", "private"), row, strict=True))) for row in rows]
    (tmp_path / "diary.jsonl").write_text("\n".join(lines))
    person.opens("import")

    person.drops(tmp_path / "diary.jsonl")

    lists = [
        "Changed (1)diary.jsonl, line 1",
        "To be made private (1)diary.jsonl, line 2",
        "New (1)diary.jsonl, line 3",
    ]
    expect(person.main.locator("details:has(.skips)")).to_have_text(lists)
    person.main.get_by_role("link", name="line 2").click()
    person.sees("Saw the doctor.")
    assert person.api.get(f"/entries/{hidden['id']}").json() == hidden


def asks_about_the_key(person):
    entry = person.wrote("The spare key is under the blue pot.")
    person.opens("ask")
    person.enters("Your question", "Where is the spare key?")
    return entry


def test_a_prompt_that_changed_after_its_preview_is_not_sent(person, model):
    asks_about_the_key(person)
    person.sees("Nothing has been sent")
    person.page.route("**/audit?*", lambda route: route.abort())  # so that the page can't know first
    person.wrote("The spare key is in the shed now.", "2026-04-01")

    person.presses("Send to the model")
    person.presses("Preview again")

    expect(person.page.locator(".prompt")).to_contain_text("in the shed")
    assert not model.requests


def test_a_slow_model_can_be_cancelled_and_the_log_is_current(person, model):
    model.reply = Scripted(delay=5)
    person.opens("log")
    person.sees("No cell has ever gone")
    asks_about_the_key(person)
    person.presses("Send to the model")
    person.sees("The model is writing")
    model.wait_for(1)

    person.presses("Cancel")

    person.sees("You stopped waiting")
    person.page.go_back()
    person.sees("1 cell to test-model")


def test_a_range_of_sources_in_an_answer_leads_to_each(person, model):
    model.reply = "Under the pot, and then in the shed [1-2]."
    person.wrote("The spare key is in the shed now.", "2026-04-01")
    asks_about_the_key(person)
    person.presses("Send to the model")

    expect(person.page.locator(".prose a.number")).to_have_text(["1", "2"])
    expect(person.page.locator(".sources > li")).to_have_count(2)


def test_a_reply_in_markdown_is_readable(person, model):
    model.reply = "## Keys\n\n- It is **under** the *blue* `pot` [1-2].\n---\n[A link](https://example.org) [7-9]"
    person.wrote("Odile is allergic to walnuts.")
    person.wrote("I promised to return Odile's ladder.")
    person.opens("today")
    person.prepares("Lunch with Odile")
    expect(person.page.locator(".prompt")).to_contain_text("[2]")
    person.presses("Send to the model")

    expect(person.page.locator(".prose a.number")).to_have_text(["1", "2"])
    expect(person.page.locator(".prose h3")).to_have_text("Keys")
    expect(person.page.locator(".prose .bullet")).to_contain_text("It is under the blue pot")
    expect(person.page.locator(".prose")).to_contain_text("[A link](https://example.org)")
    expect(person.page.locator(".prose a:not(.number)")).to_have_count(0)
