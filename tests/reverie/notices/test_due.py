"""What falls due is told on its day, and on no day that it has left."""

from datetime import UTC, date, datetime, timedelta

from model.bench.datasets import routine
from model.bench.systems import import_records
from reverie.records import Occasion


def test_an_appointment_is_told_on_its_day_and_the_day_before(embedded, write, told):
    write(scan="06-24 The scan is on 14 July at ten.")

    assert [told(day) for day in ("07-11", "07-13", "07-14", "07-15")] == [{}, {"scan": "coming"}, {"scan": "due"}, {}]
    [line] = embedded.noticed(date="2026-07-14")
    assert (line.reason, line.due) == ("this is today, by your entry of 24 June", date(2026, 7, 14))


def test_a_deadline_gives_three_days_warning_and_does_not_nag(write, told):
    write(passport="03-02 My passport expires on 20 April.")

    assert [bool(told(f"04-{day}")) for day in range(16, 22)] == [False, True, False, True, True, False]


def test_a_birthday_comes_round_every_year_and_a_party_does_not(embedded, write):
    write(birthday="04-01 Noor's birthday is on 5 May.", party="04-02 The office party is on 5 May.")

    assert [line.source_id for line in embedded.noticed(date="2028-05-05")] == ["birthday"]


def test_a_weekly_plan_is_due_on_its_weekday(write, told):
    write(bins="03-02 The bins go out every Tuesday.")

    assert (told("03-17"), told("03-18")) == ({"bins": "due"}, {})


def test_a_moved_date_counts_on_its_new_day_only(write, told):
    write(first="03-02 Dentist on 20 March at nine.", moved="03-10 The dentist moved me from 20 March to 27 March.")

    assert (told("03-20"), told("03-27")) == ({}, {"moved": "due"})


def test_a_cancelled_plan_is_not_told_and_another_one_still_is(write, told):
    write(
        trip="03-02 The choir trip to Ghent leaves on 20 March.",
        boiler="03-03 The boiler service is on 20 March.",
        off="03-10 Ghent is cancelled, too few singers.",
    )

    assert told("03-20") == {"boiler": "due"}


def test_a_plan_can_be_off_or_moved_in_other_words(write, told):
    write(
        gig="03-02 Got tickets for the jazz quartet on 20 March.",
        scan="03-03 My MRI is booked for 24 March.",
        boiler="03-04 The boiler service is on 20 March.",
        off="03-10 The concert fell through, and they are refunding us.",
        moved="03-12 The hospital has pushed me back to 31 March.",
    )

    assert (told("03-20"), told("03-24"), told("03-31")) == ({"boiler": "due"}, {}, {"moved": "due"})


def test_someone_who_is_off_to_a_place_calls_nothing_off(write, told):
    write(draft="03-02 Ilse is off to a trade fair, so the draft isn't wanted until 20 March.")

    assert told("03-20") == {"draft": "due"}


def test_what_is_due_comes_with_the_latest_word_on_it(embedded, write, told):
    write(
        concert="03-02 The choir concert is on 20 March.",
        fence="03-12 Painted the fence.",
        latest="03-17 Ironed my black shirt for the choir concert.",
    )

    due, latest = embedded.noticed(date="2026-03-20")
    assert (due.source_id, latest.source_id, latest.due) == ("concert", "latest", None)
    assert latest.reason == "may add to what you wrote on 2 March"
    assert set(told("03-19")) == {"concert"}
    embedded.correct_notice(latest.id, state="dismissed")
    assert "latest" not in told("03-20")


def test_an_earlier_word_is_not_told_as_the_latest(write, told):
    write(
        concert="03-02 The choir concert is on 20 March.",
        black="03-10 Choir concert: we wear black shirts.",
        red="03-18 Choir concert on Friday, we wear red shirts after all.",
    )

    assert set(told("03-20")) == {"concert", "red"}


def test_dismissing_the_latest_word_leaves_a_promise_beside_it_open(embedded, write, told):
    write(
        birthday="04-01 Noor's birthday is on 5 May.",
        both="04-28 I promised to send Ana the tax forms. The scarf is behind the coats until the day.",
    )
    [line] = [line for line in embedded.noticed(date="2026-05-05") if line.reason.startswith("may add")]

    embedded.correct_notice(line.id, state="dismissed")

    assert [line.source_id for line in embedded.notices(date="2026-05-06")] == ["both"]


