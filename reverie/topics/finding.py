"""What a topic covers, one sentence, tag or author at a time."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from reverie.life import ReadEntry
from reverie.text import Span


@dataclass(frozen=True, slots=True)
class Finding:
    """A whole sentence (at `span`), a tag or an author. It is `certain` where it mentions the topic itself."""

    entry: ReadEntry
    part: Literal["sentence", "tag", "author", "entry"]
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
    is_stray: bool = False  # the topic's letters, where they seem to mean something else
