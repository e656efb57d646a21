"""The time that a record carries, as apps and spreadsheets write it. It is read whole or refused, never guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from reverie.errors import InvalidInput
from reverie.text.dates.days import DateOrder
from reverie.text.folding import fold
from reverie.text.grammar import any_of
from reverie.text.languages import LANGUAGES, in_any_language
from reverie.times import zone_named

_MONTHS = {
    name: number
    for language in LANGUAGES.values()
    for kind in ("short_months", "months")
    for name, number in language.numbered(kind, "dates", 1).items()
}
_ACCENTED = {"a": "aáàäã", "c": "cç", "e": "eéè", "i": "iìí", "n": "nñ", "u": "uû", "'": "'’"}
# A twelve-hour clock names the part of the day, which stands for the twelve hours that start at this one.
_FIRST_HOURS = {"morning": 0, "midday": 10, "afternoon": 12, "evening": 15, "night": 19}
_PERIODS = {word: hour for name, hour in _FIRST_HOURS.items() for word in in_any_language(name, "clock")}


def _spelt(*lists: str, table: str = "dates") -> str:
    """A pattern for the words of these lists in any language, with or without their accents."""
    plain = any_of(word for name in lists for word in in_any_language(name, table))
    return re.sub(f"[{''.join(_ACCENTED)}]", lambda letter: f"[{_ACCENTED[letter[0]]}]", plain)


_WEEKDAY = _spelt("weekdays", "short_weekdays")
_HOURS_EAST = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "BST": 1}
_HOURS_EAST |= {"CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11}

_MONTH = rf"(?P<month>{_spelt('months', 'short_months')})(?![^\W\d_])\.?"
_DAY = r"(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<year>[12]\d{3})"
_SHORT_YEAR = r"(?P<year>[12]\d{3}|\d\d(?![:.]\d))"
_DATES = (
    r"(?P<year>\d{4})(?P<mark>[-/._ ]) ?(?P<month>\d\d?)(?P=mark) ?(?P<day>\d\d?)",
    rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]",
    rf"(?P<first>\d\d?)(?P<mark>[-/._]) ?(?P<second>\d\d?)(?P=mark) ?{_SHORT_YEAR}",
    rf"(?:the )?{_DAY}[-/_ ]?(?:of |de )?{_MONTH},?[-/_ ]?(?:de )?{_SHORT_YEAR}",
    rf"{_MONTH}[-/_ ]?{_DAY},?[-/_ ]?{_YEAR}",
    rf"{_YEAR}[-/_ ]{_MONTH}[-/_ ]{_DAY}",
    r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?:T?(?P<digits>\d{4}|\d{6})(?P<utc>Z)?)?",
)
_OFFSET = r"(?P<sign>[-+])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?(?!\d)"
_PERIOD = _spelt(*_FIRST_HOURS, table="clock")
_CLOCK = (
    rf"(?:(?P<period_before>{_PERIOD}) ?)?"
    r"(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)(?:[:.](?P<seconds>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    r"|(?= ?[ap]\.? ?m\b))(?!\d)(?: ?(?P<half>[ap])\.? ?m\b\.?| uur\b| Uhr\b)?"
    rf"(?: ?(?P<period>{_PERIOD})(?!\w))?"
    rf"(?: ?(?P<bracket>\()?(?P<zone>(?-i:Z|UTC|GMT|{'|'.join(_HOURS_EAST)}))\b)?(?:(?P<gap> )?{_OFFSET})?"
    r"(?(bracket)\))(?: \([\w ]+ Time\))?"
)
_PATTERNS = [
    re.compile(
        rf"(?<![^\W_])(?:(?:{_WEEKDAY})\.?,? (?:den )?)?{date}(?!\d)(?:,? \(?(?:{_WEEKDAY})\b\)?)?"
        rf"(?:(?P<joint>T|_|(?<=日)|(?:[,،]|(?<=\. \d)\.|(?<=\. \d\d)\.)? (?:{_spelt('at')} |[-–@] )?){_CLOCK})?",
        re.IGNORECASE,
    )
    for date in _DATES
]
_YEARLESS = re.compile(rf"(?:(?:{_WEEKDAY})\.?,? )?(?:\d\d?\w{{0,2}}\.? (?:of )?\w+\.?|\w+\.? \d\d?\w{{0,2}})", re.I)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_UNREADABLE = "Its date is not a real date. Write it as 2026-03-14 or 2026-03-14 09:30."


class AmbiguousDate(InvalidInput):
    """Day and month could be either way round, and nothing in the source tells."""


class Dates:
    """Reads the dates of one source, which writes day and month in one order: one 31/01 settles every 01/02."""

    def __init__(self, order: DateOrder | None = None, written: Iterable[object] = ()) -> None:
        pairs = [] if order else [found for each in written if (found := _PATTERNS[2].search(tidy(str(each))))]
        orders = {order} if order else {_only_order(found) for found in pairs} - {None}
        self._order = next(iter(orders)) if len(orders) == 1 else None
        self._told = order is not None
        self._mixed = len(orders) > 1

    def read(self, value: object) -> datetime:
        """A value that is a date and nothing else. It is naive unless it names an offset or is an instant."""
        text = "" if value is None else tidy(str(value))
        if not text:
            raise InvalidInput("It has no date.")
        if found := next(filter(None, (pattern.fullmatch(text) for pattern in _PATTERNS)), None):
            return self.of(found)
        if re.fullmatch(r"-?\d{5,19}([.,]\d+)?", text):
            return _from_number(float(text.replace(",", ".")))
        if serial := re.fullmatch(r"(\d{5}) (.+)", text):  # with its time from another column
            return self.read(f"{_from_number(int(serial[1])).date()} {serial[2]}")
        if ctime := re.fullmatch(r"(\w{3} \w{3} \d\d?) (\d\d:.+) (\d{4})", text):
            return self.read(f"{ctime[1]} {ctime[3]} {ctime[2]}")
        raise InvalidInput(_UNREADABLE)

    def of(self, found: re.Match[str]) -> datetime:
        """The date that `find_date` found."""
        parts = found.groupdict()
        day, month = self._day_and_month(found) if "first" in parts else (parts["day"], parts["month"])
        year = int(parts["year"])
        if len(parts["year"]) == 2:
            year += 1900 if year >= 69 else 2000
        try:
            date = datetime(year, _MONTHS.get(fold(month)) or int(month), int(day))
            return (date + _time_of_day(parts)).replace(tzinfo=_zone(parts))
        except (ValueError, OverflowError, KeyError):
            raise InvalidInput(_UNREADABLE) from None

    def _day_and_month(self, found: re.Match[str]) -> tuple[str, str]:
        first, second = found["first"], found["second"]
        order = self._order if self._told else _only_order(found) or self._order
        if not order and (int(first) == int(second) or (found["mark"] == "." and not self._mixed)):
            order = "dmy"  # countries that write dots put the day first
        if not order:
            raise AmbiguousDate(
                f"The date {found.string[found.start('first') : found.end('year')]} is ambiguous: day or month "
                "could come first. Settle it with --date-order dmy or --date-order mdy (date_order over HTTP)."
            )
        return (first, second) if order == "dmy" else (second, first)


def find_date(text: str) -> re.Match[str] | None:
    """The first date in a line or a file name that has been through `tidy`."""
    if not re.search(r"\d\d", text):
        return None
    found = min(filter(None, (pattern.search(text) for pattern in _PATTERNS)), key=re.Match.start, default=None)
    is_version = found and re.fullmatch(r"\d\.\d\d?\.\d\d", found[0]) and re.search(r"\w", text[: found.start()])
    return None if is_version else found  # as in "Release 1.2.23"


def is_only_a_date(text: str) -> bool:
    return len(text) < 200 and any(pattern.fullmatch(tidy(text)) for pattern in _PATTERNS)


def lacks_only_year(text: str) -> bool:
    """Whether this is a day such as `Monday 4 March`."""
    return bool(_YEARLESS.fullmatch(text)) and any(pattern.fullmatch(f"{text} 2000") for pattern in _PATTERNS[3:5])


def tidy(text: str) -> str:
    """With plain single spaces: phones put a narrow one before AM."""
    return " ".join(text.replace("\u200e", "").replace("\u200f", "").split())


def since_epoch(seconds: float) -> datetime:
    return _EPOCH + timedelta(seconds=seconds)


def zone_or_none(name: object) -> tzinfo | None:
    """An app's zone: an IANA name, or an offset such as GMT+0100."""
    if not isinstance(name, str):
        return None
    if offset := re.fullmatch(rf"(?:GMT|UTC)?{_OFFSET}", name.strip()):
        return _offset(offset.groupdict())
    try:
        return zone_named(name.strip().replace("\\", "").replace(" ", "_"))
    except InvalidInput:
        return None


