"""Twelve-hour clocks in the words of other languages."""

import pytest

from reverie.errors import InvalidInput
from reverie.text.dates.stamps import Dates


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("17.05.24, 8:40 abends", "20:40"),
        ("17.05.24, 2:40 nachm.", "14:40"),
        ("17.05.24, 12:40 mittags", "12:40"),
        ("17.05.24, 12:40 nachts", "00:40"),
        ("17.05.24, 11:40 nachts", "23:40"),
        ("17.05.24, 20:40 Uhr abends", "20:40"),
        ("17-05-2024 8:40 ’s avonds", "20:40"),
        ("17/5/24, 8:40 de la mañana", "08:40"),
        ("17/5/24, 12:40 de la noche", "00:40"),
        ("17/05/2024 2:40 da tarde", "14:40"),
        ("2024/5/17 中午11:40", "11:40"),
        ("2024年5月17日下午8:40", "20:40"),
        ("2024/05/17 午前0:40", "00:40"),
        ("2024. 5. 17. 오후 8:40", "20:40"),
        ("17\u200f/5\u200f/2024، 8:40 م", "20:40"),
        ("17/5/24, 8:40 μ.μ.", "20:40"),
        ("May 17, 2024 8:40 PM (GMT+2)", "20:40+02:00"),
    ],
)
def test_the_part_of_the_day_settles_the_hour(written, time):
    assert Dates().read(written).isoformat(timespec="minutes") == f"2024-05-17T{time}"


def test_a_part_of_the_day_in_an_unknown_language_is_refused():
    with pytest.raises(InvalidInput):
        Dates().read("17.05.2024 8.40 illalla")


def test_a_column_of_such_times_is_read(reading, saved):
    daylio = "full_date,date,weekday,time,mood,activities,note\n2024-05-17,5月17日,星期五,晚上9:15,好,,散步\n"
    table = "date,time,text\n2024-05-17,晚上9:15,散步\n"

    assert reading(saved("a.csv", daylio), saved("b.csv", table)).times == ["2024-05-17T21:15:00+00:00"] * 2
