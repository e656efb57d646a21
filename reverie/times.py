"""Reading times and zones. A time keeps its own offset, so that changing zones moves no entry."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from reverie.errors import InvalidInput

When = datetime | date | str

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEARS = range(2, 9999)  # one short at each end, so that no offset can overflow the calendar


class Period(NamedTuple):
    """From `since` to `until`, both included. None leaves that side open."""

    since: datetime | None = None
    until: datetime | None = None

    def holds(self, at: datetime) -> bool:
        return (self.since or at) <= at <= (self.until or at)


def period(since: When | None, until: When | None, zone: tzinfo) -> Period:
    first = None if since is None else moment(since, zone, field="since")
    last = None if until is None else moment(until, zone, field="until", end_of_day=True)
    if first and last and first > last:
        raise InvalidInput("since lies after until.")
    return Period(first, last)


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidInput("Unknown time zone. Use an IANA name such as Europe/Amsterdam.") from None


def moment(when: When, zone: tzinfo, *, field: str = "time", end_of_day: bool = False) -> datetime:
    """`when` with a fixed offset. Without one it is in `zone`; a bare date is that day's start, or its end."""
    value = _parse(when, field) if isinstance(when, str) else when
    if not isinstance(value, date):
        raise InvalidInput(f"{field} must be a date, a time or an ISO 8601 string.")
    if not isinstance(value, datetime):
        value = datetime.combine(value, time.max if end_of_day else time.min)
    if value.year not in _YEARS:
        raise InvalidInput(f"{field} must lie in the years {_YEARS[0]} to {_YEARS[-1]}.")
    offset = value.utcoffset()
    if offset is None:
        offset = value.replace(tzinfo=zone).utcoffset() or timedelta()
    # Zones had odd seconds before standard time, which ISO 8601 can't write.
    return value.replace(tzinfo=timezone(timedelta(minutes=int(offset.total_seconds() / 60))), fold=0)


def instant(at: datetime) -> int:
    """Microseconds since 1970: what times are sorted and compared by."""
    return (at - _EPOCH) // timedelta.resolution


def from_instant(microseconds: int) -> datetime:
    return _EPOCH + timedelta(microseconds=microseconds)


def _parse(text: str, field: str) -> date | datetime:
    for kind in (date, datetime):
        try:
            return kind.fromisoformat(text.strip())
        except ValueError:
            continue
    raise InvalidInput(f"{field} is not a real date or time. Write it as 2026-03-14 or 2026-03-14T09:30:00+01:00.")


def present(given: When | None, zone: tzinfo, *, field: str = "now") -> datetime:
    """Now, unless another time is given, as the clocks of `zone` show it."""
    return datetime.now(zone) if given is None else moment(given, zone, field=field).astimezone(zone)
