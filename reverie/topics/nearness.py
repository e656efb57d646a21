"""The passages that may bear on a topic, with their vectors."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from reverie.life import Life
from reverie.text import Span

_MOST = 400  # passages from recall; a journal of about that size is read whole
_SMALL = 100_000  # characters
_MOST_COVERED = 200


class Meaning(Protocol):
    """The memory's sense of what is near in meaning."""

    def passages_near(self, text: str, limit: int) -> list[tuple[str, Span]]:
        """The entry id and span of the passages that fit `text` best, best first."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text."""


class Passage(NamedTuple):
    """Sentences of the entry at `position` that share one vector."""

    position: int
    sentences: list[Span]
    text: str
    vector: NDArray[np.float32]

    @property
    def span(self) -> Span:
        return Span(self.sentences[0].start, self.sentences[-1].end)


def candidates(topic: str, life: Life, meaning: Meaning, covered: Collection[tuple[int, Span]]) -> list[Passage]:
    """All of a small journal. Of a large one, those that recall finds and some of those that are `covered`."""
    if len(life.entries) <= _MOST and sum(len(entry.text) for entry in life.entries) <= _SMALL:
        wanted = [(position, span) for position, entry in enumerate(life.entries) for span in entry.sentences]
    else:
        near = ((life.positions[entry_id], span) for entry_id, span in meaning.passages_near(topic, _MOST))
        wanted = [(position, one) for position, span in near for one in life.entries[position].sentences_over(span)]
        wanted = sorted({*wanted, *sorted(covered)[:_MOST_COVERED]})
    found = list(_grouped(wanted, life))
    waiting = [one.text for one in found if not one.vector.size]  # as after an erasure, which embeds nothing
    made = iter(meaning.embed(waiting) if waiting else ())
    return [one if one.vector.size else one._replace(vector=next(made)) for one in found]


def _grouped(sentences: list[tuple[int, Span]], life: Life) -> Iterator[Passage]:
    def passage_of(sentence: tuple[int, Span]) -> tuple[int, bytes]:
        vector = life.entries[sentence[0]].vector_at(sentence[1])
        return sentence[0], b"" if vector is None else vector.tobytes()

    for (position, vector), own in groupby(sentences, passage_of):
        spans = [span for _, span in own]
        text = " ".join(span.of(life.entries[position].text) for span in spans)
        yield Passage(position, spans, text, np.frombuffer(vector, np.float32))
