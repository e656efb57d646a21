from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.reading.marks import Kind, Timing
from reverie.reading.reader import read
from reverie.text.dates import asked_dates, dates

FRIDAY = date(2026, 3, 20)


def spans(periods):
    return [f"{period.first} {period.last}" for period in periods]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("yesterday", "2026-03-19", None),
        ("the day before yesterday", "2026-03-18", None),
        ("last night", "2026-03-19", None),
        ("last Tuesday", "2026-03-17", None),
        ("last Friday", "2026-03-13", None),
        ("next Friday", "2026-03-27", None),
        ("on Tuesday last week", "2026-03-10", None),
        ("three days ago", "2026-03-17", None),
        ("last week", "2026-03-09", "2026-03-15"),
        ("last weekend", "2026-03-14", "2026-03-15"),
        ("in the last ten days", "2026-03-10", "2026-03-20"),
        ("last month", "2026-02-01", "2026-02-28"),
        ("two years ago", "2024-01-01", "2024-12-31"),
        ("in August", "2025-08-01", "2025-08-31"),
        ("in August last year", "2025-08-01", "2025-08-31"),
        ("last March", "2025-03-01", "2025-03-31"),
        ("in mid-January", "2026-01-10", "2026-01-22"),
        ("the last week of May 2023", "2023-05-24", "2023-05-31"),
        ("last summer", "2025-06-01", "2025-08-31"),
        ("in the winter of 2023", "2023-12-01", "2024-02-29"),
        ("in 1666", "1666-01-01", "1666-12-31"),
        ("on 2025-12-15", "2025-12-15", None),
        ("on 2025-12-15T09:30", "2025-12-15", None),
        ("on 3/4/2025", "2025-04-03", None),
        ("on 12/25/2025", "2025-12-25", None),
        ("on Tuesday, the 4th of September 1666", "1666-09-04", None),
        ("on Sept. 4, 2025", "2025-09-04", None),
        ("from February 11th to 13th", "2026-02-11", "2026-02-13"),
        ("between December and February 2026", "2025-12-01", "2026-02-28"),
        ("from Monday to Wednesday", "2026-03-16", "2026-03-18"),
        ("the week before 16 November 2023", "2023-11-06", "2023-11-16"),
        ("since May 2025", "2025-05-01", "9999-12-31"),
        ("afgelopen dinsdag", "2026-03-17", None),
        ("twee weken geleden", "2026-03-02", "2026-03-08"),
        ("op 5 mei", "2025-05-05", None),
        ("in two weeks", "2026-04-03", None),
        ("2026年3月5日", "2026-03-05", None),
        ("3월 5일", "2026-03-05", None),
        ("昨天晚上", "2026-03-19", None),
        ("on ١٢ March", "2026-03-12", None),
        ("vor zwei Wochen", "2026-03-02", "2026-03-08"),
        ("mardi dernier", "2026-03-17", None),
        ("la semana pasada", "2026-03-09", "2026-03-15"),
        ("tre giorni fa", "2026-03-17", None),
        ("a 12 de fevereiro de 2025", "2025-02-12", None),
    ],
)
def test_a_question_names_a_period(text, first, last):
    assert spans(asked_dates(f"What did I do {text}?", FRIDAY)) == [f"{first} {last or first}"]


@pytest.mark.parametrize(
    "text",
    [
        "May I ask what April said?",
        "Did Tom and June fall out?",
        "Invoice INV-2026-0043",
        "Account NL02 ABNA 0123 1789 00",
        "I paid 2000 euros",
        "Paid a deposit of 2025 euros",
        "We won 3/2, and the film was 8/10",
        "Cut the sugar to 1/2 cup, and ran for 3/4 of an hour",
        "We may 2 or 3 times have sat in the sun",
        "It is on the 13th floor",
        "We slipped to 4th in the table",
        "Did I lend Jun 8,000?",
        "Ik was hier, en jij ook",
        "Guten Morgen, wie geht es dir?",
        "What do I do every Tuesday?",
        "On 31 February 2026",
    ],
)
def test_other_words_and_numbers_are_no_dates(text):
    assert asked_dates(text, FRIDAY) == []


