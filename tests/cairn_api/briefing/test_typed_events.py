from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cairn_api.briefing.typed_events import typed_event, typed_events
from reverie.errors import InvalidInput

DAY, ZONE = date(2026, 7, 14), ZoneInfo("Europe/Amsterdam")


@pytest.mark.parametrize(
    ("typed", "start", "end", "title"),
    [
        ("4:30 p.m. Kids", "16:30", None, "Kids"),
        ("9 a.m.", "09:00", None, ""),
        ("9-10 Stand-up", "09:00", "14 10:00", "Stand-up"),
        ("10am-2 Market", "10:00", "14 14:00", "Market"),
        ("9-5 Work", "09:00", "14 17:00", "Work"),
        ("11-1pm Choir", "11:00", "14 13:00", "Choir"),
        ("2-3PM Dentist", "14:00", "14 15:00", "Dentist"),
        ("10-2am Party", "22:00", "15 02:00", "Party"),
        ("1:30 Lunch", "13:30", None, "Lunch"),
        ("01:30 Ferry", "01:30", None, "Ferry"),
        ("6:30 Gym", "06:30", None, "Gym"),
        ("5:00-14:00 Shift", "05:00", "14 14:00", "Shift"),
        ("12:30 Lunch", "12:30", None, "Lunch"),
        ("12am Owls", "00:00", None, "Owls"),
        ("14h30 Réunion", "14:30", None, "Réunion"),
        ("9h Dentiste", "09:00", None, "Dentiste"),
        ("15 Uhr Tee", "15:00", None, "Tee"),
        ("9.15 Bank", "09:15", None, "Bank"),
        ("- 9:00 Amy", "09:00", None, "Amy"),
        ("9:00 - 1:1 with Bo", "09:00", None, "1:1 with Bo"),
        ("9:00 - 2 interviews", "09:00", None, "2 interviews"),
        ("18:00 to 19:30: Swim", "18:00", "14 19:30", "Swim"),
        ("22:00-24:00 Film", "22:00", "15 00:00", "Film"),
        ("22:00 – 6:00 Night shift", "22:00", "15 06:00", "Night shift"),
    ],
)
def test_a_time_is_read_as_it_was_meant(typed, start, end, title):
    event = typed_event(typed, DAY, ZONE)

    assert (event.start.date(), event.all_day, event.title) == (DAY, False, title)
    assert (f"{event.start:%H:%M}", event.end and f"{event.end:%d %H:%M}") == (start, end)


@pytest.mark.parametrize(
    "typed",
    ["Holiday", "3 errands", "2h walk", "1:1 with Bo", "30-40 push-ups", "2026-03-20 notes", "5 amps", "5k run"],
)
def test_a_line_without_a_time_lasts_all_day(typed):
    event = typed_event(typed, DAY, ZONE)

    assert (event.title, event.all_day) == (typed, True)


def test_a_time_that_is_not_real_is_refused_alone_and_reported_among_others():
    with pytest.raises(InvalidInput, match="real time"):
        typed_event("25:00 Owls", DAY, ZONE)

    owls, report, lunch = typed_events("25:00 Owls\n\n12:30 Lunch\n", DAY, ZONE)

    assert (owls.title, owls.all_day, report.what, lunch.title) == (
        "25:00 Owls",
        True,
        "The time of “25:00 Owls”",
        "Lunch",
    )


@given(st.lists(st.sampled_from([*"01249:.- h", "am", "pm", "30", "24", " to ", "x"]), max_size=9).map("".join))
def test_whatever_is_typed_gives_an_event_that_ends_after_it_starts(typed):
    event = typed_events(f"{typed} Lunch", DAY, ZONE)[0]

    assert event.title.endswith("Lunch") and (event.end is None or event.end > event.start)
