"""Finding things, with no language model."""

from cairn_api.recalled import Recalled
from cairn_api.routes.access import MAX_QUESTION_BYTES, UserMemory, user_router
from cairn_api.routes.bodies import RecallRequest
from reverie.records import Overview

router = user_router("Recall")


@router.post("/recall", max_body_size=MAX_QUESTION_BYTES)
def recall(body: RecallRequest, memory: UserMemory) -> Recalled:
    """The passages that fit a query, best first, one per entry."""
    return Recalled(memory.recall(**body.model_dump()))


@router.get("/overview")
def get_overview(memory: UserMemory, about: str | None = None, include_private: bool = True) -> Overview:
    """What the memory holds, in the person's own words: as a whole, or `about` one topic."""
    return memory.overview(about, include_private=include_private)