def _only_order(found: re.Match[str]) -> DateOrder | None:
    first, second = int(found["first"]), int(found["second"])
    return "dmy" if first > 12 >= second else "mdy" if second > 12 >= first else None


def _from_number(number: float) -> datetime:
    if 10_000 <= number < 80_000:  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
    for unit in (1, 1e3, 1e6, 1e9):
        if 1e8 <= abs(number) / unit < 5e9:
            return since_epoch(number / unit)
    raise InvalidInput(_UNREADABLE)


def _time_of_day(parts: dict[str, str]) -> timedelta:
    digits = parts.get("digits") or ""
    written = (parts["hour"] or digits[:2], parts["minute"] or digits[2:4], parts["seconds"] or digits[4:])
    hour, minute, second = (int(part or 0) for part in written)
    if parts["half"] and hour <= 12:
        hour = hour % 12 + (12 if parts["half"] in "pP" else 0)
    elif (period := parts["period"] or parts["period_before"]) and hour <= 12:
        first = _PERIODS[fold(period)]
        hour = (first + (hour - first) % 12) % 24
    if (hour, minute, second) > (24, 0, 0) or minute > 59 or second > 60:
        raise ValueError
    microseconds = int((parts["fraction"] or "").ljust(6, "0")[:6])
    return timedelta(hours=hour, minutes=minute, seconds=second, microseconds=microseconds)


def _zone(parts: dict[str, str]) -> tzinfo | None:
    # "09:30-10:30" is a span of time. It is an offset after seconds, a T, GMT or a space, or if it runs backwards.
    exact = parts["seconds"] or parts["zone"] or parts["joint"] == "T"
    if parts["sign"] and (parts["sign"] == "+" or exact or int(parts["hours"]) < int(parts["hour"]) or parts["gap"]):
        return _offset(parts)
    if parts["zone"] in _HOURS_EAST:
        return timezone(timedelta(hours=_HOURS_EAST[parts["zone"]]))
    return UTC if parts["zone"] or parts.get("utc") else None


def _offset(parts: dict[str, str]) -> tzinfo:
    offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
    # The name keeps a written +00:00, which is somebody's local time, apart from UTC, which is nobody's.
    return timezone(-offset if parts["sign"] == "-" else offset, "local")
