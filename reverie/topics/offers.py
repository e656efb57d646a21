"""Which sentences of the likely passages to offer, and the reason for each."""

from collections.abc import Callable, Collection, Iterator, Mapping

import numpy as np

from reverie.life import Life
from reverie.recall.embedders import unit_rows
from reverie.text import Span
from reverie.text.lexicon import lexicon
from reverie.text.words import content_words, stems, words
from reverie.topics.finding import Clue, Clues
from reverie.topics.ties import Column, Ties

OwnReason = Callable[[Mapping[str, str]], str | None]
"""From a sentence's words, by their stems: what it has of the topic itself."""

# A wrong suggestion costs a glance, and a missed one stays in the memory. One without a reason is harder to judge.
_LIKELY, _LIKELY_WITHOUT_A_REASON = 0.24, 0.4
_SHARED = 0.17  # of a word's uses, that lie in other likely passages
_NEAR_ENOUGH = 0.6  # of the best cosine in its passage, for a sentence to be offered too
_MOST_CHOSEN = 60  # passages; the model knows episodes of a dozen, and among hundreds everything is near to one


def offers(
    likely: Column, ties: Ties, life: Life, own_reason: OwnReason = lambda _: None, but: Collection[int] = ()
) -> Clues:
    """Of each likely passage, the sentences that hold a tie and those that are nearest in meaning.

    The entries at the positions in `but` lend their ties, and are neither read again nor offered.
    """
    chosen = [at for at in np.argsort(-likely, kind="stable").tolist() if likely[at] >= _LIKELY][:_MOST_CHOSEN]
    names, shared = ties.names.shared(likely, _SHARED), ties.words.shared(likely, _SHARED)
    offered = [at for at in chosen if ties.passages[at].position not in but]
    near = set(_nearest_sentences(offered, chosen, likely, ties, life))
    for at in offered:
        position = ties.passages[at].position
        text, spans = life.entries[position].text, ties.passages[at].sentences
        reasons = {span: _reason(span.of(text), own_reason, names[at], shared[at]) for span in spans}
        if any(reasons.values()) or likely[at] >= _LIKELY_WITHOUT_A_REASON:
            for span, reason in reasons.items():
                if reason or (at, span) in near:
                    yield position, Clue(span, reason or "is near in meaning")


def _nearest_sentences(
    offered: list[int], chosen: list[int], likely: Column, ties: Ties, life: Life
) -> Iterator[tuple[int, Span]]:
    passages, nearness = ties.passages, ties.nearness
    spans = [(at, span) for at in offered for span in passages[at].sentences]
    yield from (one for one in spans if len(passages[one[0]].sentences) == 1)
    if spans := [one for one in spans if len(passages[one[0]].sentences) > 1]:
        texts = [span.of(life.entries[passages[at].position].text) for at, span in spans]
        [theme] = unit_rows(likely[None, chosen].astype(np.float32) @ nearness.passages[chosen])
        theme *= 1 - 1 / len(chosen)  # one passage has none
        cosines = dict(zip(spans, nearness.of(texts) @ (nearness.topic + theme), strict=True))
        best = {at: cosine for (at, _), cosine in sorted(cosines.items(), key=lambda each: each[1])}
        yield from (one for one in spans if cosines[one] >= min(best[one[0]], _NEAR_ENOUGH * best[one[0]]))


def _reason(sentence: str, own_reason: OwnReason, names: list[str], shared: list[str]) -> str | None:
    found = content_words(words(sentence))
    written = dict(zip(stems(found), found, strict=True))
    if own := own_reason(written):
        return own
    things = (written[stem] for stem in shared if stem in written and _is_a_thing(written[stem]))
    tie = next((name for name in names if name in sentence), None) or next(things, None)
    return f"shares “{tie}” with other entries on it" if tie else None


def _is_a_thing(word: str) -> bool:
    """Sharing "went" or "13" is no reason that a person would accept."""
    return word.isalpha() and (word not in lexicon() or (lexicon().is_noun(word) and lexicon().kind(word) != "time"))