def test_a_birthday_brings_up_what_was_put_by_for_the_day(embedded, write, told):
    write(
        old="03-01 Collect the keys on the day.",
        birthday="04-01 Noor's birthday is on 5 May.",
        scarf="04-28 The scarf came. It is behind the coats until the day.",
        shift="04-30 Worked on the day shift.",
        outing="05-01 Went to Brighton for the day.",
    )

    assert (told("05-05"), told("05-04")) == ({"birthday": "due", "scarf": "due"}, {"birthday": "coming"})


def test_a_later_entry_changes_no_earlier_day(write, told):
    write(plan="03-02 Dentist on 20 March.", late="03-25 Cancelled the dentist altogether.")

    assert told("03-20") == {"plan": "due"}


def test_a_past_event_that_names_a_date_stays_quiet(write, told):
    write(rome="03-02 We went to Rome on 5 May and it poured.", monday="03-04 Saw the dentist on Monday.")

    assert told("05-05") == told("03-09") == {}


def test_a_private_entry_lends_no_date_and_no_cancellation(embedded, write, told):
    write(trip="03-02 The choir trip to Ghent leaves on 20 March.")
    embedded.observe("Ghent is cancelled, too few singers.", occurred_at="2026-03-10", private=True)
    embedded.observe("The clinic is on 20 March.", occurred_at="2026-03-11", source_id="clinic", private=True)

    assert told("03-20") == {"trip": "due"}
    assert [line.source_id for line in embedded.notices(date="2026-03-20")] == ["clinic"]


def test_a_lapsed_habit_is_told_once_with_its_evidence(embedded, write, told):
    write(**{f"swim{day}": f"03-{day:02} Swam twenty lengths." for day in (2, 9, 16, 23)}, rain="04-10 Rain.")

    assert [told(f"04-{day}") for day in (12, 13, 14)] == [{}, {"swim23": "pattern"}, {}]
    assert "since 23 March; before that, about every 7 days" in embedded.noticed(date="2026-04-13")[0].reason


def test_a_symptom_that_recurs_more_is_told_and_a_single_one_is_not(write, told):
    write(**{f"head{day}": f"03-{day:02} Had a migraine." for day in (2, 11, 20)})

    assert (told("03-03"), told("03-21")) == ({}, {"head20": "pattern"})


def test_a_person_not_mentioned_for_unusually_long_is_told(write, told):
    write(**{f"mum{day}": f"03-{day:02} Rang Mum." for day in range(1, 30, 5)}, rain="05-05 Rain.")

    assert told("05-10") == {"mum26": "pattern"}


def test_empty_days_over_a_year_of_everyday_entries_say_next_to_nothing(embedded):
    import_records(embedded, list(routine(365, datetime(2025, 1, 1, tzinfo=UTC), datetime(2025, 12, 31, tzinfo=UTC))))

    lines = [embedded.noticed(date=date(2025, 11, 1) + timedelta(day)) for day in range(60)]

    assert sum(map(len, lines)) < 30
    assert lines[7] == embedded.noticed(date="2025-11-08")


def test_the_ends_of_the_calendar_are_days_like_any_other(embedded, write):
    write(
        birthday="04-01 Noor's birthday is on 29 February.",
        bins="04-01 I lent Noor my bins, which go out every Tuesday.",
    )

    for day in ("0002-01-01", "9998-12-31"):
        assert embedded.noticed([Occasion("Lunch with Noor")], date=day) is not None
    assert "birthday" in [line.source_id for line in embedded.notices(date="2100-02-28")]


def test_a_day_that_is_out_leaves_the_new_one_in_its_sentence(write, told):
    write(clinic="07-06 The clinic rang, 14 July is out, they put us on 28 July at 1:30.")

    assert (told("07-14"), told("07-28")) == ({}, {"clinic": "due"})


def test_the_time_that_something_took_is_no_day_to_come(write, told):
    write(shed="03-02 We built the shed in three days.", back="03-02 The nurse told me to come back in three days.")

    assert told("03-05") == {"back": "due"}


def test_the_leap_day_is_due_on_itself(embedded):
    embedded.observe("The inspection is booked for 29 February.", occurred_at="2028-01-20")

    assert [line.due.day for line in embedded.notices(date="2028-02-28")] == [29]
