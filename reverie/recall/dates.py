"""The days that a text speaks of, in English and Dutch.

Libraries such as dateparser give points where a question means a stretch ("early August", "last week"), and take longer
than a whole recall.
"""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta


@dataclass(frozen=True, slots=True)
class Period:
    """The days `first` to `last`, named at `start:end` of a text.

    It is `yearly` if no year was given, and `weekly` if only a weekday was.
    """

    first: date
    last: date
    yearly: bool = False
    weekly: bool = False
    start: int = 0
    end: int = 0

    def in_year(self, year: int) -> "Period":
        months = 12 * (year - self.first.year)
        return replace(self, first=_add_months(self.first, months), last=_add_months(self.last, months))


def _numbered(names: str, first: int = 0) -> dict[str, int]:
    return {name: number for number, group in enumerate(names.split(), first) for name in group.split("/")}


_MONTHS = _numbered(
    "january/januari/jan february/februari/feb march/maart/mar/mrt april/apr may/mei june/juni/jun july/juli/jul "
    "august/augustus/aug september/sept/sep october/oktober/oct/okt november/nov december/dec",
    1,
)
_WEEKDAYS = _numbered(
    "monday/maandag tuesday/dinsdag wednesday/woensdag thursday/donderdag friday/vrijdag saturday/zaterdag "
    "sunday/zondag"
)
_DAYS = _numbered("eergisteren yesterday/gisteren/gisteravond today/tonight/vandaag/vanavond tomorrow overmorgen", -2)
_COUNTS = _numbered(
    "one/a/an/een two/twee/couple three/drie/few/several/paar four/vier five/vijf six/zes seven/zeven eight/acht "
    "nine/negen ten/tien eleven/elf twelve/twaalf",
    1,
)
_SEASONS = _numbered("spring/lente summer/zomer autumn/fall/herfst winter")
_STEPS = _numbered("last/past/previous/vorige/vorig/afgelopen this/deze/dit next/coming/volgende/volgend/komende", -1)
_THIRDS = _numbered("early/beginning/start/begin mid/middle/half late/end/eind")
_ORDINALS = _numbered("first second third fourth")
_UNITS = {"da": "day", "we": "week", "mo": "month", "ma": "month", "ye": "year", "ja": "year"}

_MONTH, _WEEKDAY, _SEASON, _STEP = ("|".join(names) for names in (_MONTHS, _WEEKDAYS, _SEASONS, _STEPS))
_UNIT = r"(?P<unit>days?|weekends?|weeks?|months?|years?|dag|dagen|weken|maand|maanden|jaar|jaren)"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})(?: of)?"
_NTH = r"(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d)"
_OF_YEAR = rf"(?:(?:,? |,| of ){_YEAR}|(?: of)? (?P<step>{_STEP}) (?:year|jaar))?"
_UNTIL = r" ?(?:-|–|to|until|through|and|tot|en) ?"
_CUE = "in|during|of|for|since|until|from|before|after|between|by|over|sinds|tot|vanaf|tussen"
_AFTER_CUE = re.compile(
    rf"(?:\b(?:{_CUE})|\b(?:{_MONTH}|\d\d?{_NTH}|\d{{4}}),? (?:and|to|or|through|en)) (?:the |de )?$"
)
_RANGE = re.compile(r" ?(?:-|–|to|until|through|tot) ?")
_PART = re.compile(
    rf"\b(?:(?P<third>{'|'.join(_THIRDS)})(?: of |[ -])"
    rf"|(?P<nth>{'|'.join(_ORDINALS)}|last) (?P<unit>week|weekend|half) (?:of|in) )$"
)
_SHORTLY_BEFORE = re.compile(rf"\b(?:days?|weeks?|weekend|night|{_WEEKDAY}) before $")
_OPEN = re.compile(r"\b(?:(?P<before>before|until|voor)|after|since|sinds|na) $")
_LEAD = 32  # how far before a date its qualifier can begin

Match = re.Match[str]


def periods(text: str, today: date) -> list[Period]:
    """Every period that `text` names, read on `today`. One without a year is the latest that has begun."""
    # Folded in place, so that offsets hold for the original.
    text = re.sub(r"\s", " ", text.replace("İ", "I").lower())
    found: list[Period] = []
    for match, read in _matches(text):
        try:
            period = read(match, today)
        except (ValueError, OverflowError):
            continue  # 31 February, or a year off the calendar
        if period is None:
            continue
        period = _part(text, replace(period, start=match.start(), end=match.end()))
        if found and _joins(text, found[-1], period):
            period = _through(found.pop(), period)
        found.append(period)
    return found


def told_periods(text: str, today: date) -> Iterator[Period]:
    """As `periods`, for an entry, which looks ahead as readily as back."""
    for period in periods(text, today):
        if period.yearly and (today - period.last).days > 182 and period.last.year < date.max.year:
            period = period.in_year(period.first.year + 1)
        yield period
        if period.weekly and period.first != today:
            yield _day(period.first + timedelta(7))


