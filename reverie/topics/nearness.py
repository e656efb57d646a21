"""Sentences that are near the topic in meaning."""

from collections.abc import Collection, Iterator, Sequence
from math import log10
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from reverie.life import Life
from reverie.text import Span
from reverie.topics.finding import Clue

# Cosines between the topic and a sentence. The more entries there are, the more come near by chance.
_NEAR = 0.31
_PER_TENFOLD = 0.04
_FEW_ENTRIES = 50
_BESIDE_A_MATCH = 0.06  # less is asked of a sentence whose entry is on the topic already
_PASSAGES = 400
_BATCH = 60  # sentences; embedding stops at the first batch with nothing near
_MOST_BATCHES = 8


class Meaning(Protocol):
    """The memory's sense of what is near in meaning."""

    def passages_near(self, text: str, limit: int) -> list[tuple[str, Span]]:
        """The entry id and span of the passages that fit `text` best, best first."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text."""


def near_in_meaning(
    topic: str, life: Life, meaning: Meaning, covered: Collection[tuple[int, Span]]
) -> Iterator[tuple[int, Clue]]:
    positions = life.positions
    candidates = [
        (positions[entry_id], sentence)
        for entry_id, passage in meaning.passages_near(topic, _PASSAGES)
        if entry_id in positions
        for sentence in life.entries[positions[entry_id]].sentences_over(passage)
    ]
    candidates = [candidate for candidate in dict.fromkeys(candidates) if candidate not in covered]
    if not candidates:
        return
    enough = _NEAR + _PER_TENFOLD * log10(max(1, len(life.entries) / _FEW_ENTRIES))
    on_topic = {index for index, _ in covered}
    [wanted] = meaning.embed([topic])
    for first in range(0, min(len(candidates), _BATCH * _MOST_BATCHES), _BATCH):
        batch = candidates[first : first + _BATCH]
        cosines = meaning.embed([span.of(life.entries[index].text) for index, span in batch]) @ wanted
        near = [
            (index, span)
            for (index, span), cosine in zip(batch, cosines, strict=True)
            if cosine >= enough - _BESIDE_A_MATCH * (index in on_topic)
        ]
        if not near:
            return
        yield from ((index, Clue(span, "is near in meaning")) for index, span in near)
