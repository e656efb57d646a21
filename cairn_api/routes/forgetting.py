"""Forgetting a topic, or a whole person."""

from fastapi import Response

from cairn_api.routes.access import UserMemory, user_router
from cairn_api.routes.bodies import ForgetRequest, PreviewRequest
from cairn_api.routes.scrubbed import accepted, pending
from reverie.records import Preview, Receipt

router = user_router("Forgetting")


@router.post("/forget/preview")
def preview_forget(body: PreviewRequest, memory: UserMemory) -> Preview:
    """All that a topic covers, oldest first; with dates alone, whole entries. Changes nothing."""
    return memory.plan_forget(**dict(body))


@router.post("/forget", responses=pending(Receipt))
def forget(body: ForgetRequest, memory: UserMemory, response: Response) -> Receipt:
    """Erase the chosen matches, all or nothing. A 409 if an entry changed since the preview."""
    return accepted(memory.forget(body.refs), response)


@router.delete("")
def erase_user(memory: UserMemory) -> Receipt:
    """Erase the person: entries, settings, audit log, tombstones and tokens."""
    return memory.erase()
