"""Notices and people, and the owner's word on them."""

from typing import Annotated, Literal

from fastapi import Query

from cairn_api.routes.access import Cursor, Limit, UserMemory, user_router
from cairn_api.routes.bodies import NoticeChange, PersonChange
from reverie.records import Notice, Page, Person

router = user_router("Notices and people")


@router.get("/notices")
def list_notices(
    memory: UserMemory,
    date: Annotated[str | None, Query(description="Today, unless given.")] = None,
    state: Literal["open", "done", "dismissed", "snoozed"] = "open",
    include_private: bool = True,
) -> Page[Notice]:
    """What is due, coming and open on a day, and the patterns of its week, all on one page."""
    notices = memory.notices(date=date, state=state, include_private=include_private)
    return Page(notices, len(notices), None)


@router.patch("/notices/{notice_id}")
def correct_notice(notice_id: str, body: NoticeChange, memory: UserMemory) -> Notice:
    return memory.correct_notice(notice_id, **dict(body))


@router.get("/people")
def list_people(
    memory: UserMemory, limit: Limit = 100, cursor: Cursor = None, include_private: bool = True
) -> Page[Person]:
    """Those who are written about most come first."""
    return memory.people(limit=limit, cursor=cursor, include_private=include_private)


@router.get("/people/{person_id}")
def get_person(person_id: str, memory: UserMemory, include_private: bool = True) -> Person:
    """With a few telling lines, what is open with them, and their latest mentions."""
    return memory.person(person_id, include_private=include_private)


@router.patch("/people/{person_id}")
def correct_person(person_id: str, body: PersonChange, memory: UserMemory) -> Person:
    return memory.correct_person(person_id, **dict(body))
