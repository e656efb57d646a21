"""One day's events from an iCalendar file."""

import calendar
import math
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from time import thread_time
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from dateutil.rrule import rrulestr

from cairn_api.briefing.calendar_zones import known_zone, labelled_zone
from cairn_api.briefing.items import CalendarEvent
from reverie.errors import InvalidInput, TooLarge
from reverie.importers.decoding import decode
from reverie.importers.html import html_text

MAX_CALENDAR_BYTES = 64 << 20
MAX_REPEATS_A_DAY = 96
MAX_REPEATS = 500_000  # a series is worked out from its first instance, so its age counts
MAX_SECONDS = 20  # of the processor, so that a busy machine refuses no calendar

_Item = TypeVar("_Item")

_TIMES = ("DTSTART", "DTEND", "RECURRENCE-ID", "EXDATE", "RDATE")
_PERIODS_A_DAY = {"SECONDLY": 86_400, "MINUTELY": 1_440, "HOURLY": 24, "WEEKLY": 1 / 7, "YEARLY": 1 / 12}
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, OverflowError, IndexError)


def events_on(ics: str | bytes, day: date, zone: ZoneInfo) -> list[CalendarEvent]:
    """What takes place on `day` in `zone`, in order. Cancelled events, and any that can't be read, are left out."""
    if len(ics) > MAX_CALENDAR_BYTES:
        raise TooLarge(f"The calendar is over {MAX_CALENDAR_BYTES >> 20} MB. Export a shorter period.")
    text = _unfolded(ics)
    if not re.search(r"(?im)^\s?BEGIN:VCALENDAR", text):
        raise InvalidInput("This is not an iCalendar (.ics) file: it has no BEGIN:VCALENDAR line.")
    if "END:VCALENDAR" not in text[text.upper().rfind("BEGIN:V") :].upper():
        raise InvalidInput("The calendar is cut short: it has no END:VCALENDAR line. Export it again.")
    blocks = [block for block in _blocks(text, "VEVENT") if _may_touch(block, day)]
    for block in blocks:
        _refuse_endless(block, day)
    deadline = thread_time() + MAX_SECONDS
    series = _series(_in_time(blocks, deadline), _Zones(text, day.year))
    events = [event for each in _in_time(series, deadline) for event in _instances(each, day, zone)]
    return sorted(dict.fromkeys(events), key=lambda event: (not event.all_day, event.start, event.title))


def _unfolded(ics: str | bytes) -> str:
    # Lines are folded by bytes, sometimes inside a character.
    data = ics.encode(errors="replace") if isinstance(ics, str) else ics
    return re.sub(r"\n[ \t]", "", decode(re.sub(rb"\r?\n[ \t]", b"", data)))


def _blocks(text: str, kind: str) -> Iterator[str]:
    """Each component's text. Parsing them one by one lets us pass over most, and a broken one costs no other."""
    for piece in re.split(rf"(?im)^BEGIN:{kind}[ \t]*$", text)[1:]:
        if end := re.search(rf"(?im)^END:{kind}", piece):
            yield f"BEGIN:{kind}{piece[: end.end()]}\n"


def _dates(block: str, names: str) -> list[str]:
    return re.findall(rf"(?im)^(?:{names})\b.*:(\d{{8}})", block)


def _may_touch(block: str, day: date) -> bool:
    if re.search(r"(?im)^RDATE\b|THISANDFUTURE", block):
        return True
    if rules := _rules(block):
        return any(rule.get("UNTIL", "9999")[:4] >= f"{day.year - 1:04}" for rule in rules)
    if re.search(r"(?im)^DURATION\b", block):
        return True
    dates = _dates(block, "DTSTART|DTEND|RECURRENCE-ID")
    first, last = (date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal())) for days in (-3, 3))
    return bool(dates) and min(dates) <= f"{last:%Y%m%d}".zfill(8) and max(dates) >= f"{first:%Y%m%d}".zfill(8)


def _rules(block: str) -> list[dict[str, str]]:
    lines = re.findall(r"(?im)^RRULE\b.*?:(.*)", block)
    return [dict(part.partition("=")[::2] for part in line.upper().strip().split(";")) for line in lines]


def _refuse_endless(block: str, day: date) -> None:
    days = 366 * max(1, day.year + 1 - int(min(_dates(block, "DTSTART"), default="9999")[:4]))
    repeats = 0.0
    for rule in _rules(block):
        interval, count = (re.fullmatch(r"0*[1-9]\d{0,8}", rule.get(name, "")) for name in ("INTERVAL", "COUNT"))
        if "INTERVAL" in rule and not interval:
            raise InvalidInput("The calendar has an event whose repeat INTERVAL is not a positive number.")
        times = math.prod(rule.get(name, "").count(",") + 1 for name in ("BYHOUR", "BYMINUTE", "BYSECOND"))
        rate = times * _PERIODS_A_DAY.get(rule.get("FREQ", ""), 1) / (int(interval[0]) if interval else 1)
        # A count ends the search only if every step of it finds an instance.
        most = int(count[0]) if count and not any(name.startswith("BY") for name in rule) else math.inf
        if min(max(rate, times), most) > MAX_REPEATS_A_DAY:
            raise TooLarge(f"The calendar has an event that repeats over {MAX_REPEATS_A_DAY} times a day.")
        repeats += min(rate * days, most)
    if repeats > MAX_REPEATS:
        raise TooLarge(f"The calendar has an event that has repeated over {MAX_REPEATS:,} times.")


