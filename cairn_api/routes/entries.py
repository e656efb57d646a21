"""Entries: what the person wrote."""

from typing import Annotated

from fastapi import Query, Response

from cairn_api.routes.access import AUTHOR, TAGS, Cursor, Limit, Time, UserMemory, user_router
from cairn_api.routes.bodies import Batch, EntryChange, NewEntry
from cairn_api.routes.scrubbed import accepted, pending, written
from cairn_api.sample import remember_sample
from reverie.records import Entry, Month, Page, Receipt, Report

router = user_router("Entries")

_KNOWN = {"model": Entry, "description": "The `source_id` was known; changed fields were updated"}


@router.post("/entries", status_code=201, response_model=Entry, responses={**pending(Entry), 200: _KNOWN})
def add_entry(body: NewEntry, memory: UserMemory, response: Response) -> Entry | Response:
    """Remember an entry. A `source_id` that was forgotten is a 409, unless `force` is set."""
    return written(memory.put(body.draft()), response)


@router.post("/entries/batch", responses=pending(Report))
def add_entries(body: Batch, memory: UserMemory, response: Response) -> Report:
    """Remember many entries, all or nothing. Forgotten ones are skipped."""
    return accepted(memory.observe_many(entry.draft() for entry in body.entries), response)


@router.post("/entries/sample", responses=pending(Report))
def add_sample_journal(memory: UserMemory, response: Response) -> Report:
    """Remember a short fictional journal, to try things with."""
    return accepted(remember_sample(memory), response)


@router.get("/entries")
def list_entries(
    memory: UserMemory,
    source_id: str | None = None,
    since: Time = None,
    until: Time = None,
    limit: Limit = 100,
    cursor: Cursor = None,
    tags: Annotated[list[str] | None, Query(description=f"{TAGS} Repeat it for several.")] = None,
    tag: Annotated[list[str] | None, Query(description="The same as `tags`.")] = None,
    author: Annotated[str | None, Query(description=AUTHOR)] = None,
) -> Page[Entry]:
    """Newest first."""
    tags = [*(tags or ()), *(tag or ())]
    return memory.entries(
        source_id=source_id, since=since, until=until, limit=limit, cursor=cursor, tags=tags, author=author
    )


@router.get("/timeline")
def get_timeline(memory: UserMemory) -> Page[Month]:
    """How many entries each month has, oldest first, all on one page."""
    months = memory.timeline()
    return Page(months, len(months), None)


@router.get("/entries/{entry_id}")
def get_entry(entry_id: str, memory: UserMemory) -> Entry:
    return memory.entry(entry_id)


@router.patch("/entries/{entry_id}", response_model=Entry, responses=pending(Entry))
def edit_entry(entry_id: str, body: EntryChange, memory: UserMemory, response: Response) -> Entry | Response:
    """The old words are erased as a delete would erase them."""
    if "author" in body.model_fields_set and body.author is None:
        body.author = ""
    return written(memory.edit(entry_id, **dict(body)), response)


@router.delete("/entries/{entry_id}", responses=pending(Receipt))
def forget_entry(entry_id: str, memory: UserMemory, response: Response) -> Receipt:
    return accepted(memory.forget_entry(entry_id), response)