def asked_periods(text: str, today: date) -> list[Period]:
    """As `periods`, and minding "before" and "since", which only a question means as bounds."""
    found: list[Period] = []
    for period in periods(text, today):
        lead = text[max(0, period.start - _LEAD) : period.start].lower()
        if _SHORTLY_BEFORE.search(lead):
            if found and period.start - found[-1].end <= len(" before "):
                period = replace(period, start=found.pop().start)  # "last Friday before 3 May" is not from today
            period = replace(period, first=date.fromordinal(max(1, period.first.toordinal() - 10)))
        elif bound := _OPEN.search(lead):
            first, last = (date.min, period.last) if bound["before"] else (period.first, date.max)
            period = replace(period, first=first, last=last, yearly=False)
        found.append(period)
    return found


def is_month(word: str) -> bool:
    return word.lower() in _MONTHS


def _matches(text: str) -> Iterator[tuple[Match, Callable[[Match, date], Period | None]]]:
    """Left to right; where two rules match at one place, the first listed."""
    end = 0
    for word in re.finditer(r"\w+", text):
        if word.start() >= end and (word[0] in _OPENERS or word[0][0].isdigit()):
            for pattern, read in _RULES:
                if match := pattern.match(text, word.start()):
                    end = match.end()
                    yield match, read
                    break


def _calendar(match: Match, today: date) -> Period | None:
    """A day, some days or a month, with or without its year."""
    named = match.groupdict()
    month = _MONTHS.get(named["month"]) or int(named["month"])
    year = _year(match, today)
    if named.get("day"):
        days = sorted([int(named["day"]), int(named.get("to") or named["day"])])
        return _latest(lambda y: Period(date(y, month, days[0]), date(y, month, days[1])), year, today)
    if year is None and not _is_cued(match):
        return None  # "April" is also a name, and "may" a verb
    return _latest(lambda y: _months(date(y, month, 1), 1), year, today)


def _numeric(match: Match, today: date) -> Period:
    """Day first, unless only the other order is a date."""
    day, month = int(match["day"]), int(match["month"])
    return _day(date(int(match["year"]), *((day, month) if month > 12 else (month, day))))


def _season(match: Match, today: date) -> Period | None:
    year = _year(match, today)
    if year is None and not _is_cued(match):
        return None
    return _latest(lambda y: _months(date(y, 3 + 3 * _SEASONS[match["season"]], 1), 3), year, today)


def _stepped_name(match: Match, today: date) -> Period:
    """Last August, this summer, next May."""
    name, step = match["name"], _STEPS[match["step"]]
    month, length = (_MONTHS[name], 1) if name in _MONTHS else (3 + 3 * _SEASONS[name], 3)
    nearby = [_months(date(today.year + years, month, 1), length) for years in range(-2, 2)]
    if step < 0:
        return [period for period in nearby if period.last < today][-1]
    if step > 0:
        return next(period for period in nearby if period.first > today)
    return next((period for period in nearby if period.first <= today <= period.last), nearby[2])


def _whole_year(match: Match, today: date) -> Period | None:
    return _months(date(int(match["year"]), 1, 1), 12) if _is_cued(match) else None


def _weekday(match: Match, today: date) -> Period | None:
    if match.string.endswith(("every ", "each ", "elke ", "iedere "), 0, match.start()):
        return None
    ahead = _WEEKDAYS[match["weekday"]] - today.weekday()
    if match["week"]:
        return _day(today + timedelta(ahead + 7 * _STEPS[match["week"]]))
    step = _STEPS.get(match["step"])
    if step is None:
        return replace(_day(today - timedelta(-ahead % 7)), weekly=True)
    return _day(today + timedelta({-1: -(-ahead % 7 or 7), 0: ahead, 1: ahead % 7 or 7}[step]))


def _stepped(match: Match, today: date) -> Period:
    step = _STEPS[match["step"]]
    if match["count"] or match["step"] == "past" or match.string.endswith("the ", 0, match.start()):
        other = _shift(today, match["unit"], step * _count(match["count"] or "1"))  # "the last three weeks"
        return Period(min(today, other), max(today, other))
    return _around(_shift(today, match["unit"], step), match["unit"])


def _ago(match: Match, today: date) -> Period:
    count = _count(match["count"])
    if match["count"] in ("few", "several", "couple", "paar"):
        return Period(_shift(today, match["unit"], -2 * count), _shift(today, match["unit"], -2))
    return _around(_shift(today, match["unit"], -count), match["unit"])


def _days_off(days: int) -> Callable[[Match, date], Period]:
    return lambda _, today: _day(today + timedelta(days))


