"""What a day holds. Events and mail steer a briefing, and are never stored."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class CalendarEvent:
    """An appointment. One that lasts all day runs from midnight to midnight."""

    title: str
    start: datetime
    all_day: bool = False
    end: datetime | None = None
    description: str = ""
    location: str = ""
    attendees: tuple[str, ...] = ()
    id: str | None = None
    private: bool = False  # its owner sees it, and a model only that the time is taken


@dataclass(frozen=True, slots=True)
class Mail:
    """A message, without the earlier ones that it quotes."""

    subject: str
    sender: str = ""
    body: str = ""
    sent_at: datetime | None = None
    id: str | None = None


@dataclass(frozen=True, slots=True)
class MailItem:
    """A mail as a briefing lists it. Its `subject` is the `about` of its lines."""

    subject: str
    sender: str
    sent_at: datetime | None
    id: str | None


@dataclass(frozen=True, slots=True)
class LeftOut:
    """An event, a mail, a file or a line that the briefing does without, and why. It is for the owner alone.

    For a line, `about` is the title of the event or the mail that lost it.
    """

    what: str
    reason: str
    item_id: str | None = None
    about: str = ""


Item = CalendarEvent | Mail | LeftOut
