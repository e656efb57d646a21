"""The briefing. It imports its parsers late, so that a recall starts fast."""

import re
from datetime import date as Date
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from cairn_api.briefing import builder
from cairn_api.briefing.agenda import day_of, event_time
from cairn_api.briefing.items import CalendarEvent
from cairn_api.briefing.noticed import DEFAULT_BUDGET
from cairn_api.cli.common import AsJson, Send, User, open_memory, print_json
from cairn_api.cli.noticing import show_briefing

app = typer.Typer()


@app.command()
def brief(
    date: Annotated[str | None, typer.Option(help="The day; today, unless given.")] = None,
    timezone: Annotated[str | None, typer.Option(help="The zone; yours, unless given.")] = None,
    calendar: Annotated[list[Path] | None, typer.Option(help="An .ics file; may be repeated.")] = None,
    mail: Annotated[list[Path] | None, typer.Option(help="An .eml file, mbox or Maildir; may be repeated.")] = None,
    event: Annotated[list[str] | None, typer.Option(help="Such as “12:30 Lunch with Ada”; may be repeated.")] = None,
    budget_tokens: Annotated[int, typer.Option(help="For the noticed block.")] = DEFAULT_BUDGET,
    send: Send = True,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Brief a day: its agenda, what Cairn has noticed about it, and Claude's prose."""
    from cairn_api.briefing.calendars import events_on
    from cairn_api.briefing.mail import read_mail

    with open_memory(user) as memory:
        day, zone = builder.when_and_where(memory, date, timezone)
        events = [typed_event(typed, day, zone) for typed in event or ()]
        events += [found for path in calendar or () for found in events_on(path.read_bytes(), day, zone)]
        mails = [found for path in mail or () for found in read_mail(path)]
        briefing = builder.brief(memory, day_of(day, zone, events, mails), budget_tokens=budget_tokens, send=send)
    (print_json if as_json else show_briefing)(briefing)


def typed_event(typed: str, day: Date, zone: ZoneInfo) -> CalendarEvent:
    timed = re.fullmatch(r"\s*([0-9]{1,2}:[0-9]{2})\s+(.+)", typed, re.DOTALL)
    when, title = timed.groups() if timed else (day.isoformat(), typed)
    return CalendarEvent(title, *event_time(when, day, zone, "The event's time"))
