"""One day's events from an iCalendar file."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import PurePosixPath
from time import thread_time
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile
from zlib import error as DamagedData
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events

from cairn_api.briefing import calendar_repeats as repeats
from cairn_api.briefing.agenda import MAX_EVENTS
from cairn_api.briefing.calendar_zones import known_zone, labelled_zone
from cairn_api.briefing.items import CalendarEvent, LeftOut
from cairn_api.briefing.quoting import one_line
from reverie.errors import InvalidInput, TooLarge
from reverie.importers.decoding import decode
from reverie.importers.html import html_text

MAX_CALENDAR_BYTES = 64 << 20
MAX_SECONDS = 20  # of the processor, so that a busy machine refuses no calendar
MAX_REPORTED = 50

_Each = TypeVar("_Each")
_Found = CalendarEvent | LeftOut

_TIMES = ("DTSTART", "DTEND", "RECURRENCE-ID", "EXDATE", "RDATE")
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, OverflowError, IndexError)
_CANNOT_READ = "Its date or its rule for repeating can't be read, so it may or may not fall on this day."
_OTHER_SCALE = "It repeats by a rule that Cairn can't work out (RSCALE), so it may or may not fall on this day."
_CUT_SHORT = "It is cut short: it has no END:VCALENDAR line. Export it again."
_NO_CALENDAR = "It is not an iCalendar (.ics) file: it has no BEGIN:VCALENDAR line."
_TOO_LARGE = f"It is over {MAX_CALENDAR_BYTES >> 20} MB. Export a shorter period."


def events_on(ics: str | bytes, day: date, zone: ZoneInfo, name: str = "the calendar") -> list[_Found]:
    """What takes place on `day` in `zone`, in order, and then what was left out.

    `ics` holds one calendar, several in a row, or a zip of them. It is refused if none of them is whole.
    """
    if len(ics) > MAX_CALENDAR_BYTES:
        raise TooLarge(_TOO_LARGE)
    deadline = thread_time() + MAX_SECONDS
    found: list[_Found] = []
    faults, any_whole = [], False
    for place, text in _in_time(_calendars(ics, name), deadline):
        if not text or not re.search(r"(?i)END:VCALENDAR", text):
            faults.append(LeftOut(place, _CUT_SHORT if text else _NO_CALENDAR))
        else:
            any_whole = True
            found += _read(text, place, day, zone, deadline)
    if not any_whole:
        raise InvalidInput(faults[0].reason if faults else "The zip holds no calendar (.ics).")
    events = list({replace(one, id=None): one for one in found if isinstance(one, CalendarEvent)}.values())
    if len(events) > MAX_EVENTS:
        raise TooLarge(f"It has {len(events):,} events on this day; the limit is {MAX_EVENTS}.")
    left_out = list(dict.fromkeys([*faults, *(one for one in found if isinstance(one, LeftOut))]))
    if len(left_out) > MAX_REPORTED:
        left_out[MAX_REPORTED:] = [LeftOut(f"{len(left_out) - MAX_REPORTED:,} more in {name}", "For like reasons.")]
    return [*sorted(events, key=lambda event: (not event.all_day, event.start, event.title)), *left_out]


def _calendars(ics: str | bytes, name: str) -> Iterator[tuple[str, str]]:
    """Each calendar's name and text. A file without any gives one empty text."""
    files = _unzipped(ics, name) if isinstance(ics, bytes) and ics.startswith(b"PK") else [(name, ics)]
    for file, data in files:
        # Not only at the start of a line, since a calendar that is cut short may end in the middle of one.
        texts = re.split(r"(?im)(?=BEGIN:VCALENDAR[ \t]*$)", _unfolded(data))[1:] or [""]
        for number, text in enumerate(texts, 1):
            label = _value(text, "X-WR-CALNAME") or f"calendar {number}"
            yield file if len(texts) == 1 else f"{file} ({one_line(label, 100)})", text


