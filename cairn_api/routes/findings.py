"""What `/ask` and `/briefings` build on, for a backend that writes its own prose. No language model is asked."""

from pydantic import Field, StrictBool

from cairn_api.routes.access import MAX_QUESTION_BYTES, UserMemory, user_router
from cairn_api.routes.bodies import Body, ItemId, Texts, Time, example
from reverie import validation
from reverie.records import Findings, Notice, Occasion, Page

router = user_router("Recall")


class AnswerRequest(Body):
    model_config = example({"question": "Which city do I live in?"})

    question: str
    now: Time = None
    include_private: StrictBool = True


class OccasionIn(Body):
    """An event or a mail."""

    title: str = Field(max_length=validation.MAX_QUERY_CHARS)
    people: Texts = Field([], max_length=validation.MAX_PAGE, description="Names or mail addresses.")
    details: str = Field("", max_length=validation.MAX_QUERY_CHARS)
    id: ItemId = None


class NoticedRequest(Body):
    model_config = example({"date": "2026-03-20", "agenda": [{"title": "Lunch", "people": ["Joost"], "id": "e1"}]})

    agenda: list[OccasionIn] = Field([], max_length=validation.MAX_PAGE)
    date: str | None = Field(None, description="Today, unless given.")
    timezone: str | None = Field(None, description="The user's, unless given.")


@router.post("/answer", max_body_size=MAX_QUESTION_BYTES)
def find_answer(body: AnswerRequest, memory: UserMemory) -> Findings:
    """The first confident hit is the answer, `history` is what that replaced, and `tally` counts."""
    return memory.answer(**dict(body))


@router.post("/noticed")
def find_noticed(body: NoticedRequest, memory: UserMemory) -> Page[Notice]:
    """What is worth telling on a day with this agenda, the most important first. Private entries lend nothing."""
    agenda = [Occasion(**dict(item)) for item in body.agenda]
    notices = memory.noticed(agenda, date=body.date, timezone=body.timezone)
    return Page(notices, len(notices), None)
