"""The home view: what Cairn has noticed, and the day's agenda."""

import re
from contextlib import closing
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.cairn_api.web.conftest import AUCKLAND, LOS_ANGELES, Person
from tests.support.server import Server


def calendar(*events):
    blocks = [
        f"BEGIN:VEVENT\r\nUID:{number}\r\nDTSTART:{start}00\r\nDTEND:{end}00\r\nSUMMARY:{title}\r\nEND:VEVENT\r\n"
        for number, (start, end, title) in enumerate(events)
    ]
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{''.join(blocks)}END:VCALENDAR\r\n"


def region(person, name):
    return person.main.get_by_role("region", name=name)


@pytest.mark.parametrize("person", [AUCKLAND], indirect=True)
def test_the_home_view_shows_what_is_due_coming_and_open_with_nothing_typed(person):
    person.page.goto(person.link)
    person.presses("Load the sample journal")

    expect(region(person, "Due today")).to_contain_text(re.compile("inspection.*[Tt]his is today"))
    expect(region(person, "Coming up")).to_contain_text("insurance")
    expect(region(person, "Still open")).to_contain_text("orbital sander")
    expect(person.main.get_by_text("You are looking at the sample")).to_be_in_viewport()
    region(person, "Due today").get_by_role("link").click()
    expect(person.page.locator(".pointed").first).to_contain_text("inspection")


def test_a_line_can_be_done_snoozed_or_dismissed_and_each_taken_back(person):
    person.wrote("I promised to return Odile's ladder.", on=None)
    person.opens("today")
    line = region(person, "Still open")

    def count(state):
        return person.api.get("/notices", params={"state": state}).json()["total"]

    for state, presses in {"done": ["Done"], "snoozed": ["Snooze", "In a week"], "dismissed": ["Dismiss"]}.items():
        expect(line).to_contain_text("ladder")
        for name in presses:
            person.presses(name)
        expect(line).to_have_count(0)
        assert count(state) == 1
        if state != "dismissed":
            person.presses("Undo")

    person.main.get_by_text("Done, snoozed and dismissed").click()
    person.presses("Reopen")
    expect(line).to_contain_text("ladder")


@pytest.mark.parametrize("person", [AUCKLAND], indirect=True)
def test_a_tab_left_open_overnight_moves_on_to_the_new_day(person):
    person.wrote("The boiler service is on 21 March.")
    person.page.clock.install(time=datetime(2026, 3, 20, 10, 30, tzinfo=UTC))  # 23:30 there
    person.opens("today")
    expect(region(person, "Coming up")).to_contain_text("boiler")

    person.page.clock.fast_forward("01:00:00")

    expect(region(person, "Due today")).to_contain_text("boiler")
    person.sees("21 March 2026")


@pytest.mark.parametrize("person", [LOS_ANGELES], indirect=True)
def test_the_agenda_tells_ends_repeats_and_omissions_truly(person, tmp_path):
    person.wrote("Odile is allergic to walnuts.")
    events = [
        ("20260319T2200", "20260320T0530", "Flight"),
        ("20260318T1500", "20260323T1100", "Hotel"),
        ("20260320T0900", "20260320T1000", "Coffee with Odile"),
        ("20260320T1500", "20260320T1600", "Coffee with Odile"),
        ("20260320T1700", "20260320T1800", "Walk with Odile"),
        ("20260320T1900", "20260320T2000", "Surgery\r\nCLASS:PRIVATE"),
    ]
    (tmp_path / "week.ics").write_text(calendar(*events))
    person.opens("today")
    person.drops(tmp_path / "week.ics")
    person.sees("week.ics")
    person.prepares()

    rows = ["All dayHotel", "Until 05:30Flight", "09:00to 10:00.*walnuts", "15:00.*See above.$"]
    rows += ["17:00.*See above, under “Coffee with Odile”", "19:00.*Surgery$"]
    expect(person.page.locator(".agenda > li")).to_have_text([re.compile(row) for row in rows])
    person.sees("a model is told only that the time is taken")
    expect(person.main).not_to_contain_text("Nothing in your memory")


def test_on_a_full_day_each_event_has_its_lines_or_says_that_they_found_no_room(person):
    friends = "Ada Bruno Clara David Elena Felix Greta Hugo Irene Jonas Karin Leo Marta Nils Olga Pablo Rosa Simon"
    names = friends.split()
    told = [
        "I promised my friend {} to return the ladder, which I borrowed for the gutters in the autumn.",
        "My friend {} is allergic to walnuts, and also to most of what grows in a hedge.",
    ]
    texts = [line.format(name) for name in names for line in told]
    person.api.post("/entries/batch", json={"entries": [{"text": text, "occurred_at": "2026-03-14"} for text in texts]})
    person.opens("today")

    person.prepares("\n".join(f"{hour:02}:00 Lunch with {name}" for hour, name in enumerate(names, 6)))

    rows = region(person, "Agenda").locator(".agenda > li")
    expect(rows).to_have_text([re.compile(f"Lunch with {name}.*(friend {name}|left out for length)") for name in names])
    expect(rows.last).to_contain_text("left out for length")


@pytest.mark.parametrize("person", [AUCKLAND], indirect=True)
def test_mail_is_listed_with_or_without_a_memory_of_it(person, tmp_path):
    person.wrote("I promised to return Odile's ladder.")
    for hour, (sender, subject) in enumerate([("Odile", "The ladder"), ("Parcels", "Out for delivery")], 20):
        headers = f"From: {sender} <{hour}@example.org>\nSubject: {subject}\nDate: 19 Mar 2026 {hour}:00 +0000"
        (tmp_path / f"{sender}.eml").write_text(f"{headers}\n\nHello.")
    person.opens("today")
    person.drops(*tmp_path.glob("*.eml"))
    person.sees("Parcels.eml")
    person.prepares()

    rows = ["09:00The ladderOdile.*promised to return", "10:00Out for deliveryParcels <21@example.org>$"]
    expect(region(person, "Mail").locator(".agenda > li")).to_have_text([re.compile(row) for row in rows])


def test_standing_calendars_come_by_themselves_and_send_is_not_offered_without_a_model(person, tmp_path):
    (tmp_path / "home.ics").write_text(calendar(("20260320T1230", "20260320T1330", "Lunch with Odile")))
    sources = {"CAIRN_CALENDARS": str(tmp_path / "home.ics"), "CAIRN_MAIL": str(tmp_path / "lost.mbox")}
    with Server(tmp_path / "store", **sources) as server:
        owner = Person(server, person.page, user="me")
        with closing(owner.api):
            owner.wrote("Odile is allergic to walnuts.")
        owner.page.clock.install(time=datetime(2026, 3, 20, 8, tzinfo=UTC))
        owner.page.goto(owner.link)

        expect(region(owner, "Agenda")).to_contain_text(re.compile("12:30.*Lunch with Odile.*walnuts"))
        owner.sees("lost.mbox")
        owner.sees("No model is set up to write this up")
        expect(owner.main.get_by_role("button", name="Send to the model")).to_have_count(0)

        owner.opens("ask")
        owner.enters("Your question", "What is Odile allergic to?")
        expect(owner.main).to_contain_text(re.compile("best answer.*No model is set up"))
        expect(owner.main.get_by_role("button", name="Send to the model")).to_have_count(0)
