"""The day's events and mail: what is shown of them, what is sent, and what memory is asked about them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import accumulate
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
_PRIVATE = "It is private, so a model is told only that the time is taken."
_NO_ROOM = "Left out for length."


@dataclass(frozen=True, slots=True)
class AgendaItem:
    """An event that lasts all day has bare dates, and ends on the day after its last, as in iCalendar."""

    title: str
    start: datetime | date
    all_day: bool
    end: datetime | date | None = None
    id: str | None = None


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
        return [_agenda_item(event) for event in self.events]

    def as_prompt(self) -> str:
        heading = f"Today is {self.date:%A} {self.date.isoformat()} ({self.zone.key})."
        agenda = "\n".join(_event_line(event, self.date) for event in self.events) or "No events."
        mail = "\n".join(_mail_line(mail, self.zone) for mail in self.mails) or "No mail."
        return f"{heading}\n\n<agenda>\n{agenda}\n</agenda>\n\n<mail>\n{mail}\n</mail>"


def day_of(
    day: date,
    zone: ZoneInfo,
    events: Sequence[CalendarEvent],
    mails: Sequence[Mail],
    left_out: Sequence[LeftOut] = (),
    is_known: Callable[[Mail], bool] | None = None,
) -> Day:
    """Events in order of time, and the mail that fits its budget: first what memory knows about, then the newest."""
    if len(events) > MAX_EVENTS:
        raise TooLarge(f"The day has {len(events):,} events; the limit is {MAX_EVENTS}.")
    in_order = sorted(events, key=lambda event: (not event.all_day, event.start))
    withheld = [LeftOut(f"The details of “{_title(one)}”", _PRIVATE, one.id) for one in in_order if one.private]
    kept, dropped = _mail_that_fits(mails, zone, is_known)
    return Day(day, zone, in_order, kept, [*left_out, *withheld, *dropped])


def mail_queries(mail: Mail) -> tuple[str, ...]:
    """What memory is asked about a mail. Its subject and the rest ask apart, so that neither drowns."""
    subject = re.sub(r"(?i)^((re|fwd?|aw|antw):\s*)+", "", one_line(mail.subject, _TITLE_CHARS))
    rest = one_line(", ".join(filter(None, (_name(mail.sender), mail.body))), _DETAIL_CHARS)
    return tuple(filter(None, (subject, rest)))


def _mail_that_fits(
    mails: Sequence[Mail], zone: ZoneInfo, is_known: Callable[[Mail], bool] | None
) -> tuple[list[Mail], list[LeftOut]]:
    newest = sorted(mails, key=lambda mail: -mail.sent_at.timestamp() if mail.sent_at else 0)
    ranked, surplus = newest[:MAX_MAILS], newest[MAX_MAILS:]
    if is_known and len(ranked) > 1:
        ranked.sort(key=lambda mail: not is_known(mail))
    costs = accumulate(token_estimate(_mail_line(mail, zone)) for mail in ranked)
    fitting = sum(spent <= MAIL_TOKENS for spent in costs)
    dropped = [LeftOut(f"The mail “{_subject(mail)}”", _NO_ROOM, mail.id) for mail in ranked[fitting:]]
    if surplus:
        dropped.append(LeftOut(f"The oldest {len(surplus):,} of {len(mails):,} mails", _NO_ROOM))
    return ranked[:fitting], dropped


def event_time(given: str, day: date, zone: ZoneInfo, field: str) -> tuple[datetime, bool]:
    """A time of day, a full time or a bare date, in `zone`; and whether it was a bare date."""
    if clock := re.fullmatch(r"\s*([0-9]{1,2}):([0-9]{2})(?::[0-9]{2})?\s*", given):
        try:
            return moment(datetime.combine(day, time(int(clock[1]), int(clock[2]))), zone), False
        except ValueError:
            raise InvalidInput(f"{field} is not a real time of day.") from None
    return moment(moment(given, zone, field=field).astimezone(zone), zone, field=field), len(given.strip()) <= 10


def _agenda_item(event: CalendarEvent) -> AgendaItem:
    if event.all_day:
        return AgendaItem(_title(event), event.start.date(), True, event.end.date() if event.end else None, event.id)
    return AgendaItem(_title(event), event.start, False, event.end, event.id)


def _title(event: CalendarEvent) -> str:
    return one_line(event.title, _TITLE_CHARS) or "(no title)"


def _subject(mail: Mail) -> str:
    return one_line(mail.subject, _TITLE_CHARS) or "(no subject)"


def _name(sender: str) -> str:
    return sender.partition("<")[0].strip(' "') or sender


def _when(event: CalendarEvent, today: date) -> str:
    start, end = event.start, event.end
    last_day = (end - timedelta.resolution).date() if end and end > start else start.date()
    if event.all_day or start.date() < today < last_day:
        when = "All day"
    elif end and start.date() < today == last_day:
        when = f"Until {end:%H:%M}"
    else:
        when = f"{start:%H:%M}" + (f" to {end:%H:%M}" if end else "")
    days = [f"starts on {start.date().isoformat()}"] if start.date() != today else []
    days += [f"ends on {last_day.isoformat()}"] if last_day > max(today, start.date()) else []
    return f"{when} ({', '.join(days)})" if days else when


def _event_line(event: CalendarEvent, today: date) -> str:
    when = _when(event, today)
    if event.private:
        return f"- {when}: Busy"
    details = {"at": event.location, "with": ", ".join(event.attendees[:_ATTENDEES]), "notes": event.description}
    parts = [f"{label}: {quote(value, _DETAIL_CHARS)}" for label, value in details.items() if value]
    return " | ".join([f"- {when}: {quote(_title(event))}", *parts])


def _mail_line(mail: Mail, zone: ZoneInfo) -> str:
    sent = f"{mail.sent_at.astimezone(zone):%Y-%m-%d %H:%M} " if mail.sent_at else ""
    sender = f"From {quote(mail.sender, _TITLE_CHARS)}: " if mail.sender else ""
    return f"- {sent}{sender}{quote(_subject(mail))}" + (f" | {quote(mail.body, _BODY_CHARS)}" if mail.body else "")
