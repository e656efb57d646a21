"""The day's events and mail: what is shown of them, what is sent, and what memory is asked about them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from cairn_api.briefing.items import CalendarEvent, LeftOut, Mail
from cairn_api.briefing.quoting import one_line, quote, token_estimate
from reverie.errors import InvalidInput, TooLarge
from reverie.times import moment

MAX_EVENTS = 200
MAX_MAILS = 200
MAIL_TOKENS = 3_000

_TITLE_CHARS = 200
_DETAIL_CHARS = 300
_BODY_CHARS = 600
_ATTENDEES = 12


@dataclass(frozen=True, slots=True)
class AgendaItem:
    """`start` is a bare date for an event that lasts all day."""

    title: str
    start: datetime | date
    all_day: bool


@dataclass(frozen=True, slots=True)
class Topic:
    """An event or a mail as memory is asked about it. Its title and its details ask apart, so neither drowns."""

    title: str
    queries: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    zone: ZoneInfo
    events: Sequence[CalendarEvent]
    mails: Sequence[Mail]
    left_out: Sequence[LeftOut] = ()

    @property
    def end(self) -> datetime:
        return moment(self.date, self.zone, end_of_day=True)

    def agenda(self) -> list[AgendaItem]:
        return [
            AgendaItem(_title(one), one.start.date() if one.all_day else one.start, one.all_day) for one in self.events
        ]

    def topics(self) -> list[Topic]:
        events = [
            _topic(_title(one), *one.attendees[:_ATTENDEES], one.location, one.description) for one in self.events
        ]
        return events + [_topic(_subject(one), _name(one.sender), one.body) for one in self.mails]

    def as_prompt(self) -> str:
        heading = f"Today is {self.date:%A} {self.date.isoformat()} ({self.zone.key})."
        agenda = "\n".join(_event_line(event, self.date) for event in self.events) or "No events."
        mail = "\n".join(map(_mail_line, self.mails)) or "No mail."
        return f"{heading}\n\n<agenda>\n{agenda}\n</agenda>\n\n<mail>\n{mail}\n</mail>"


def day_of(
    day: date, zone: ZoneInfo, events: Sequence[CalendarEvent], mails: Sequence[Mail], left_out: Sequence[LeftOut] = ()
) -> Day:
    """Events in order of time, and the newest mail that fits its budget."""
    if len(events) > MAX_EVENTS:
        raise TooLarge(f"The day has {len(events):,} events; the limit is {MAX_EVENTS}.")
    kept, spent = [], 0
    for mail in sorted(mails, key=lambda mail: -mail.sent_at.timestamp() if mail.sent_at else 0)[:MAX_MAILS]:
        spent += token_estimate(_mail_line(mail))
        if spent > MAIL_TOKENS:
            break
        kept.append(mail)
    return Day(day, zone, sorted(events, key=lambda event: (not event.all_day, event.start)), kept, left_out)


def event_time(given: str, day: date, zone: ZoneInfo, field: str) -> tuple[datetime, bool]:
    """A time of day, a full time or a bare date, in `zone`; and whether it was a bare date."""
    if clock := re.fullmatch(r"\s*([0-9]{1,2}):([0-9]{2})(?::[0-9]{2})?\s*", given):
        try:
            return moment(datetime.combine(day, time(int(clock[1]), int(clock[2]))), zone), False
        except ValueError:
            raise InvalidInput(f"{field} is not a real time of day.") from None
    return moment(moment(given, zone, field=field).astimezone(zone), zone, field=field), len(given.strip()) <= 10


def _title(event: CalendarEvent) -> str:
    return one_line(event.title, _TITLE_CHARS) or "(no title)"


def _subject(mail: Mail) -> str:
    return one_line(mail.subject, _TITLE_CHARS) or "(no subject)"


def _name(sender: str) -> str:
    return sender.partition("<")[0].strip(' "') or sender


def _topic(title: str, *details: str) -> Topic:
    subject = re.sub(r"(?i)^((re|fwd?|aw|antw):\s*)+|^\(no \w+\)$", "", title)
    queries = (subject, one_line(", ".join(filter(None, details)), _DETAIL_CHARS))
    return Topic(title, tuple(filter(None, queries)))


def _event_line(event: CalendarEvent, today: date) -> str:
    when = "All day" if event.all_day else f"{event.start:%H:%M}" + (f" to {event.end:%H:%M}" if event.end else "")
    when += "" if event.start.date() == today else f" (starts on {event.start.date().isoformat()})"
    details = {"at": event.location, "with": ", ".join(event.attendees[:_ATTENDEES]), "notes": event.description}
    parts = [f"{label}: {quote(value, _DETAIL_CHARS)}" for label, value in details.items() if value]
    return " | ".join([f"- {when}: {quote(_title(event))}", *parts])


def _mail_line(mail: Mail) -> str:
    sender = f"From {quote(mail.sender, _TITLE_CHARS)}: " if mail.sender else ""
    return f"- {sender}{quote(_subject(mail))}" + (f" | {quote(mail.body, _BODY_CHARS)}" if mail.body else "")
