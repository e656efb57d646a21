import io
import json
import zipfile
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from cairn_api.briefing.calendars import events_on
from cairn_api.briefing.items import CalendarEvent, LeftOut
from reverie.errors import InvalidInput, TooLarge

DAY, AMSTERDAM = date(2026, 7, 14), ZoneInfo("Europe/Amsterdam")


def calendar(*events, head=""):
    blocks = "".join(f"BEGIN:VEVENT\nUID:{uid}\n{event}\nEND:VEVENT\n" for uid, event in enumerate(events))
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{head}{blocks}END:VCALENDAR\n".replace("\n", "\r\n")


def events_of(ics, day=DAY, zone=AMSTERDAM):
    return [one for one in events_on(ics, day, zone) if isinstance(one, CalendarEvent)]


def agenda(ics):
    return [(event.title, f"{event.start:%d %H:%M}") for event in events_of(ics)]


def left_out(ics):
    return {one.what: one.reason for one in events_on(ics, DAY, AMSTERDAM, "work") if isinstance(one, LeftOut)}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def meeting(title, *guests, declined=""):
    answers = {guest: "DECLINED" if guest == declined else "ACCEPTED" for guest in guests}
    lines = [f"ATTENDEE;PARTSTAT={answer}:mailto:{guest}@example.org" for guest, answer in answers.items()]
    return "\n".join([f"SUMMARY:{title}", "DTSTART:20260714T090000", *lines])


def test_real_calendars_give_their_days_events(shared_data):
    cases = json.loads((shared_data / "calendars/expected.json").read_text("utf-8"))
    assert cases
    for case in cases:
        ics, zone = (shared_data / "calendars" / case["file"]).read_bytes(), ZoneInfo(case["timezone"])
        kept = [event for event in case["events"] if event["status"] != "CANCELLED"]

        events = events_of(ics, date.fromisoformat(case["date"]), zone)

        found = [(one.title, (one.start.date() if one.all_day else one.start).isoformat()) for one in events]
        assert found == [(event["summary"].strip(), event["start"]) for event in kept], case["file"]
        assert not any(events_of(ics, date.fromisoformat(day), zone) for day in case["empty_dates"]), case["file"]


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

    folded, padded = ics.encode().replace(b"\xc3", b"\xc3\r\n "), "  \n".join(ics.splitlines())

    for saved in (ics.encode("utf-16"), ics.encode("cp1252"), folded, padded):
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
    assert list(left_out(ics)) == ["“Broken” in work"]


@pytest.mark.parametrize("rule", ["FREQ=SECONDLY", "FREQ=MINUTELY", "FREQ=HOURLY;BYMINUTE=0,10,20,30,40,50"])
def test_an_event_that_repeats_without_pause_is_refused(rule):
    with pytest.raises(TooLarge, match="repeats"):
        agenda(calendar(f"SUMMARY:Tick\nDTSTART:20200101T090000Z\nRRULE:{rule}"))


@pytest.mark.parametrize("text", ["", "/some/path.ics", calendar("SUMMARY:Call\nDTSTART:20260714T090000")[:-30]])
def test_what_is_no_whole_calendar_is_refused(text):
    with pytest.raises(InvalidInput, match="VCALENDAR"):
        agenda(text)


@pytest.mark.parametrize(
    "times",
    [
        "DTSTART:20130101T000000Z\nRRULE:FREQ=MINUTELY;INTERVAL=15;UNTIL=20270101T000000Z",
        "DTSTART:20130101T000000Z\nDTEND:20270101T000000Z\nRRULE:FREQ=MINUTELY;INTERVAL=15",
        "DTSTART:20260101T000000Z\nDTEND:20270101T000000Z\nRRULE:FREQ=MINUTELY;INTERVAL=15",
        "DTSTART:20260101T000000Z\nDURATION:P52W\nRRULE:FREQ=MINUTELY;INTERVAL=15",
    ],
)
def test_a_series_of_very_many_instances_is_refused_before_it_is_worked_out(times, monkeypatch):
    monkeypatch.delattr("recurring_ical_events.of")

    with pytest.raises(TooLarge, match="repeat"):
        agenda(calendar(f"SUMMARY:Tick\n{times}"))