def marked(text, today=FRIDAY):
    return [mark for mark in read(text, today) if mark.kind == Kind.DATE]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("The wedding is on 5 May.", "2026-05-05"),
        ("We went to Rome on 5 May.", "2025-05-05"),
        ("Dentist on Monday.", "2026-03-23"),
        ("Saw the dentist on Monday.", "2026-03-16"),
        ("Booked the dentist for Monday.", "2026-03-23"),
        ("The form is due by next Friday.", "2026-03-27"),
        ("She needs it in two weeks.", "2026-04-03"),
        ("She needs it two weeks from today.", "2026-04-03"),
        ("The scan is on the 13th.", "2026-04-13"),
        ("The scan was on the 13th.", "2026-03-13"),
        ("Ilse turns 22 april 9.", "2026-04-09"),
        ("Opa turns 80 July 11.", "2026-07-11"),
        ("The weather turned 12 March.", "2026-03-12"),
        ("I was given the diagnosis on 8 May.", "2025-05-08"),
        ("He asked me to marry him on 14 April and I said yes.", "2025-04-14"),
        ("Noor asked me to speak on 8 May.", "2026-05-08"),
        ("Noor asked me to speak on 8 January.", "2026-01-08"),
        ("Pip's at the vet 30 April to have her claws clipped.", "2026-04-30"),
        ("I was at Pip's at six on 30 April.", "2025-04-30"),
        ("They come a week on Tuesday.", "2026-03-31"),
        ("They come Tuesday week.", "2026-03-31"),
        ("Exam on Saturday 9/12.", "2026-09-12"),
        ("Der Elternabend ist am 12. Mai.", "2026-05-12"),
        ("Der Termin ist am 12.5. um neun.", "2026-05-12"),
        ("Over twee weken is de verhuizing.", "2026-04-03"),
        ("Le rendez-vous est mardi prochain.", "2026-03-24"),
        ("Tengo cita el 12 de mayo.", "2026-05-12"),
        ("La visita è tra tre giorni.", "2026-03-23"),
        ("Tenho consulta amanhã.", "2026-03-21"),
        ("5月12日に会う。", "2026-05-12"),
    ],
)
def test_an_entry_looks_ahead_as_well_as_back(text, day):
    assert [str(date.fromordinal(mark.last)) for mark in marked(text)] == [day]


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Noor's birthday is 5 May.", Timing.YEARLY),
        ("Dad turns 80 on 5 May.", Timing.YEARLY),
        ("Noor's birthday party is 5 May.", 0),
        ("Choir is every Tuesday.", Timing.WEEKLY),
        ("The lease must be signed by 5 May.", Timing.DEADLINE),
    ],
)
def test_a_birthday_is_told_from_a_one_off(text, flags):
    assert [mark.flags for mark in marked(text)] == [flags]


@pytest.mark.parametrize(
    ("zone", "habit", "month"),
    [
        ("Europe/London", "", 9),
        ("America/Chicago", "", 7),
        ("Europe/London", "on 1/28", 7),
        ("America/Chicago", "on 28/1", 9),
    ],
)
def test_a_numeric_date_goes_by_habit_and_else_by_zone(embedded, zone, habit, month):
    embedded.set_timezone(zone)
    embedded.observe(f"Saw the dentist {habit}.", occurred_at="2025-02-01")
    for day in ("2025-07-09", "2025-09-07"):
        embedded.observe("A quiet day.", occurred_at=day)

    assert embedded.recall("What did I do on 7/9?", now="2025-12-01")[0].occurred_at.month == month


PIECES = (
    "last next in since before between and to the of early week years ago 999 29 31 0000-01-01 9999-12-31 February \
december winter Monday tomorrow yesterday 2024 , - İ ٣"
)


@given(
    st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join),
    st.sampled_from([date(2, 1, 1), date(9998, 12, 31), date(2024, 2, 29), FRIDAY]),
)
def test_no_wording_and_no_year_breaks_the_reader(text, today):
    for period in [*asked_dates(text, today), *dates(text, today)]:
        assert period.first <= period.last
