"""The routes that may ask a language model."""

import base64
from collections.abc import AsyncIterator
from contextlib import nullcontext
from datetime import date
from zoneinfo import ZoneInfo

from fastapi import Depends, Request

from cairn_api.briefing import asking
from cairn_api.briefing.agenda import event_time
from cairn_api.briefing.builder import Briefing, brief, when_and_where
from cairn_api.briefing.calendars import events_on
from cairn_api.briefing.items import CalendarEvent, Item, Mail
from cairn_api.briefing.mailboxes import parse_mail
from cairn_api.briefing.sources import day_from, naming, standing_items
from cairn_api.briefing.typed_events import typed_events
from cairn_api.operations.admission import lane_of_question
from cairn_api.routes.access import MAX_QUESTION_BYTES, UserMemory, lane, user_router
from cairn_api.routes.bodies import AskRequest, BriefingRequest, EventIn
from reverie.errors import InvalidInput
from reverie.times import moment

router = user_router("Briefings")


async def _overviews_turn(body: AskRequest, memory: UserMemory, request: Request) -> AsyncIterator[None]:
    """Only the body says whether the overview will answer, so this turn is taken on top of the route's own."""
    name = await lane_of_question(body.question)
    async with lane(request, name).admit(memory.user) if name else nullcontext():
        yield


@router.post("/ask", max_body_size=MAX_QUESTION_BYTES, dependencies=[Depends(_overviews_turn)])
def ask(body: AskRequest, memory: UserMemory) -> asking.Answer:
    """Answer from memory. If the model fails or there is none, the hits still come, with a `note`."""
    return asking.ask(memory, body.question, now=body.now, send=body.send, expect=body.expect)


@router.post("/briefings")
def make_briefing(body: BriefingRequest, memory: UserMemory) -> Briefing:
    """Brief the day. If the model fails or there is none, the agenda and the block still come, with a `note`."""
    day, zone = when_and_where(memory, body.date, body.timezone)
    items = [*_given_items(body, day, zone), *standing_items(memory.user, day, zone)]
    return brief(
        memory,
        day_from(memory, day, zone, items),
        budget_tokens=body.budget_tokens,
        send=body.send,
        expect=body.expect,
        instructions=body.instructions,
    )


def _given_items(body: BriefingRequest, day: date, zone: ZoneInfo) -> list[Item]:
    """A request gives contents, and never a path or an address to read."""
    items: list[Item] = [_event(given, day, zone, f"events[{index}]") for index, given in enumerate(body.events or ())]
    items += [Mail(given.subject, given.sender or "", given.body or "", id=given.id) for given in body.emails or ()]
    items += typed_events(body.agenda_text or "", day, zone)
    if body.calendar_ics:
        with naming("calendar_ics"):
            items += events_on(body.calendar_ics, day, zone)
    for index, encoded in enumerate(body.mail_files or ()):
        data = _decoded(encoded)
        with naming(f"mail_files[{index}]"):
            items += parse_mail(data, moment(day, zone, end_of_day=True), f"mail file {index + 1}")
    return items


def _event(given: EventIn, day: date, zone: ZoneInfo, place: str) -> CalendarEvent:
    start, all_day = event_time(given.start or day.isoformat(), day, zone, f"{place}.start")
    end = event_time(given.end, day, zone, f"{place}.end")[0] if given.end else None
    details = (given.description or "", given.location or "", tuple(given.attendees or ()))
    return CalendarEvent(given.title, start, all_day, end, *details, id=given.id)


def _decoded(encoded: str) -> bytes:
    try:
        return base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        raise InvalidInput("mail_files must hold files in base64.") from None
