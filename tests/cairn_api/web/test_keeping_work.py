"""What a person typed is never lost, stored twice or misdated, whatever the network and other tabs do."""

from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.cairn_api.web.conftest import AUCKLAND, LOS_ANGELES, Person


def drafts(person, text):
    person.opens("log")
    person.presses("Write")
    field = person.page.get_by_label("Text", exact=True)
    field.fill(text)
    return field


def entries(person):
    return person.api.get("/entries").json()["items"]


@pytest.mark.parametrize(
    "person, zone", [(one, one["timezone_id"]) for one in (AUCKLAND, LOS_ANGELES)], indirect=["person"]
)
def test_an_entry_is_dated_by_the_browsers_zone_until_another_is_chosen(person, zone):
    drafts(person, "Saw a heron.")
    person.presses("Save")
    person.sees("Saw a heron.")
    written = datetime.fromisoformat(entries(person)[0]["occurred_at"])
    assert written.utcoffset() == written.astimezone(ZoneInfo(zone)).utcoffset()

    with person.page.expect_response(lambda reply: reply.request.method == "PATCH"):
        person.presses("Keep UTC")
    person.opens("today")
    assert person.api.get("/settings").json()["timezone"] == "Etc/UTC"


def test_what_is_changed_during_a_slow_save_is_kept_in_one_entry(person):
    text = drafts(person, "Saw a heron.")
    with person.waits_for_reply("POST", "**/entries") as until_it_is_asked:
        person.presses("Save")
        until_it_is_asked()
        text.fill("Saw a heron. And a stork.")
        person.page.get_by_label("Private").check()

    expect(person.dialog).to_contain_text("Save again")
    person.presses("Save")

    expect(person.dialog).to_have_count(0)
    assert [(one["text"], one["private"]) for one in entries(person)] == [("Saw a heron. And a stork.", True)]


def test_what_is_discarded_during_a_slow_save_is_not_kept(person):
    drafts(person, "Saw a heron.")
    erasure = person.page.expect_response(lambda reply: reply.request.method == "DELETE")
    with erasure, person.waits_for_reply("POST", "**/entries") as until_it_is_asked:
        person.presses("Save")
        until_it_is_asked()
        person.presses("Cancel")
        expect(person.dialog).to_contain_text("it is erased again")
        person.presses("Discard")

    assert person.texts() == []


def test_saving_again_after_a_lost_reply_stores_once(person):
    def saves_twice(method, pattern, text):
        person.loses_reply(method, pattern)
        person.presses("Save")
        expect(person.page.get_by_role("alert")).to_contain_text("can't be reached")
        person.page.get_by_label("Text", exact=True).fill(text)
        person.presses("Save")
        expect(person.dialog).to_have_count(0)
        person.sees(text)
        assert person.texts() == [text]

    drafts(person, "Saw a heron.")
    saves_twice("POST", "**/entries", "Saw two herons.")

    person.presses("Edit")
    person.page.get_by_label("Text", exact=True).fill("Saw a stork.")
    saves_twice("PATCH", "**/entries/*", "Saw two storks.")


def test_a_short_year_is_questioned_and_hashes_part_tags(person):
    drafts(person, "Saw a heron.")
    date = person.page.get_by_label("Date", exact=True)
    date.fill("0026-06-01")
    person.page.get_by_label("Tags").fill("#work #family, long walks")
    person.presses("Save")
    assert "Did you mean 2026?" in date.evaluate("field => field.validationMessage")

    date.fill("2026-06-01")
    person.presses("Save")

    person.sees("1 June 2026")
    assert [one["tags"] for one in entries(person)] == [["work", "family", "long walks"]]


def test_a_draft_stays_with_its_owner(person, server):
    page, stranger = person.page, Person(server, person.page)
    text = drafts(person, "For my eyes.")

    page.goto(stranger.link)
    expect(page.get_by_text(f"Signed in as {stranger.user}")).to_be_visible()
    expect(text).to_have_count(0)
    page.goto(person.link)
    expect(text).to_have_value("For my eyes.")

    other = page.context.new_page()
    other.goto(person.link)
    other.get_by_role("button", name="Sign out").click()
    person.sees("You are signed out")
    expect(text).to_have_count(0)
    person.enters("Or paste the link here", person.link)
    person.presses("Save")

    person.sees("For my eyes.")
    with closing(stranger.api):
        assert (person.texts(), stranger.texts()) == (["For my eyes."], [])


def test_what_one_tab_writes_shows_in_another(person):
    other = person.page.context.new_page()
    other.goto(person.link)
    expect(other.get_by_role("main")).to_contain_text("Nothing is remembered yet")

    drafts(person, "I must renew my passport.")
    person.presses("Save")

    expect(other.get_by_role("heading", level=1)).to_have_text("Today")


def test_a_search_and_a_filter_outlive_an_erasure_less_the_erased_words(person):
    page = person.page
    person.wrote("Planted tulips along the fence.")
    person.wrote("Odile gave me tulips. The sun was out.")
    person.opens("cells")
    person.enters("Words that a cell must hold", "tulips")
    person.opens("search")
    person.enters("Search your memory", "tulips Odile")
    person.main.get_by_role("link", name="gave me").click()
    person.presses("Odile gave me tulips.")
    person.presses("Erase")
    person.presses("Done")

    page.go_back()
    expect(page.get_by_label("Search your memory")).to_have_value("tulips")
    person.sees("along the fence")
    page.go_back()
    expect(page.get_by_label("Words that a cell must hold")).to_have_value("tulips")
    expect(person.main.get_by_role("listitem")).to_have_count(1)


def test_back_returns_the_focus_to_the_link_that_was_followed(person):
    person.wrote("Planted tulips along the fence.")
    person.wrote("Mended the gate.", "2026-03-15")
    person.opens("timeline")
    link = person.main.get_by_role("link", name="Planted tulips")

    link.press("Enter")
    person.sees("Choose one to erase it")
    person.page.go_back()

    expect(link).to_be_focused()


def test_a_day_with_its_files_and_prose_outlives_an_edit_but_not_erasing_what_was_sent(person, model, tmp_path):
    model.reply = "No nuts at lunch [1]."
    page, sent, other = person.page, person.wrote("Odile is allergic to walnuts."), person.wrote("Mended the gate.")
    (tmp_path / "note.eml").write_text("From: a@example.org\nSubject: Keys\n\nFound them.")
    person.opens("today")
    person.drops(tmp_path / "note.eml")
    person.sees("note.eml")
    person.prepares("12:30 Lunch with Odile")
    expect(page.locator(".prompt")).to_contain_text("walnuts")
    person.presses("Send to the model")
    person.sees("No nuts at lunch")

    person.opens(f"entry/{other['id']}")
    person.presses("Edit")
    page.get_by_label("Text", exact=True).fill("Mended the fence.")
    person.presses("Save")
    person.sees("Mended the fence.")
    page.go_back()

    person.sees("No nuts at lunch")
    person.sees("note.eml")
    expect(page.get_by_label("Events")).to_have_value("12:30 Lunch with Odile")

    person.api.delete(f"/entries/{sent['id']}")
    person.comes_back()
    person.sees("Nothing has been sent")
    expect(person.main).not_to_contain_text("nuts")
    expect(page.get_by_label("Events")).to_have_value("12:30 Lunch with")
