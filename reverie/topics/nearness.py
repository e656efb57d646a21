"""The passages that may bear on a topic, with their vectors."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from reverie.life import Life
from reverie.recall.embedders import unit_rows
from reverie.recall.vectors import pack
from reverie.stored import VECTOR_TYPE
from reverie.text import Span
from reverie.topics.wording import Topic

_MOST_ENTRIES, _MOST_CHARACTERS = 400, 100_000
_RECALLED, _MOST_COVERED = 200, 100  # passages of a large journal

_EVERYDAY = (  # In a journal of few entries, these show what any entry is like.
    "Rain all day.",
    "Long day at work, then pasta and television.",
    "Lunch with an old friend.",
    "Did the shopping and two loads of washing.",
    "Walked round the park.",
    "Must book the train tickets.",
    "Finished my book.",
    "Rang home. Nothing new.",
)


class Meaning(Protocol):
    """The memory's sense of what is near in meaning."""

    def passages_near(self, text: str, limit: int) -> list[tuple[str, Span]]:
        """The entry id and span of the passages that fit `text` best, best first."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text."""

    def read(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The same by the model as it is tuned for topics, which finds "Stitches out" near an operation."""


class Passage(NamedTuple):
    """Sentences of the entry at `position` that share one vector."""

    position: int
    sentences: list[Span]
    text: str
    vector: NDArray[np.float32]

    @property
    def span(self) -> Span:
        return Span(self.sentences[0].start, self.sentences[-1].end)


class Nearness:
    """A topic and some passages as the tuned model reads them, less what all entries have in common.

    For "Dad's ulcer" it is also less what is common to entries about Dad.
    """

    def __init__(self, topic: Topic, passages: Sequence[Passage], life: Life, meaning: Meaning) -> None:
        self._meaning = meaning
        read = np.vstack([*_tuned(passages, life, meaning), meaning.read(_EVERYDAY)])
        self._common = read.mean(axis=0)
        self._owner = np.zeros_like(self._common)
        if topic.owner:
            [self._owner] = self.of([topic.owner])
        self.topic, self.passages = self.of([topic.asked])[0], self._distinct(read[: len(passages)])

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._distinct(self._meaning.read(texts))

    def _distinct(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        own = vectors - self._common
        return unit_rows(own - np.outer(own @ self._owner, self._owner))

    @property
    def to_topic(self) -> NDArray[np.float32]:
        cosines: NDArray[np.float32] = self.passages @ self.topic
        return cosines


def is_small(life: Life) -> bool:
    """Whether the journal is read whole."""
    return len(life.entries) <= _MOST_ENTRIES and sum(len(entry.text) for entry in life.entries) <= _MOST_CHARACTERS


def candidates(topic: str, life: Life, meaning: Meaning, covered: Collection[tuple[int, Span]]) -> list[Passage]:
    """All of a small journal. Of a large one, those that recall finds and some of those that are `covered`."""
    if is_small(life):
        wanted = [(position, span) for position, entry in enumerate(life.entries) for span in entry.sentences]
    else:
        near = ((life.positions[entry_id], span) for entry_id, span in meaning.passages_near(topic, _RECALLED))
        wanted = [(position, one) for position, span in near for one in life.entries[position].sentences_over(span)]
        wanted = sorted({*wanted, *sorted(covered)[:_MOST_COVERED]})
    found = list(_grouped(wanted, life))
    waiting = [one.text for one in found if not one.vector.size]  # as after an erasure, which embeds nothing
    made = iter(meaning.embed(waiting) if waiting else ())
    return [one if one.vector.size else one._replace(vector=next(made)) for one in found]


def _tuned(passages: Sequence[Passage], life: Life, meaning: Meaning) -> list[NDArray[np.float16]]:
    """An entry keeps them, so that the next page or topic need not wait, and they go when it is edited or erased."""
    if new := [one for one in passages if one.span not in life.entries[one.position].tuned]:
        for one, vector in zip(new, meaning.read([one.text for one in new]), strict=True):
            life.entries[one.position].tuned[one.span] = pack(vector)
    return [np.frombuffer(life.entries[one.position].tuned[one.span], VECTOR_TYPE) for one in passages]


def _grouped(sentences: list[tuple[int, Span]], life: Life) -> Iterator[Passage]:
    def passage_of(sentence: tuple[int, Span]) -> tuple[int, bytes]:
        vector = life.entries[sentence[0]].vector_at(sentence[1])
        return sentence[0], b"" if vector is None else vector.tobytes()

    for (position, vector), own in groupby(sentences, passage_of):
        spans = [span for _, span in own]
        text = " ".join(span.of(life.entries[position].text) for span in spans)
        yield Passage(position, spans, text, np.frombuffer(vector, np.float32))
