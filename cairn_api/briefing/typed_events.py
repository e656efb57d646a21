"""An event as a person types it, such as `4:30 p.m. Kids` or `9-10 Stand-up`."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from cairn_api.briefing.items import CalendarEvent, LeftOut
from cairn_api.briefing.quoting import one_line
from reverie.errors import InvalidInput
from reverie.times import moment

_HOUR, _HALF_DAY, _DAY = 60, 12 * 60, 24 * 60  # times of day are minutes since midnight
_FIRST_MORNING_HOUR = 6  # `1:30 Lunch` is in the afternoon, and `6:30 Gym` is not

_BULLET = re.compile(r"^(?:[-*•–] ?)?(?:\[ ?\] )?")
_CLOCK = r"([0-9]{1,2})(?:([:.hu])([0-9]{2})(?::[0-9]{2})?)?(?: ?([ap])\.? ?m\b\.?|(h| ?uur| ?Uhr)\b)?"
_COUNT = r"(?<=[:.][0-9]{2}) [-–—] [0-9]+ (?![ap]\.? ?m\b)"  # as in `9:00 - 2 interviews`, which is no range
_TO = rf"(?!{_COUNT}) ?(?:[-–—]|to|until|till) ?"
_TIMED = re.compile(rf"{_CLOCK}(?:{_TO}{_CLOCK})?(?:$|(?![-:,][0-9])[ :,–—-]+(.*))", re.I)


@dataclass(frozen=True, slots=True)
class _Clock:
    """One time as it was typed."""

    hour: str
    separator: str | None
    minute: str | None
    half: str | None
    unit: str | None

    @property
    def is_real(self) -> bool:
        return (
            int(self.minute or 0) < _HOUR and self._minutes <= _DAY and not (self.half == "a" and int(self.hour) > 12)
        )

    @property
    def is_only_a_number(self) -> bool:
        """As in `3 errands`, or `2h walk`, which says how long it takes."""
        return not (self.minute or self.half or self.unit) or (self.unit == "h" and not self.minute and self.is_early)

    @property
    def is_early(self) -> bool:
        return int(self.hour) < _FIRST_MORNING_HOUR

    @property
    def meanings(self) -> list[int]:
        """Two, if it could be before or after noon."""
        early = self._minutes % _HALF_DAY
        if self.half:
            return [early + _HALF_DAY * (self.half == "p")]
        on_24_hours = self.hour[0] == "0" or int(self.hour) > 12 or self.unit or self.separator in ("h", "u")
        return [self._minutes] if on_24_hours else [self._minutes, (self._minutes + _HALF_DAY) % _DAY]

    @property
    def _minutes(self) -> int:
        return int(self.hour) * _HOUR + int(self.minute or 0)


def typed_event(typed: str, day: date, zone: ZoneInfo) -> CalendarEvent:
    """A line without a time in front lasts all day. Raises `InvalidInput` for a time such as 25:00."""
    line = _BULLET.sub("", one_line(typed))
    if found := _TIMED.fullmatch(line):
        parts = [part and part.lower() for part in found.groups()]
        start, end = _Clock(*parts[:5]), _Clock(*parts[5:10]) if parts[5] else None
        clocks = [start, end] if end else [start]
        if all(clock.is_real for clock in clocks):
            if end or not start.is_only_a_number:
                first, last = _span(start, end)
                return CalendarEvent(found[11] or "", _at(first, day, zone), end=_at(last, day, zone) if last else None)
        elif any(clock.separator == ":" or clock.half for clock in clocks):
            raise InvalidInput("The event's time is not a real time of day.")
    return CalendarEvent(line, _at(0, day, zone), all_day=True)


def typed_events(text: str, day: date, zone: ZoneInfo) -> list[CalendarEvent | LeftOut]:
    """An event for each line. One whose time is not real stays, as typed, for the whole day."""
    found: list[CalendarEvent | LeftOut] = []
    for line in filter(None, map(one_line, text.splitlines())):
        try:
            found.append(typed_event(line, day, zone))
        except InvalidInput:
            found.append(CalendarEvent(line, _at(0, day, zone), all_day=True))
            found.append(LeftOut(f"The time of “{one_line(line, 200)}”", "It is not a real time of day."))
    return found


def _span(start: _Clock, end: _Clock | None) -> tuple[int, int | None]:
    """Where only one end says which half of the day it is in, the other makes the shortest event."""

    def length(first: int, last: int) -> int:
        return (last - first) % _DAY or _DAY

    if end and end.half:
        first = min(start.meanings, key=lambda first: length(first, end.meanings[0]))
    else:
        on_24_hours = end and len(end.meanings) == 1
        first = start.meanings[-1 if start.is_early and not on_24_hours else 0]
    return first, first + min(length(first, last) for last in end.meanings) if end else None


def _at(minutes: int, day: date, zone: ZoneInfo) -> datetime:
    return moment(datetime.combine(day, time.min) + timedelta(minutes=minutes), zone)
