"""Patterns, told sparingly and with their evidence. None comes from a single sighting, and none claims a cause."""

from collections.abc import Iterator
from datetime import date, timedelta
from math import ceil

from reverie.life import Life, ReadEntry
from reverie.life.series import Series, usual_gap
from reverie.notices.candidates import Candidate, Weight, spoken
from reverie.reading.relations import FORMER_PARTNERS
from reverie.text import Span

_REGULAR = {"activity": 4, "person": 6}  # sightings before a silence means anything
_LONGEST_GAP = 21  # days between the sightings of something regular
_SILENCE = {"activity": (3, 21), "person": (4, 45)}  # times the usual gap, and days at least
_LISTED_FOR = 7  # days
_STILL_WRITING = timedelta(14)  # where the whole journal is silent, nothing in it has lapsed
_MONTH = timedelta(30)
_RECURRING = 3


def patterns(life: Life, day: date, *, listing: bool) -> Iterator[Candidate]:
    """Each is told on the day that it first holds, and stays on the owner's list for a week."""
    if day.toordinal() <= 4 * _MONTH.days or not life.threads.written(day - _STILL_WRITING, day):
        return
    told_for = _LISTED_FOR if listing else 1
    for series in life.series:
        if series.is_ailment:
            yield from _recurring(series, day, told_for)
        elif lapse := _lapse("activity", series.days_before(day), day, told_for):
            entry, mark = next(one for one in reversed(series.sightings) if one[0].day < day)
            yield _line(entry, mark.span, f"no {series.name} written down {lapse}", day)
    for person in life.people.all:
        if person.relation and person.relation not in FORMER_PARTNERS and not person.muted:
            entries = [entry for entry in person.entries if entry.day < day][-20:]
            lapse = _lapse("person", sorted({entry.day for entry in entries}), day, told_for)
            if lapse and (marks := person.marks_in(entries[-1])):
                yield _line(entries[-1], marks[0].span, f"no mention of {person.name} {lapse}", day)


def _lapse(sort: str, days: list[date], day: date, told_for: int) -> str | None:
    if len(days) < _REGULAR[sort] or (gap := usual_gap(days[-12:])) > _LONGEST_GAP:
        return None
    times, least = _SILENCE[sort]
    if not 0 <= (day - days[-1]).days - max(ceil(times * gap), least) < told_for:
        return None
    return f"since {spoken(days[-1], day)}; before that, about every {max(round(gap), 1)} days"


def _recurring(series: Series, day: date, told_for: int) -> Iterator[Candidate]:
    """Three or more in a month, and over twice the rate of the months before. A spell of a few days is one."""
    days = series.days_before(day)
    spells = [one for at, one in enumerate(days) if at == 0 or (one - days[at - 1]).days > 2]
    if not spells or (day - spells[-1]).days > told_for:
        return
    lately = sum(spells[-1] - one < _MONTH for one in spells)
    earlier = sum(_MONTH <= spells[-1] - one < 4 * _MONTH for one in spells)
    if lately % _RECURRING == 0 and lately > 2 * earlier / 3:
        entry, mark = next(one for one in series.sightings if one[0].day == spells[-1])
        reason = f"{series.name} is in {lately} entries of one month, and in {earlier} of the three months before"
        yield _line(entry, mark.span, reason, day)


def _line(entry: ReadEntry, span: Span, reason: str, day: date) -> Candidate:
    return Candidate.at(entry, span, "pattern", reason, Weight.PATTERN, day)
