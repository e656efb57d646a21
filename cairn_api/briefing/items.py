"""What a day holds. Events and mail steer a briefing, and are never stored."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Event:
    """An appointment. One that lasts all day runs from midnight to midnight."""

    title: str
    start: datetime
    all_day: bool = False
    end: datetime | None = None
    description: str = ""
    location: str = ""
    attendees: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Mail:
    """A message, without the earlier ones that it quotes."""

    subject: str
    sender: str = ""
    body: str = ""
    sent_at: datetime | None = None
