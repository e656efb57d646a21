"""Sentences that are near the topic in meaning."""

from collections.abc import Collection, Iterator
from math import log10

from reverie.forgetting.topic.finding import Clue
from reverie.language import Meaning
from reverie.language.corpus import Corpus
from reverie.substrate import Span

# Cosines between the topic and a sentence. The more entries there are, the more come near by chance.
_NEAR = 0.31
_PER_TENFOLD = 0.04
_FEW_ENTRIES = 50
_BESIDE_A_MATCH = 0.06  # less is asked of a sentence whose entry is on the topic already
_PASSAGES = 400
_BATCH = 60  # sentences; embedding stops at the first batch with nothing near
_MOST_BATCHES = 8


def near_in_meaning(
    topic: str, corpus: Corpus, meaning: Meaning, covered: Collection[tuple[int, Span]]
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
    enough = _NEAR + _PER_TENFOLD * log10(max(1, len(corpus.notes) / _FEW_ENTRIES))
    on_topic = {index for index, _ in covered}
    [wanted] = meaning.embed([topic])
    for first in range(0, min(len(candidates), _BATCH * _MOST_BATCHES), _BATCH):
        batch = candidates[first : first + _BATCH]
        cosines = meaning.embed([span.of(corpus.notes[index].text) for index, span in batch]) @ wanted
        near = [
            (index, span)
            for (index, span), cosine in zip(batch, cosines, strict=True)
            if cosine >= enough - _BESIDE_A_MATCH * (index in on_topic)
        ]
        if not near:
            return
        yield from ((index, Clue(span, "is near in meaning")) for index, span in near)