_RULES = [
    (re.compile(rf"(?!(?<=\w[-/])\d)(?:{pattern})(?!\w|[-/:]\d)"), read)
    for pattern, read in [
        (r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:t[\d:]+z?)?", _calendar),
        (rf"{_YEAR}-(?P<month>[01]\d)", _calendar),
        (rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_YEAR}", _numeric),
        (rf"(?P<day>\d\d?){_NTH}(?:{_UNTIL}(?P<to>\d\d?){_NTH})? (?:of )?(?P<month>{_MONTH}){_OF_YEAR}", _calendar),
        (rf"(?P<month>{_MONTH})\.? (?:the )?(?P<day>\d\d?){_NTH}(?:{_UNTIL}(?P<to>\d\d?){_NTH})?{_OF_YEAR}", _calendar),
        (rf"(?P<month>{_MONTH}){_OF_YEAR}", _calendar),
        (rf"(?P<season>{_SEASON}){_OF_YEAR}", _season),
        (_YEAR, _whole_year),
        (r"day before yesterday", _days_off(-2)),
        (r"day after tomorrow", _days_off(2)),
        (r"last night", _days_off(-1)),
        (r"this (?:morning|afternoon|evening)", _days_off(0)),
        *((name, _days_off(days)) for name, days in _DAYS.items()),
        (rf"(?:(?P<step>{_STEP}) )?(?P<weekday>{_WEEKDAY})(?: (?:of )?(?P<week>{_STEP}) week)?", _weekday),
        (rf"(?P<step>{_STEP}) (?P<name>{_MONTH}|{_SEASON})(?!,? \d)", _stepped_name),
        (rf"(?P<step>{_STEP}) (?:{_COUNT} )?{_UNIT}(?! (?:of|in) (?:{_MONTH}|\d))", _stepped),
        (rf"{_COUNT} {_UNIT} (?:ago|geleden)", _ago),
    ]
]
_OPENERS = {"day", *_MONTHS, *_WEEKDAYS, *_DAYS, *_COUNTS, *_SEASONS, *_STEPS}


def _is_cued(match: Match) -> bool:
    lead = (match.string, max(0, match.start() - _LEAD), match.start())
    return bool(_AFTER_CUE.search(*lead) or _PART.search(*lead) or match[0] == match.string.strip(" ?"))


def _year(match: Match, today: date) -> int | None:
    if match["year"]:
        return int(match["year"])
    step = match.groupdict().get("step")
    return today.year + _STEPS[step] if step else None


def _latest(period_in: Callable[[int], Period], year: int | None, today: date) -> Period:
    if year is not None:
        return period_in(year)
    period = replace(period_in(2000), yearly=True)  # a leap year, so that 29 February is a date
    return period.in_year(today.year - (period.in_year(today.year).first > today))


def _part(text: str, period: Period) -> Period:
    """Narrow a period by the words before it: "early", "the second week of"."""
    part = _PART.search(text, max(0, period.start - _LEAD), period.start)
    days = (period.last - period.first).days
    if not part or days < 27:
        return period
    if part["third"]:
        length = days * 2 // 5
        offset = (days - length) * _THIRDS[part["third"]] // 2
    else:
        length = days // 2 if part["unit"] == "half" else 7
        offset = min(days - length, length * _ORDINALS.get(part["nth"], days))
    first = period.first + timedelta(offset)
    return replace(period, first=first, last=first + timedelta(length), start=part.start())


def _joins(text: str, before: Period, after: Period) -> bool:
    link = text[before.end : after.start]
    if link in (" ", ", ", " the ", ", the "):
        return before.weekly and not after.weekly  # Tuesday, 3 May
    between = link in (" and ", " en ") and text.endswith(("between ", "tussen "), 0, before.start)
    return between or _RANGE.fullmatch(link) is not None


def _through(before: Period, after: Period) -> Period:
    if before.weekly and not after.weekly:
        return replace(after, start=before.start)
    if before.yearly:
        before = before.in_year(after.last.year)
        if before.first > after.last and after.last.year > date.min.year:
            before = before.in_year(after.last.year - 1)
    return replace(after, first=min(before.first, after.first), last=max(before.last, after.last), start=before.start)


def _count(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def _shift(day: date, unit: str, count: int) -> date:
    kind = _UNITS[unit[:2]]
    if kind in ("day", "week"):
        return day + timedelta(count * (7 if kind == "week" else 1))
    return _add_months(day, count * (12 if kind == "year" else 1))


def _around(day: date, unit: str) -> Period:
    """The calendar day, weekend, week, month or year in which `day` lies."""
    kind = _UNITS[unit[:2]]
    if kind == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday + timedelta(5 if unit.startswith("weekend") else 0), monday + timedelta(6))
    if kind == "day":
        return _day(day)
    return _months(day.replace(day=1), 1) if kind == "month" else _months(date(day.year, 1, 1), 12)


def _day(day: date) -> Period:
    return Period(day, day)


def _months(first: date, count: int) -> Period:
    return Period(first, _add_months(first, count) - timedelta(1))


def _add_months(day: date, count: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