@pytest.mark.parametrize(
    ("start", "until"),
    [
        (";TZID=America/Chicago:20260710T100000", "20260714T100000"),
        (";TZID=America/Chicago:20260710T100000", "20260714"),
        (";TZID=America/Chicago:20260710T100000", "20260714T150000Z"),
        (";TZID=Asia/Tokyo:20260710T080000", "20260714"),
        (":20260710T100000", "20260714"),
        (":20260710T100000Z", "20260714"),
        (";VALUE=DATE:20260710", "20260714"),
        (";VALUE=DATE:20260710", "20260713T220000Z"),
        (";VALUE=DATE:20260710", "20260714T215959Z"),
        (";VALUE=DATE:20260710", "20260714T235959Z"),
    ],
)
def test_a_series_has_its_last_day_and_no_more(start, until):
    ics = calendar(f"SUMMARY:Course\nDTSTART{start}\nRRULE:FREQ=DAILY;UNTIL={until}")

    assert [len(events_on(ics, date(2026, 7, day), AMSTERDAM)) for day in (13, 14, 15)] == [1, 1, 0]


def test_whole_days_end_by_the_calendars_zone_wherever_its_owner_is():
    zone = "BEGIN:VTIMEZONE\nTZID:Tokyo Standard Time\nEND:VTIMEZONE\n"
    ics = calendar("SUMMARY:Fair\nDTSTART;VALUE=DATE:20260710\nRRULE:FREQ=DAILY;UNTIL=20260713T150000Z", head=zone)

    assert agenda(ics) == [("Fair", "14 00:00")]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("DTSTART:20260714T090000\nSTATUS:CANCELLED", "cancelled"),
        ("DTSTART;VALUE=DATE:20200101\nRRULE:RSCALE=CHINESE;FREQ=YEARLY", "RSCALE"),
        ("DTSTART:20200101T090000\nRRULE:FREQ=SOMETIMES", "can't be read"),
        ("DTSTART:20200101T090000\nRRULE:every day", "can't be read"),
        ("DTSTART:tomorrow", "can't be read"),
        ("LOCATION:Nowhere", "can't be read"),
    ],
)
def test_an_event_that_is_left_out_is_reported_with_its_file(lines, reason):
    ics = calendar(f"SUMMARY:Odd\n{lines}", "SUMMARY:Fine\nDTSTART:20250714T090000\nRRULE:RSCALE=GREGORIAN;FREQ=YEARLY")

    assert agenda(ics) == [("Fine", "14 09:00")]
    assert reason in left_out(ics)["“Odd” in work"]


def test_only_what_the_owner_declined_is_left_out():
    mine, theirs = meeting("Mine", "me", "bo", declined="me"), meeting("Theirs", "me", "bo", declined="bo")
    named = calendar(mine, theirs, head="X-WR-CALNAME:Me@example.org\n")
    in_most_meetings = calendar(mine, theirs, meeting("Other", "me", "ada"))

    for ics in (named, in_most_meetings, zipped({"me@example.org.ics": calendar(mine, theirs)})):
        assert list(left_out(ics).values()) == ["It was declined by me@example.org."]
        assert {"Mine", "Theirs"} & set(dict(agenda(ics))) == {"Theirs"}
    assert len(agenda(calendar(mine, theirs))) == 2  # nothing tells which of the two owns this one


def test_a_moved_instance_of_a_private_series_is_private():
    series = "SUMMARY:Therapy\nCLASS:PRIVATE\nDTSTART:20260706T090000\nRRULE:FREQ=WEEKLY"
    moved = "SUMMARY:Therapy\nRECURRENCE-ID:20260713T090000\nDTSTART:20260714T090000"
    ics = calendar(series, moved, "SUMMARY:Lunch\nCLASS:PUBLIC\nDTSTART:20260714T120000").replace("UID:1", "UID:0")

    assert [(event.title, event.private) for event in events_of(ics)] == [("Therapy", True), ("Lunch", False)]


@pytest.mark.parametrize("cut", [15, 30, 45])
def test_a_calendar_that_is_cut_short_is_reported_beside_a_whole_one(cut):
    short, whole = calendar(meeting("Lost"))[:-cut], calendar(meeting("Kept"))
    archive = zipped({"a.ics": short, "b.ics": whole, "__MACOSX/._b.ics": "\0", "notes.txt": "Hello"})

    for ics, place in ((short + whole, "work (calendar 1)"), (archive, "work/a.ics")):
        assert agenda(ics) == [("Kept", "14 09:00")]
        assert list(left_out(ics)) == [place] and "cut short" in left_out(ics)[place]


def test_a_zip_that_is_damaged_empty_or_too_large_is_refused():
    cases = {
        "damaged": zipped({"a.ics": calendar()})[:-30],
        "no calendar": zipped({"notes.txt": "Hello"}),
        "64 MB": zipped({"a.ics": bytes(65 << 20)}),
    }
    for cause, data in cases.items():
        with pytest.raises(InvalidInput, match=cause):
            agenda(data)
