"""What a calendar means by a TZID: an IANA name, a Windows name, a zone of its own, or Outlook's label."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from reverie.errors import InvalidInput
from reverie.times import zone_named

_LABEL = re.compile(r"\(?(?:UTC|GMT) ?(?:([+-])([01]?\d)(?:[:.]?([0-5]\d))?)?\)? ?(.*)")


def known_zone(tzid: str) -> tzinfo | None:
    """An IANA or Windows zone, also behind a prefix such as `/mozilla.org/20050126_1/`."""
    parts = WINDOWS_TO_OLSON.get(tzid, tzid).split("/")[-3:]
    for start in range(len(parts)):
        try:
            return zone_named("/".join(parts[start:]))
        except InvalidInput:
            continue
    return None


def labelled_zone(label: str, year: int) -> tzinfo | None:
    """The zone behind a label such as `(UTC-05:00) Eastern Time (US & Canada)`, whose offset omits summer time."""
    found = _LABEL.fullmatch(label)
    if not found:
        return None
    sign, hours, minutes, places = found.groups()
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) * (-1 if sign == "-" else 1)
    cities = {name.rpartition("/")[2].replace("_", " "): name for name in sorted(available_timezones())}
    for place in re.split(r" ?[,:(] ?", places):
        name = cities.get(place) or WINDOWS_TO_OLSON.get(f"{place.removesuffix(' Time')} Standard Time")
        if name and any(datetime(year, month, 1, tzinfo=ZoneInfo(name)).utcoffset() == offset for month in (1, 7)):
            return ZoneInfo(name)
    return timezone(offset)
