"""Stretches of days, and the arithmetic of the calendar."""

from calendar import isleap, monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import Literal

DateOrder = Literal["dmy", "mdy"]

_MONTH_FIRST = ("US", "CA", "PH", "PR", "GU", "CN", "JP", "KR", "TW")  # where 7/9 is in July


class Unit(IntEnum):
    """In the order of a language's `units`."""

    DAY = 0
    WEEK = 1
    MONTH = 2
    YEAR = 3
    WEEKEND = 4
    FORTNIGHT = 5


@dataclass(frozen=True, slots=True)
class Dated:
    """The days `first` to `last`, named at `start:end` of a text.

    `cycle` is what the text leaves open: the week of "Friday", the month of "the 13th", the year of "5 May". The days
    are then the latest that have begun. `order` is how a numeric date was read; an `ambiguous` one comes in both.
    """

    first: date
    last: date
    cycle: Unit | None = None
    recurs: bool = False  # every Tuesday
    rough: bool = False  # a whole week or month, and no day in it
    order: DateOrder | None = None
    ambiguous: bool = False
    start: int = 0
    end: int = 0
    is_leap_day: bool = False  # 29 February, shown as the 28th outside leap years

    def shifted(self, unit: Unit, count: int) -> "Dated":
        first, last = shift(self.first, unit, count), shift(self.last, unit, count)
        is_leap_day = unit is Unit.YEAR and (self.is_leap_day or _is_leap_day(self.first, self.last))
        if is_leap_day and isleap(first.year):
            first = last = first.replace(day=29)
        return replace(self, first=first, last=last, is_leap_day=is_leap_day)

    def in_year(self, year: int) -> "Dated":
        return self.shifted(Unit.YEAR, year - self.first.year)

    def latest(self, today: date) -> "Dated":
        """These days of the year, in the latest year in which they have begun."""
        return replace(self.in_year(today.year - (self.in_year(today.year).first > today)), cycle=Unit.YEAR)

    def coming(self, today: date) -> "Dated":
        """The first of its cycle that is not over."""
        if self.cycle is None or self.last >= today:
            return self
        try:
            later = [self.shifted(self.cycle, count) for count in (1, 2)]
        except (ValueError, OverflowError):
            return self
        # The 31st skips a month that has none.
        return later[self.cycle is Unit.MONTH and later[0].first.day != self.first.day]


def _is_leap_day(first: date, last: date) -> bool:
    return first == last and (first.month, first.day) == (2, 29)


def usual_order(day_first: int, month_first: int, zone: str) -> DateOrder:
    """How a person means 7/9: as they wrote most of the dates that left no doubt, or else as their zone does."""
    if day_first != month_first:
        return "dmy" if day_first > month_first else "mdy"
    return "mdy" if zone.startswith("US/") or zone in _month_first_zones() else "dmy"


def one_day(day: date) -> Dated:
    return Dated(day, day)


def months_from(first: date, count: int) -> Dated:
    return Dated(first, shift(first, Unit.MONTH, count) - timedelta(1), rough=True)


def shift(day: date, unit: Unit, count: int) -> date:
    if unit not in (Unit.MONTH, Unit.YEAR):
        return day + timedelta(count * {Unit.DAY: 1, Unit.FORTNIGHT: 14}.get(unit, 7))
    year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if unit is Unit.YEAR else 1), 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def around(day: date, unit: Unit) -> Dated:
    """The calendar day, weekend, week, month or year in which `day` lies."""
    if unit is Unit.DAY:
        return one_day(day)
    if unit in (Unit.MONTH, Unit.YEAR):
        return months_from(day.replace(day=1), 1) if unit is Unit.MONTH else months_from(date(day.year, 1, 1), 12)
    monday = day - timedelta(day.weekday())
    return Dated(
        monday + timedelta(5 if unit is Unit.WEEKEND else 0), monday + timedelta(6), rough=unit is not Unit.WEEKEND
    )


@cache
def _month_first_zones() -> frozenset[str]:
    rows = (line.split("\t") for line in (files("tzdata.zoneinfo") / "zone.tab").read_text("utf-8").splitlines())
    return frozenset(row[2] for row in rows if row[0] in _MONTH_FIRST)
