"""Briefings, answers and the log on the page; and files in and out."""

import json
import re

from playwright.sync_api import expect

from tests.support.llm_server import Scripted


def calendar(summary):
    event = f"BEGIN:VEVENT\r\nUID:{len(summary)}\r\nDTSTART:20260320T090000Z\r\nSUMMARY:{summary}\r\nEND:VEVENT"
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{event}\r\nEND:VCALENDAR\r\n"


def prepares(person, events=""):
    person.page.get_by_label("Events").fill(events)
    person.page.get_by_label("Day", exact=True).fill("2026-03-20")
    person.presses("Prepare the briefing")


def test_a_briefing_leaves_only_when_asked_exactly_as_shown_and_is_logged(person, model):
    model.reply = "No nuts at lunch [1]."
    entry = person.wrote("Odile is allergic to walnuts.")
    person.wrote("Odile owes me an apology.", private=True)
    person.opens("today")
    prepares(person, "12:30 Lunch with Odile")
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
    person.page.get_by_text("1 cell to test-model").click()
    expect(person.main).to_contain_text("allergic to walnuts")

    person.api.delete(f"/entries/{entry['id']}")
    person.page.reload()
    person.page.get_by_text("1 cell to test-model").click()
    expect(person.main).to_contain_text("1 cell erased since")


def test_typed_events_are_read_as_people_type_them(person):
    person.opens("today")
    prepares(person, "3 errands\n\n9.15 Bank\n11-1pm Choir\n2-3pm Dentist\n18:00 to 19:30: Swim\n12am Owls")

    expect(person.page.locator(".prompt")).to_contain_text(
        "- All day: 3 errands - 00:00: Owls - 09:15: Bank - 11:00 to 13:00: Choir"
        " - 14:00 to 15:00: Dentist - 18:00 to 19:30: Swim"
    )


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
    prepares(person)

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


def test_a_dropped_folder_is_read_as_the_command_reads_it(person, tmp_path, cairn):
    vault = tmp_path / "vault"
    for name, text in {
        "2024-03-01.md": "Tulips.",
        "été/2024-07-02.md": "Plums.",
        ".trash/2024-01-01.md": "No.",
    }.items():
        (vault / name).parent.mkdir(parents=True, exist_ok=True)
        (vault / name).write_text(text)
    person.opens()

    person.drops(vault)
    person.presses("Import 2 entries")
    expect(person.dialog).to_contain_text("Added2")

    cairn("import", vault)
    by_command = [line for line in map(json.loads, cairn("export").out.splitlines()) if "text" in line]
    by_page = person.api.get("/entries").json()["items"]
    assert {one["source_id"]: one["text"] for one in by_page} == {one["source_id"]: one["text"] for one in by_command}


def test_an_unclear_date_order_is_settled_on_the_page(person, tmp_path):
    (tmp_path / "diary.csv").write_text("date,text\n01/02/2024,Snow.\n03/04/2024,Thaw.\n")
    person.opens("import")
    person.drops(tmp_path / "diary.csv")
    expect(person.main).to_contain_text(re.compile("date.order"))

    person.page.get_by_label("01/02/2024 means").select_option("dmy")
    person.presses("Import 2 entries")

    expect(person.dialog).to_contain_text("Added2")
    assert [month["month"] for month in person.api.get("/timeline").json()["items"]] == ["2024-02", "2024-04"]
