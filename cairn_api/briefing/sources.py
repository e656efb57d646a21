"""From calendars and mailboxes to a day. Paths and addresses come from the command line or the settings alone."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from cairn_api import settings
from cairn_api.briefing.agenda import Day, day_of, mail_queries
from cairn_api.briefing.calendars import MAX_CALENDAR_BYTES, events_on
from cairn_api.briefing.items import CalendarEvent, Item, LeftOut, Mail
from cairn_api.briefing.mailboxes import read_mail
from reverie import Memory, ReverieError
from reverie.errors import InvalidInput, TooLarge
from reverie.times import moment

_ADDRESS = re.compile(r"(?i)[a-z][a-z0-9+.-]+://(?:[^/?#]*@)?([^/?#:]*)")

_Reader = Callable[[str, date, ZoneInfo], Sequence[Item]]


def day_from(memory: Memory, day: date, zone: ZoneInfo, items: Sequence[Item]) -> Day:
    """The day with these items. One with an id counts once, though two sources hold it."""
    unique = {item if getattr(item, "id", None) else position: item for position, item in enumerate(items)}.values()
    return day_of(
        day,
        zone,
        [item for item in unique if isinstance(item, CalendarEvent)],
        [item for item in unique if isinstance(item, Mail)],
        [item for item in unique if isinstance(item, LeftOut)],
        is_known=partial(_is_known, memory, day, zone),
    )


def standing_items(user: str, day: date, zone: ZoneInfo) -> list[Item]:
    """What the local user's standing sources hold. One that fails is reported, and costs no other."""
    if user != settings.local_user():
        return []
    sources = [(_calendar, source) for source in settings.listed("CAIRN_CALENDARS")]
    sources += [(_mailbox, source) for source in settings.listed("CAIRN_MAIL")]
    return [item for read, source in sources for item in _or_left_out(read, source, day, zone)]


def named_items(calendars: Sequence[str], mailboxes: Sequence[str], day: date, zone: ZoneInfo) -> list[Item]:
    """What the sources on a command line hold. A bad file is an error, but an address may only be down today."""
    items: list[Item] = []
    for read, sources in ((_calendar, calendars), (_mailbox, mailboxes)):
        for source in sources:
            with naming(_name(source)):
                items += _or_left_out(read, source, day, zone) if _ADDRESS.match(source) else read(source, day, zone)
    return items


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Say which source a refusal is about."""
    try:
        yield
    except (InvalidInput, TooLarge) as error:
        raise type(error)(f"{source}: {error}") from None


def _or_left_out(read: _Reader, source: str, day: date, zone: ZoneInfo) -> Sequence[Item]:
    try:
        return read(source, day, zone)
    except ReverieError as error:
        return [LeftOut(_name(source), str(error))]
    except OSError as error:
        return [LeftOut(_name(source), f"It can't be read: {error.strerror}.")]


def _calendar(source: str, day: date, zone: ZoneInfo) -> Sequence[Item]:
    if _ADDRESS.match(source):
        from cairn_api.briefing.fetching import fetch  # most briefings fetch nothing, and need not import HTTP

        return events_on(fetch(source), day, zone, _name(source))
    with _path(source).open("rb") as file:
        return events_on(file.read(MAX_CALENDAR_BYTES + 1), day, zone, _name(source))


def _mailbox(source: str, day: date, zone: ZoneInfo) -> Sequence[Item]:
    if _ADDRESS.match(source):
        raise InvalidInput("Mail is read from files and folders, and not from an address.")
    return read_mail(_path(source), moment(day, zone, end_of_day=True), _name(source))


def _path(source: str) -> Path:
    return Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for an unknown user)


def _name(source: str) -> str:
    """An address goes by its host alone, since the rest is its secret."""
    address = _ADDRESS.match(source)
    name = f"the address at {address[1]}" if address else Path(source).name or source
    return os.fsencode(name).decode(errors="replace")


def _is_known(memory: Memory, day: date, zone: ZoneInfo, mail: Mail) -> bool:
    """Private entries have no say, because a model sees which mail was chosen."""
    end = moment(day, zone, end_of_day=True)
    recall = partial(memory.recall, now=end, until=end, include_private=False, briefing=True)
    return any(hit.confident for query in mail_queries(mail) for hit in recall(query))
