"""The tools that change nothing. A docstring here is what a model reads of the tool."""

from typing import Annotated, Any, Literal

from pydantic import Field

from cairn_api.disclosing import Shown, cells_between, shareable_entry
from cairn_api.mcp.caller import Caller
from cairn_api.mcp.pages import MAX_BYTES, MAX_FIELD_BYTES, Cursor, Json, fitting, page_of
from cairn_api.recalled import Recalled
from reverie import Memory, validation
from reverie.errors import InvalidInput
from reverie.overview.asking import asks_for_overview
from reverie.records import Entry, Page

Tags = Annotated[list[str] | None, Field(description="Only entries that have each of these tags.")]
Author = Annotated[str | None, Field(description="Only entries by this author. Empty, for the person's own.")]

_PAGE = 100
_TEXT_BYTES = MAX_BYTES - 4 * MAX_FIELD_BYTES  # the rest is for an entry's other fields


def recall(
    caller: Caller,
    query: str,
    limit: int = 5,
    since: str | None = None,
    until: str | None = None,
    tags: Tags = None,
    author: Author = None,
    cursor: str | None = None,
) -> Json:
    """Search: the passages that fit a query, best first. If no hit is `confident`, memory may not hold it."""
    wanted: dict[str, Any] = {"limit": limit, "since": since, "until": until, "tags": tags, "author": author}
    return caller.page(cursor, lambda _: Recalled(caller.memory.recall(query, **wanted, include_private=False)))


def answer(caller: Caller, question: str, now: str | None = None, cursor: str | None = None) -> Json:
    """Answer a question about the person's life: how things stand, the last time, how often, what is still open.

    The first `confident` hit is the answer, `history` is what it replaced, and `tally` counts. A question such as
    "What do you remember about me?" gives what `overview` gives.
    """
    if asked := asks_for_overview(validation.words(question, "question", validation.MAX_QUERY_CHARS)):
        return overview(caller, asked.about, cursor)
    return caller.page(cursor, lambda _: caller.memory.answer(question, now=now, include_private=False))


def overview(caller: Caller, about: str | None = None, cursor: str | None = None) -> Json:
    """Answer "what do you remember about me", or `about` a person or topic, in the person's own words."""
    return caller.page(cursor, lambda _: caller.memory.overview(about, include_private=False))


def entries(
    caller: Caller,
    since: str | None = None,
    until: str | None = None,
    tags: Tags = None,
    author: Author = None,
    cursor: str | None = None,
) -> Json:
    """List entries, newest first."""

    def gather(inner: str | None) -> Json:
        page = _shareable_page(caller.memory, inner, since=since, until=until, tags=tags, author=author)
        rows = [_row(one, fitting(one.text, MAX_FIELD_BYTES)) for one in page.items if not one.private]
        return {"items": rows, "next_cursor": page.next_cursor}

    return caller.page(cursor, gather)


def entry(caller: Caller, entry_id: str, cursor: str | None = None) -> Json:
    """Read the whole text of one entry, such as one that another result `clipped`."""
    if cursor and not (cursor.isdecimal() and len(cursor) < 10):
        raise InvalidInput("cursor is not one that this tool gave out.")

    def gather() -> Shown[Json]:
        found, start = shareable_entry(caller.memory, entry_id), int(cursor or 0)
        text = fitting(found.text[start:], _TEXT_BYTES)
        end = start + len(text)
        page = {**page_of(_fields(found), Cursor())[0], "text": text}
        page["next_cursor"] = str(end) if end < len(found.text) else None
        return Shown(page, [(found.id, cells_between(found, start, end))])

    return caller.show(gather)


def notices(
    caller: Caller,
    date: str | None = None,
    state: Literal["open", "done", "dismissed", "snoozed"] = "open",
    cursor: str | None = None,
) -> Json:
    """What is due, coming and still open on a day (today, unless given), each with the `reason` that it is listed."""
    return caller.page(
        cursor, lambda _: {"items": caller.memory.notices(date=date, state=state, include_private=False)}
    )


def people(caller: Caller, cursor: str | None = None) -> Json:
    """List the people and pets in the person's life, those who are written about most first."""
    return caller.page(
        cursor,
        lambda inner: caller.memory.people(limit=_PAGE, cursor=inner, include_private=False),
        lambda page: {"people": len(page["items"])} if page["items"] else None,
    )


def person(caller: Caller, person_id: str, cursor: str | None = None) -> Json:
    """One person, by id or by a name that is theirs alone: telling lines, what is open with them, their mentions."""
    return caller.page(cursor, lambda _: caller.memory.person(person_id, include_private=False))


def preview(
    caller: Caller,
    about: str | None = None,
    since: str | None = None,
    until: str | None = None,
    cursor: str | None = None,
) -> Json:
    """List what forgetting a topic or a range of dates would erase. Changes nothing.

    Follow `next_cursor` to the end, and ask the person about each match that is not `certain`. A `clause_ref` erases
    only the topic's part of a sentence that `holds_more`. Private entries are not listed: tell the person that
    `cairn forget` and Cairn's page cover those too.
    """
    wanted: dict[str, Any] = {"since": since, "until": until, "limit": _PAGE, "include_private": False}
    return caller.page(cursor, lambda inner: caller.memory.plan_forget(about, cursor=inner, **wanted))


def _shareable_page(memory: Memory, cursor: str | None, **filters: Any) -> Page[Entry]:
    """A cursor holds the time of its page's last entry, so no page that has a next may end with a private one."""
    limit = _PAGE
    while True:
        page = memory.entries(limit=limit, cursor=cursor, **filters)
        if not page.next_cursor or not page.items[-1].private:
            return page
        limit = max((place for place, one in enumerate(page.items, 1) if not one.private), default=0)
        if not limit:
            limit, cursor = _PAGE, page.next_cursor


def _fields(found: Entry) -> Json:
    return {"entry_id": found.id, "occurred_at": found.occurred_at, "author": found.author, "tags": found.tags}


def _row(found: Entry, text: str) -> Json:
    clipped = {"clipped": ["text"]} if text != found.text else {}
    return {**clipped, **_fields(found), "text": text, "cell_ids": cells_between(found, 0, len(text))}
