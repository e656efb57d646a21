"""The tools that write or erase. A docstring here is what a model reads of the tool."""

from threading import Lock
from typing import Annotated, Literal

from mcp.server.mcpserver import Context, Elicit, Resolve
from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from cairn_api.client import every
from cairn_api.disclosing import shareable_entry
from cairn_api.mcp.caller import Caller
from cairn_api.mcp.pages import Json
from cairn_api.mcp.reading import person
from reverie import Memory, validation
from reverie.errors import Conflict, InvalidInput
from reverie.records import Entry
from reverie.retrying import retried
from reverie.text import sentences
from reverie.times import present, zone_named

_REMEMBERING = [Lock() for _ in range(256)]  # shared out by user, since a model may make the same call twice at once


class Consent(BaseModel):
    erase: bool = Field(description="Erase it for good")


def _ask(context: Context, question: str) -> Consent | Elicit[Consent]:
    """A client that can't show a form is left to ask by itself, as the tool is marked destructive."""
    can = context.client_capabilities.elicitation if context.client_capabilities else None
    if can is None or (can.form is None and can.url is not None):
        return Consent(erase=True)
    return Elicit(f"{question} There is no undo.", Consent)


def _to_forget(context: Context, refs: list[str]) -> Consent | Elicit[Consent]:
    matches = "1 match" if len(set(refs)) == 1 else f"{len(set(refs))} matches"
    return _ask(context, f"Erase {matches} of the preview from your memory?") if refs else Consent(erase=True)


def _to_replace(context: Context, old_text: str | None) -> Consent | Elicit[Consent]:
    return _ask(context, f"Replace “{old_text}” in your memory?") if old_text else Consent(erase=True)


def _require(consent: Consent) -> None:
    if not consent.erase:
        raise Conflict("The person said no, so nothing was erased.")


def remember(
    caller: Caller, text: str, occurred_at: str | None = None, tags: list[str] | None = None, private: bool = False
) -> Json:
    """Keep something that the person wants remembered, in their own words. `occurred_at` is ISO 8601.

    Words that memory already holds for that day are not added again. No tool shows a `private` entry afterwards.
    """
    memory = caller.memory
    with _REMEMBERING[hash(memory.user) % len(_REMEMBERING)]:
        entry = _holder(memory, validation.entry_text(text), occurred_at, whole=bool(tags or private))
        if entry is None:
            entry = memory.observe(text, occurred_at=occurred_at, tags=tags, private=private)
        elif (tags or private) and not entry.private:
            entry = memory.edit(entry.id, tags=[*entry.tags, *(tags or ())], private=private or None).entry
    return {"entry_id": entry.id, "cells": len(entry.cells)}


def _holder(memory: Memory, text: str, when: str | None, *, whole: bool) -> Entry | None:
    """The person's entry of that day that has every sentence of `text`, and if it must be `whole`, no other.

    A private entry counts only as a whole, so that the reply tells nothing of what else it says.
    """
    zone = zone_named(memory.settings().timezone)
    day = present(when, zone, field="occurred_at").date()
    wanted = _sentences(text)
    for entry in every(memory.entries, since=day, until=day, author=""):
        held = _sentences(entry.text)
        if wanted == held if whole or entry.private else wanted <= held:
            return entry
    return None


def _sentences(text: str) -> set[str]:
    """Case, spacing and a last full stop aside. Accents and other marks stay, since they can change the meaning."""
    found = [span.of(text) for span in sentences(text)] or [text]
    return {" ".join(sentence.casefold().split()).rstrip(".") for sentence in found}


def correct_entry(
    caller: Caller,
    consent: Annotated[Consent, Resolve(_to_replace)],
    entry_id: str,
    old_text: str | None = None,
    new_text: str | None = None,
    occurred_at: str | None = None,
    tags: list[str] | None = None,
    private: Literal[True] | None = None,
) -> Json:
    """Mend a mistake in an entry: replace `old_text`, which must stand in it once, or set its time, tags or privacy.

    The old words are erased for good. If things have changed since the entry was right, `remember` the news instead.
    """
    if (not old_text) != (new_text is None):
        raise InvalidInput("Give old_text and new_text together.")
    _require(consent)

    def corrected() -> Json:
        entry = shareable_entry(caller.memory, entry_id)
        if old_text and (times := entry.text.count(old_text)) != 1:
            raise InvalidInput(f"old_text stands {times} times in that entry. Give words that stand there once.")
        text = entry.text.replace(old_text, new_text or "") if old_text else None
        written = caller.memory.edit(
            entry.id, text=text, occurred_at=occurred_at, tags=tags, private=private, version=entry.version
        )
        return {"entry_id": entry.id, "cells": len(written.entry.cells), "scrubbed": written.scrubbed}

    return retried(corrected)


def correct_notice(
    caller: Caller,
    notice_id: str,
    state: Literal["open", "done", "dismissed"] | None = None,
    snoozed_until: str | None = None,
) -> Json:
    """Record the person's word that a notice is done, dismissed or open after all, or hide it until a day."""
    if state is None and snoozed_until is None:
        raise InvalidInput("Give state or snoozed_until.")
    shareable_entry(caller.memory, notice_id.partition("-")[0])
    notice = caller.memory.correct_notice(notice_id, state=state, snoozed_until=snoozed_until)
    # That notice was made with the private entries, which may have lent it a reason, a date or a state.
    return {"id": notice.id, "state": state or "open", "snoozed_until": snoozed_until and str(notice.snoozed_until)}


def correct_person(
    caller: Caller,
    person_id: str,
    same_as: str | None = None,
    not_in: list[str] | None = None,
    is_person: bool | None = None,
    muted: bool | None = None,
) -> Json:
    """Record the person's word on someone, and give what `person` then gives.

    `same_as` is the id of another who is the same person, or empty to undo that. `not_in` has the ids of all the
    entries that mean a namesake. A `muted` person brings no lines to a briefing.
    """
    memory = caller.memory
    known = memory.person(person_id, include_private=False).id
    other = same_as and memory.person(same_as, include_private=False).id
    parted = not_in and [shareable_entry(memory, entry_id).id for entry_id in not_in]
    memory.correct_person(known, same_as=other, not_in=parted, is_person=is_person, muted=muted, include_private=False)
    return person(caller, known)


def forget(caller: Caller, consent: Annotated[Consent, Resolve(_to_forget)], refs: list[str]) -> Json:
    """Erase for good the matches of a preview that the person chose, each by its `ref`. There is no undo."""
    _require(consent)
    return dict(to_jsonable_python(caller.memory.forget(refs)))
