import json
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from cairn_api.briefing.calendars import events_on
from reverie.errors import InvalidInput, TooLarge

DAY, AMSTERDAM = date(2026, 7, 14), ZoneInfo("Europe/Amsterdam")


def calendar(*events, head=""):
    blocks = "".join(f"BEGIN:VEVENT\nUID:{uid}\n{event}\nEND:VEVENT\n" for uid, event in enumerate(events))
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{head}{blocks}END:VCALENDAR\n".replace("\n", "\r\n")


def agenda(ics):
    return [(event.title, f"{event.start:%d %H:%M}") for event in events_on(ics, DAY, AMSTERDAM)]


def test_real_calendars_give_their_days_events(shared_data):
    cases = json.loads((shared_data / "calendars/expected.json").read_text("utf-8"))
    assert cases
    for case in cases:
        ics, zone = (shared_data / "calendars" / case["file"]).read_bytes(), ZoneInfo(case["timezone"])
        kept = [event for event in case["events"] if event["status"] != "CANCELLED"]

        events = events_on(ics, date.fromisoformat(case["date"]), zone)

        found = [(one.title, (one.start.date() if one.all_day else one.start).isoformat()) for one in events]
        assert found == [(event["summary"].strip(), event["start"]) for event in kept], case["file"]
        assert not any(events_on(ics, date.fromisoformat(day), zone) for day in case["empty_dates"]), case["file"]


@pytest.mark.parametrize(
    "tzid",
    [
        "America/New_York",
        "Eastern Standard Time",
        "/mozilla.org/20050126_1/America/New_York",
        '"(UTC-05:00) Eastern Time (US & Canada)"',
        '"(GMT-04:00) Somewhere new"',
    ],
)
@pytest.mark.filterwarnings("ignore:Timezone")
def test_a_zone_is_understood_under_any_of_its_names(tzid):
    assert agenda(calendar(f"SUMMARY:Call\nDTSTART;TZID={tzid}:20260714T090000")) == [("Call", "14 15:00")]


def test_two_calendars_may_define_the_same_zone_name_differently():
    def custom(offset):
        rule = f"DTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}"
        zone = f"BEGIN:VTIMEZONE\nTZID:Custom\nBEGIN:STANDARD\n{rule}\nEND:STANDARD\nEND:VTIMEZONE\n"
        return calendar("SUMMARY:Call\nDTSTART;TZID=Custom:20260714T090000", head=zone)

    assert agenda(custom("-0300")) == [("Call", "14 14:00")]
    assert agenda(custom("+0300")) == [("Call", "14 08:00")]


def test_an_event_has_its_people_and_place_and_no_html():
    details = "LOCATION:Room 4\nDESCRIPTION:<p>Bring the <b>lease</b></p>\nATTENDEE;CN=Ines:mailto:i@example.org"
    ics = calendar(f"SUMMARY:Café\nDTSTART:20260714T090000\n{details}\nATTENDEE:mailto:b@example.org")

    for saved in (ics.encode("utf-16"), ics.encode("cp1252"), ics.encode().replace(b"\xc3", b"\xc3\r\n ")):
        (event,) = events_on(saved, DAY, AMSTERDAM)

        assert (event.title, event.location, event.description) == ("Café", "Room 4", "Bring the lease")
        assert event.attendees == ("Ines", "b@example.org")


def test_long_and_repeating_events_are_found_and_a_broken_one_costs_no_other():
    ics = calendar(
        "SUMMARY:Broken\nDTSTART:20260714Tsoon",
        "SUMMARY:Never\nDTSTART:20200101T090000\nRRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
        "SUMMARY:Pills\nDTSTART:20100101T080000\nRRULE:FREQ=DAILY",
        "SUMMARY:Holiday\nDTSTART;VALUE=DATE:20260701\nDTEND;VALUE=DATE:20260801",
        "SUMMARY:Birthday\nDTSTART;VALUE=DATE:16040714\nRRULE:FREQ=YEARLY",
    )

    assert agenda(ics) == [("Holiday", "01 00:00"), ("Birthday", "14 00:00"), ("Pills", "14 08:00")]


@pytest.mark.parametrize("rule", ["FREQ=SECONDLY", "FREQ=MINUTELY", "FREQ=HOURLY;BYMINUTE=0,10,20,30,40,50"])
def test_an_event_that_repeats_without_pause_is_refused(rule):
    with pytest.raises(TooLarge, match="repeats"):
        agenda(calendar(f"SUMMARY:Tick\nDTSTART:20200101T090000Z\nRRULE:{rule}"))


@pytest.mark.parametrize("text", ["", "/some/path.ics", calendar("SUMMARY:Call\nDTSTART:20260714T090000")[:-30]])
def test_what_is_no_whole_calendar_is_refused(text):
    with pytest.raises(InvalidInput, match="VCALENDAR"):
        agenda(text)
