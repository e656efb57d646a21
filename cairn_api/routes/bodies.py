"""What the routes take. Shapes are checked here; limits and meanings in `reverie.validation`."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, model_validator

from cairn_api.briefing.agenda import MAX_EVENTS, MAX_MAILS
from cairn_api.briefing.builder import MAX_BUDGET, MAX_INSTRUCTIONS
from cairn_api.briefing.noticed import DEFAULT_BUDGET
from cairn_api.routes.access import AUTHOR, TAGS, TIME
from reverie import Draft, validation

Time = Annotated[str | None, Field(description=TIME)]
Limit = Annotated[int, Field(ge=1, le=validation.MAX_PAGE)]
Texts = Annotated[list[str], Field(fail_fast=True)]
Expect = Annotated[str | None, Field(description="A preview's `digest`. That very prompt is sent, or else: 409.")]
ItemId = Annotated[str | None, Field(max_length=256, description="Your own, for the `item_id` of its lines.")]

_MOST_FIELDS = 100
_ENTRY = {"text": "My home is in Utrecht near the canal.", "occurred_at": "2026-03-14", "source_id": "diary-41"}


def example(body: dict[str, Any]) -> ConfigDict:
    """An unknown field is refused: a misspelt `private` or `send` must not pass unnoticed."""
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [body]})


class Body(BaseModel):
    # No body may cost a report for each of a million faults.
    @model_validator(mode="before")
    @classmethod
    def _few_fields(cls, given: Any) -> Any:
        if isinstance(given, dict) and len(given) > _MOST_FIELDS:
            raise ValueError(f"an object has more than {_MOST_FIELDS} fields")
        return given


class EntryChange(Body):
    """Fields that are left out stay as they are. An empty or null `author` removes the author."""

    model_config = example({"text": "My home is in Leiden now.", "private": True})

    text: str | None = None
    occurred_at: Time = None
    author: str | None = None
    tags: Texts | None = None
    private: StrictBool | None = None
    version: str | None = Field(None, description="The entry's `version` as it was read. If that is stale: 409.")


class NewEntry(Body):
    model_config = example(_ENTRY)

    text: str
    occurred_at: Time = None
    source_id: str | None = Field(None, description="Your own id for it, which makes a retry safe.")
    author: str | None = None
    tags: Texts | None = None
    private: StrictBool | None = Field(None, description="A private entry never goes to a model.")
    force: StrictBool = Field(False, description="Write it even if its `source_id` was forgotten.")

    def draft(self) -> Draft:
        return Draft(**dict(self))


class Batch(Body):
    model_config = example({"entries": [_ENTRY, {"text": "Had a migraine."}]})

    entries: list[NewEntry] = Field(max_length=validation.MAX_BATCH)


class CellSearch(BaseModel):
    model_config = example({"q": "utrecht"})

    q: str | None = Field(None, description="Words that a cell must hold, in any case.")
    limit: Limit = 100
    cursor: str | None = None


class RecallRequest(Body):
    model_config = example({"query": "Which city do I live in?", "limit": 5})

    query: str
    limit: Limit = 10
    now: Time = None
    since: Time = None
    until: Time = None
    tags: Annotated[Texts | None, Field(description=TAGS)] = None
    author: Annotated[str | None, Field(description=AUTHOR)] = None
    include_private: StrictBool = True
    briefing: StrictBool = Field(False, description="The query is an item of an agenda.")


class AskRequest(Body):
    model_config = example({"question": "Which city do I live in?", "send": False})

    question: str
    now: Time = None
    send: StrictBool = True
    expect: Expect = None


class PreviewRequest(Body):
    model_config = example({"about": "Utrecht"})

    about: str | None = None
    since: Time = None
    until: Time = None
    limit: int = Field(validation.MAX_PREVIEW_PAGE, ge=1, le=validation.MAX_PREVIEW_PAGE)
    cursor: str | None = None
    include_private: StrictBool = True


class ForgetRequest(Body):
    model_config = example({"refs": ["6b4d92779d56374e.f5016e751ffaef3b.sentence.0-37"]})

    refs: Texts = Field(description="The `ref` of each chosen match of a preview.")


class EventIn(Body):
    title: str
    start: str | None = Field(None, description="A time, a time of day (`12:30`), or a bare date for all day.")
    end: str | None = None
    description: str | None = None
    location: str | None = None
    attendees: Texts | None = None
    id: ItemId = None


class EmailIn(Body):
    subject: str
    sender: str | None = None
    body: str | None = None
    id: ItemId = None


class BriefingRequest(Body):
    model_config = example(
        {
            "date": "2026-03-20",
            "events": [{"title": "Viewing of a house in Utrecht", "start": "2026-03-20T12:30"}],
            "emails": [{"subject": "Your viewing", "sender": "agent@example.org", "body": "Please bring an ID."}],
            "send": False,
        }
    )

    date: str | None = Field(None, description="Today, unless given.")
    timezone: str | None = Field(None, description="The user's, unless given.")
    events: list[EventIn] | None = Field(None, max_length=MAX_EVENTS)
    emails: list[EmailIn] | None = Field(None, max_length=MAX_MAILS, description="Newest first.")
    agenda_text: str | None = Field(None, max_length=50_000, description="Events as typed, one a line: `9-10 Yoga`.")
    calendar_ics: str | None = Field(None, description="The text of an .ics file.")
    mail_files: Texts | None = Field(None, max_length=MAX_MAILS, description=".eml or mbox files, in base64.")
    budget_tokens: int = Field(DEFAULT_BUDGET, ge=0, le=MAX_BUDGET, description="For the noticed block.")
    send: StrictBool = True
    expect: Expect = None
    instructions: str | None = Field(None, max_length=MAX_INSTRUCTIONS, description="On tone and language.")


class NoticeChange(Body):
    model_config = example({"state": "done"})

    state: Literal["open", "done", "dismissed"] | None = None
    snoozed_until: str | None = Field(None, description="The day on which it comes back.")


class PersonChange(Body):
    """Fields that are left out stay as they are."""

    model_config = example({"muted": True})

    same_as: str | None = Field(None, description="The id of another who is this person. Empty, to undo that.")
    not_in: Texts | None = Field(None, description="The ids of all the entries that mean a namesake.")
    is_person: StrictBool | None = None
    addresses: Texts | None = Field(None, description="Mail addresses. They are kept as an entry.")
    muted: StrictBool | None = Field(None, description="A muted person brings no lines to a briefing.")
    include_private: StrictBool = True


class SettingsChange(Body):
    model_config = example({"timezone": "Europe/Amsterdam"})

    timezone: str | None = None