def _unzipped(data: bytes, name: str) -> list[tuple[str, bytes]]:
    """Google Calendar exports a zip, with a file for each calendar."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = [one for one in archive.filelist if re.search(r"(?i)(^|/)[^./][^/]*\.ics$", one.filename)]
            if sum(member.file_size for member in members) > MAX_CALENDAR_BYTES:
                raise TooLarge(_TOO_LARGE)
            # Only for these two methods does Python unpack no more than it is asked for.
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise NotImplementedError
            return [(f"{name}/{one.filename}", archive.open(one).read(one.file_size)) for one in members]
    except TooLarge:
        raise
    except (BadZipFile, DamagedData, EOFError, RuntimeError, ValueError):
        raise InvalidInput("The zip is damaged, locked or packed in an unusual way. Unpack it first.") from None


def _read(text: str, place: str, day: date, zone: ZoneInfo, deadline: float) -> Iterator[_Found]:
    every_block = list(_blocks(text, "VEVENT"))
    blocks = [block for block in every_block if _may_touch(block, day)]
    repeats.refuse_endless(blocks, day)
    zones, owner = _Zones(text, day.year), _owner(text, place, every_block)
    series: dict[str, icalendar.Calendar] = {}  # each event, with its moved and cancelled instances
    for number, block in enumerate(_in_time(blocks, deadline)):
        try:
            event = _parsed(block, zones, zone)
        except _UNREADABLE:
            reason = _OTHER_SCALE if "RSCALE=" in block.upper() else _CANNOT_READ
            yield _left_out(_value(block, "SUMMARY").replace("\\", ""), place, reason, _value(block, "UID"))
        else:
            series.setdefault(str(event.get("UID", number)), icalendar.Calendar()).add_component(event)
    for each in _in_time(series.values(), deadline):
        yield from _instances(each, place, owner, day, zone)


def _left_out(title: str, place: str, reason: str, uid: str | None) -> LeftOut:
    return LeftOut(f"“{one_line(title, 200) or '(no title)'}” in {place}", reason, uid or None)


def _owner(text: str, place: str, blocks: list[str]) -> str | None:
    """The owner's address: the one that the calendar is named after, or else the one in most of its meetings."""
    meetings = [set(re.findall(r"(?im)^(?:ATTENDEE|ORGANIZER)\b.*:mailto:(\S+)", block.lower())) for block in blocks]
    counts = Counter(address for people in meetings for address in people)
    names = (_value(text, "X-WR-CALNAME").lower(), PurePosixPath(place).stem.lower())
    if named := next((name for name in names if name in counts), None):
        return named
    (first, most), (_, next_most) = [*counts.most_common(2), (None, 0), (None, 0)][:2]
    return first if most > max(next_most, sum(map(bool, meetings)) / 2) else None


def _value(text: str, name: str) -> str:
    found = re.search(rf"(?im)^{name}\b.*?:(.*)", text)
    return found[1].strip() if found else ""


def _unfolded(ics: str | bytes) -> str:
    # Lines are folded by bytes, sometimes inside a character.
    data = ics.encode(errors="replace") if isinstance(ics, str) else ics
    text = re.sub(r"\n[ \t]", "", decode(re.sub(rb"\r?\n[ \t]", b"", data)))
    return "\n".join(line.rstrip(" \t") for line in text.split("\n"))  # a space after a time makes it unreadable


def _blocks(text: str, kind: str) -> Iterator[str]:
    """Each component's text. Parsing them one by one lets us pass over most, and a broken one costs no other."""
    for piece in re.split(rf"(?im)^BEGIN:{kind}[ \t]*$", text)[1:]:
        end = re.search(rf"(?im)^END:{kind}", piece)
        yield f"BEGIN:{kind}{piece[: end.end() if end else None]}\n"


