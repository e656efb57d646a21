"""An event's rule for repeating: refused if it would take too long, and mended where programs write it loosely."""

import calendar
import math
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

import icalendar
from dateutil.rrule import rrulestr

from reverie.errors import InvalidInput, TooLarge

MAX_REPEATS_A_DAY = 96
MAX_REPEATS = 100_000  # a series is worked out from its first instance, so its age counts
MAX_OVERLAPPING = 1_000  # every instance that is still under way falls on the day

_PERIODS_A_DAY = {"SECONDLY": 86_400, "MINUTELY": 1_440, "HOURLY": 24, "WEEKLY": 1 / 7, "YEARLY": 1 / 12}
_LAST_SECOND = time(23, 59, 59)


def dates(block: str, names: str) -> list[str]:
    """The dates, as eight digits, of some properties in an event's text."""
    return re.findall(rf"(?im)^(?:{names})\b.*:(\d{{8}})", block)


def rules(block: str) -> list[dict[str, str]]:
    lines = re.findall(r"(?im)^RRULE\b.*?:(.*)", block)
    return [dict(part.partition("=")[::2] for part in line.upper().strip().split(";")) for line in lines]


def refuse_endless(blocks: Sequence[str], day: date) -> None:
    """This judges by the text, because nothing can stop the library once it works out a series."""
    stretched = max((_days_long(block) for block in blocks if "THISANDFUTURE" in block.upper()), default=0)
    for block in blocks:
        age = 366 * max(1, day.year + 1 - int(min(dates(block, "DTSTART"), default="9999")[:4]))
        paces = [_pace(rule) for rule in rules(block)]
        if sum(min(rate * age, most) for rate, most in paces) > MAX_REPEATS:
            raise TooLarge(f"It has an event that has repeated over {MAX_REPEATS:,} times.")
        days = max(_days_long(block), stretched) if paces else 0
        if sum(min(rate * days, most) for rate, most in paces) > MAX_OVERLAPPING:
            raise TooLarge(f"It has an event so long that over {MAX_OVERLAPPING:,} of its repeats overlap.")


def mend(rule: Any, start: date, zones: Sequence[tzinfo]) -> None:
    """Give a parsed rule the form that the standard asks for. `zones` are those that its writer may have meant."""
    if [str(scale).upper() for scale in rule.get("RSCALE", [])] == ["GREGORIAN"] and "SKIP" not in rule:
        del rule["RSCALE"]
    if "UNTIL" not in rule:
        return
    until = rule["UNTIL"][0]
    if until.year == date.max.year:  # a way to say never, which no zone can be applied to
        del rule["UNTIL"]
    elif isinstance(start, datetime):
        last = until if isinstance(until, datetime) else datetime.combine(until, _LAST_SECOND)
        if start.tzinfo:
            last = last.replace(tzinfo=last.tzinfo or start.tzinfo).astimezone(UTC)
        rule["UNTIL"] = [last]
    elif isinstance(until, datetime):
        # Exchange ends a series of whole days at its last day's local midnight, in UTC; others at its last second.
        local = (until.astimezone(zone) for zone in zones if until.tzinfo)
        rule["UNTIL"] = [next((one for one in local if one.time() in (time.min, _LAST_SECOND)), until).date()]


def ever_repeats(rule: Any, start: date) -> bool:
    """A rule for 30 February would be searched until the year 9999. Try it in a like year just short of that."""
    shape = calendar.monthrange(start.year, 2)
    year = next(year for year in range(9970, 9900, -1) if calendar.monthrange(year, 2) == shape)
    endless = re.sub(r"(UNTIL|COUNT)=[^;]*;?", "", rule.to_ical().decode()).strip(";")
    return any(rrulestr(endless, dtstart=datetime(year, *start.timetuple()[1:6])))


def _pace(rule: dict[str, str]) -> tuple[float, float]:
    """The most steps that a rule takes in a day, and in all."""
    interval, count = (re.fullmatch(r"0*[1-9]\d{0,8}", rule.get(name, "")) for name in ("INTERVAL", "COUNT"))
    if "INTERVAL" in rule and not interval:
        raise InvalidInput("It has an event whose repeat INTERVAL is not a positive number.")
    times = math.prod(rule.get(name, "").count(",") + 1 for name in ("BYHOUR", "BYMINUTE", "BYSECOND"))
    rate = times * _PERIODS_A_DAY.get(rule.get("FREQ", ""), 1) / (int(interval[0]) if interval else 1)
    # A count ends the search only if every step of it finds an instance.
    most = int(count[0]) if count and not any(name.startswith("BY") for name in rule) else math.inf
    if min(max(rate, times), most) > MAX_REPEATS_A_DAY:
        raise TooLarge(f"It has an event that repeats over {MAX_REPEATS_A_DAY} times a day.")
    return rate, most


def _days_long(block: str) -> float:
    try:
        if duration := re.search(r"(?im)^DURATION\b.*?:(\S+)", block):
            parser: Any = icalendar.vDuration
            length: timedelta = parser.from_ical(duration[1].upper())
            return abs(length.days)
        ends = [date.fromisoformat(one) for one in dates(block, "DTSTART|DTEND")]
        return (max(ends) - min(ends)).days
    except (ValueError, OverflowError):  # the event will be reported as unreadable
        return 0
