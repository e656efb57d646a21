"""What a topic covers, one sentence, tag or author at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from reverie.life import ReadEntry
from reverie.text import Span


@dataclass(frozen=True, slots=True)
class Finding:
    """A whole sentence (at `span`), a tag, an author or a source id. It is `certain` if it names the topic."""

    entry: ReadEntry
    part: Literal["sentence", "tag", "author", "source_id", "entry"]
    span: Span | None
    text: str
    reason: str
    certain: bool
    clues: Sequence[Span] = ()  # the words within the sentence that tie it to the topic, the weightiest first


class Clue(NamedTuple):
    """The words in a text that tie it to the topic."""

    span: Span
    reason: str
    certain: bool = False
    is_stray: bool = False  # the topic's letters, where they seem to mean something else


Clues = Iterable[tuple[int, Clue]]
"""Each with the position of its entry."""