def _may_touch(block: str, day: date) -> bool:
    if re.search(r"(?im)^RDATE\b|THISANDFUTURE", block):
        return True
    if rules := repeats.rules(block):
        return any(rule.get("UNTIL", "9999")[:4] >= f"{day.year - 1:04}" for rule in rules)
    if re.search(r"(?im)^DURATION\b", block):
        return True
    dates = repeats.dates(block, "DTSTART|DTEND|RECURRENCE-ID")
    first, last = (date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal())) for days in (-3, 3))
    return not dates or (min(dates) <= f"{last:%Y%m%d}".zfill(8) and max(dates) >= f"{first:%Y%m%d}".zfill(8))


def _in_time(items: Iterable[_Each], deadline: float) -> Iterator[_Each]:
    for item in items:
        if thread_time() > deadline:
            raise TooLarge(f"It takes over {MAX_SECONDS} seconds to work out. Export a shorter period.")
        yield item


class _Zones:
    """The zones of one file. icalendar keeps one table for the process, where another person's file could win."""

    def __init__(self, text: str, year: int) -> None:
        self._year = year
        self._defined = {
            _value(block, "TZID").replace("\\", "").strip('" '): block for block in _blocks(text, "VTIMEZONE")
        }
        self._found: dict[str, tzinfo | None] = {}
        self.default = known_zone(_value(text, "X-WR-TIMEZONE"))

    def likely(self) -> list[tzinfo]:
        """The zones that the calendar's owner may live in."""
        return list(filter(None, [self.default, *map(self.named, list(self._defined)[:10])]))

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


def _parsed(block: str, zones: _Zones, zone: ZoneInfo) -> Any:
    event: Any = icalendar.Event.from_ical(block.encode())
    if "DTSTART" not in event or any(name in (*_TIMES, "RRULE", "DURATION") for name, _ in event.errors):
        raise ValueError("The event's times are broken.")
    _attach_zones(event, zones)
    start, rules = event["DTSTART"].dt, _each(event.get("RRULE"))
    for rule in rules:
        repeats.mend(rule, start, [*zones.likely(), zone])
    if not all(repeats.ever_repeats(rule, start) for rule in rules):
        del event["RRULE"]
    return event


def _attach_zones(event: Any, zones: _Zones) -> None:
    for name in _TIMES:
        for field in _each(event.get(name)):
            tzid = field.params.get("TZID")
            zone = zones.named(tzid) if tzid else zones.default
            for value in getattr(field, "dts", [field]):
                if zone and isinstance(value.dt, datetime):
                    in_utc = value.dt.tzinfo and not tzid
                    value.dt = value.dt.astimezone(zone) if in_utc else value.dt.replace(tzinfo=zone)


def _instances(series: Any, place: str, owner: str | None, day: date, zone: ZoneInfo) -> list[_Found]:
    midnight = datetime.combine(day, time.min, zone)
    # A moved instance need not say again that its series is private.
    private = any(_words(one, "CLASS").upper() not in ("", "PUBLIC") for one in series.subcomponents)
    found: list[_Found] = []
    try:
        for instance in recurring_ical_events.of(series).between(midnight, midnight + timedelta(days=1)):
            event, reason = _event(instance, zone, private), _why_not_on(instance, owner)
            found.append(_left_out(event.title, place, reason, event.id) if reason else event)
    except _UNREADABLE:
        first = series.subcomponents[0]
        return [_left_out(_words(first, "SUMMARY"), place, _CANNOT_READ, _words(first, "UID"))]
    return found


def _why_not_on(instance: Any, owner: str | None) -> str | None:
    if _words(instance, "STATUS").upper() == "CANCELLED":
        return "It is cancelled."
    for guest in _each(instance.get("ATTENDEE")):
        if str(guest).lower() == f"mailto:{owner}" and str(guest.params.get("PARTSTAT")).upper() == "DECLINED":
            return f"It was declined by {owner}."
    return None


def _event(instance: Any, zone: ZoneInfo, private: bool) -> CalendarEvent:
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
        id=_words(instance, "UID") or None,
        private=private,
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
