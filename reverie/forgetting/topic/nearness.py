"""Sentences that are near the topic in meaning."""

from collections.abc import Container, Iterator

from reverie.forgetting.topic.finding import Clue
from reverie.language import Meaning
from reverie.language.corpus import Corpus
from reverie.substrate import Span

NEAR = 0.36  # cosine between the topic and a sentence
_PASSAGES = 400
_BATCH = 60  # sentences; embedding stops at the first batch with nothing near
_MOST_BATCHES = 8


def near_in_meaning(
    topic: str, corpus: Corpus, meaning: Meaning, covered: Container[tuple[int, Span]]
) -> Iterator[tuple[int, Clue]]:
    positions = {note.id: index for index, note in enumerate(corpus.notes)}
    candidates = [
        (positions[entry_id], sentence)
        for entry_id, passage in meaning.passages_near(topic, _PASSAGES)
        if entry_id in positions
        for sentence in corpus.sentences_over(positions[entry_id], passage)
    ]
    candidates = [candidate for candidate in dict.fromkeys(candidates) if candidate not in covered]
    if not candidates:
        return
    [wanted] = meaning.embed([topic])
    for first in range(0, min(len(candidates), _BATCH * _MOST_BATCHES), _BATCH):
        batch = candidates[first : first + _BATCH]
        cosines = meaning.embed([span.of(corpus.notes[index].text) for index, span in batch]) @ wanted
        near = [candidate for candidate, cosine in zip(batch, cosines, strict=True) if cosine >= NEAR]
        if not near:
            return
        yield from ((index, Clue(span, "is near in meaning")) for index, span in near)