def _in_time(items: Iterable[_Item], deadline: float) -> Iterator[_Item]:
    for item in items:
        if thread_time() > deadline:
            raise TooLarge(f"The calendar takes over {MAX_SECONDS} seconds to work out. Export a shorter period.")
        yield item


class _Zones:
    """The zones of one file. icalendar keeps one table for the process, where another person's file could win."""

    def __init__(self, text: str, year: int) -> None:
        self._year = year
        self._defined = {
            name[1].replace("\\", "").strip('" '): block
            for block in _blocks(text, "VTIMEZONE")
            if (name := re.search(r"(?im)^TZID\b.*?:(.*)", block))
        }
        self._found: dict[str, tzinfo | None] = {}
        default = re.search(r"(?im)^X-WR-TIMEZONE\b.*?:(.*)", text)
        self.default = known_zone(default[1].strip()) if default else None

    def named(self, tzid: str) -> tzinfo | None:
        if tzid not in self._found:
            self._found[tzid] = known_zone(tzid) or self._own(tzid) or labelled_zone(tzid, self._year)
        return self._found[tzid]

    def _own(self, tzid: str) -> tzinfo | None:
        block = self._defined.get(tzid)
        if not block or re.search(r"(?im)^RRULE(?!.*FREQ=YEARLY)|BY(HOUR|MINUTE|SECOND)=\d+,", block):
            return None
        try:
            definition: Any = icalendar.Timezone.from_ical(block.encode())
            zone: tzinfo = definition.to_tz(lookup_tzid=False)
        except _UNREADABLE:
            return None
        return zone


def _series(blocks: Iterable[str], zones: _Zones) -> list[icalendar.Calendar]:
    """A calendar for each event, together with its moved and cancelled instances."""
    series: dict[str, icalendar.Calendar] = {}
    for number, block in enumerate(blocks):
        try:
            event = icalendar.Event.from_ical(block.encode())
            _attach_zones(event, zones)
            if "RRULE" in event and not _ever_repeats(event):
                del event["RRULE"]
        except _UNREADABLE:
            continue
        series.setdefault(str(event.get("UID", number)), icalendar.Calendar()).add_component(event)
    return list(series.values())


def _attach_zones(event: Any, zones: _Zones) -> None:
    for name in _TIMES:
        for field in _each(event.get(name)):
            tzid = field.params.get("TZID")
            zone = zones.named(tzid) if tzid else zones.default
            for value in getattr(field, "dts", [field]):
                if zone and isinstance(value.dt, datetime):
                    in_utc = value.dt.tzinfo and not tzid
                    value.dt = value.dt.astimezone(zone) if in_utc else value.dt.replace(tzinfo=zone)


def _ever_repeats(event: Any) -> bool:
    """A rule for 30 February would be searched until the year 9999. Try it in a like year just short of that."""
    start = event["DTSTART"].dt
    shape = calendar.monthrange(start.year, 2)
    year = next(year for year in range(9970, 9900, -1) if calendar.monthrange(year, 2) == shape)
    late = datetime(year, *start.timetuple()[1:6])
    rules = (re.sub(r"(UNTIL|COUNT)=[^;]*;?", "", rule.to_ical().decode()).strip(";") for rule in _each(event["RRULE"]))
    return all(next(iter(rrulestr(rule, dtstart=late)), None) for rule in rules)


def _instances(series: icalendar.Calendar, day: date, zone: ZoneInfo) -> list[CalendarEvent]:
    midnight = datetime.combine(day, time.min, zone)
    try:
        found = recurring_ical_events.of(series).between(midnight, midnight + timedelta(days=1))
        return [_event(each, zone) for each in found if str(each.get("STATUS", "")).upper() != "CANCELLED"]
    except _UNREADABLE:
        return []


def _event(instance: Any, zone: ZoneInfo) -> CalendarEvent:
    start, end = instance["DTSTART"].dt, instance["DTEND"].dt
    all_day = not isinstance(start, datetime)
    if not all_day and str(instance.get("X-MICROSOFT-CDO-ALLDAYEVENT", "")).upper() == "TRUE":
        start, end, all_day = start.date(), end.date(), True
    description = _words(instance, "DESCRIPTION")
    people = (*_each(instance.get("ORGANIZER")), *_each(instance.get("ATTENDEE")))
    return CalendarEvent(
        title=_words(instance, "SUMMARY") or "(no title)",
        start=_local(start, zone),
        all_day=all_day,
        end=_local(end, zone),
        description=html_text(description) if re.search(r"</\w+>|<br\b", description) else description,
        location=_words(instance, "LOCATION"),
        attendees=tuple(dict.fromkeys(map(_person, people))),
    )


def _local(when: date, zone: ZoneInfo) -> datetime:
    if not isinstance(when, datetime):
        return datetime.combine(when, time.min, zone)
    return when.astimezone(zone) if when.tzinfo else when.replace(tzinfo=zone)


def _words(instance: Any, name: str) -> str:
    return " ".join(map(str, _each(instance.get(name)))).strip()


def _person(address: Any) -> str:
    return ", ".join(_each(address.params.get("CN"))) or re.sub(r"(?i)^mailto:", "", str(address))


def _each(value: Any) -> list[Any]:
    """A property that may be absent, single or repeated."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]
