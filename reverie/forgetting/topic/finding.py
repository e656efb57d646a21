"""What a topic covers, one sentence, tag or author at a time."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from reverie.substrate import Span


@dataclass(frozen=True, slots=True)
class Finding:
    """A whole sentence (at `span`), a tag or an author. It is `certain` where it mentions the topic itself."""

    entry_id: str
    part: Literal["sentence", "tag", "author"]
    span: Span | None
    text: str
    reason: str
    certain: bool
    clue: Span | None = None  # the words within the sentence that tie it to the topic


class Clue(NamedTuple):
    """The words in a text that tie it to the topic."""

    span: Span
    reason: str
    certain: bool = False
