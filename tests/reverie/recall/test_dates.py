from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.recall.dates import asked_periods, told_periods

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
    ],
)
def test_a_question_names_a_period(text, first, last):
    assert spans(asked_periods(f"What did I do {text}?", FRIDAY)) == [f"{first} {last or first}"]


@pytest.mark.parametrize(
    "text",
    [
        "May I ask what April said?",
        "Did Tom and June fall out?",
        "Invoice INV-2026-0043",
        "Account NL02 ABNA 0123 1789 00",
        "I paid 2000 euros",
        "What do I do every Tuesday?",
        "On 31 February 2026",
    ],
)
def test_other_words_and_numbers_are_no_dates(text):
    assert asked_periods(text, FRIDAY) == []


def test_an_entry_looks_ahead_as_well_as_back():
    assert spans(told_periods("The wedding is on 5 May.", FRIDAY)) == ["2026-05-05 2026-05-05"]
    assert spans(told_periods("Dentist on Monday.", FRIDAY)) == ["2026-03-16 2026-03-16", "2026-03-23 2026-03-23"]


PIECES = (
    "last next in since before between and to the of early week years ago 999 29 31 0000-01-01 9999-12-31 February \
december winter Monday tomorrow yesterday 2024 , - İ ٣"
)


@given(
    st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join),
    st.sampled_from([date(2, 1, 1), date(9998, 12, 31), date(2024, 2, 29), FRIDAY]),
)
def test_no_wording_and_no_year_breaks_the_reader(text, today):
    for period in [*asked_periods(text, today), *told_periods(text, today)]:
        assert period.first <= period.last
