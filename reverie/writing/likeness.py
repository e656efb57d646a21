"""How much of their wording two notes share, leaving out what many notes have, such as a template."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reverie.text import CUT, sentences
from reverie.text.words import words

Sentence = tuple[str, ...]
Phrases = NDArray[np.int64]

DISTINCT_WORDS = 5
"""A sentence of this many words is seldom written twice by chance."""

_PHRASE_WORDS = 3
_MOST_HOLDERS = 3  # a phrase that more notes hold says nothing about which note this is


class Likeness(NamedTuple):
    """The number of phrases that two texts share, and its part of the shorter text and of the longer."""

    shared: int = 0
    of_shorter: float = 0.0
    of_longer: float = 0.0


def body_of(text: str, titled: bool) -> str:
    return text.partition("\n\n")[2] if titled and not text.startswith(CUT) else text


def sentences_in(text: str) -> list[Sentence]:
    """Each sentence as its folded words."""
    return [found for sentence in sentences(text) if (found := tuple(words(sentence.of(text))))]


def phrases(text: Iterable[Sentence]) -> Phrases:
    """Hashes of each run of three words in a sentence, and of each shorter sentence. They are never stored."""
    runs = {hash(one[at : at + _PHRASE_WORDS]) for one in text for at in range(max(1, len(one) - _PHRASE_WORDS + 1))}
    return np.fromiter(runs, np.int64, len(runs))


def likenesses(arriving: Sequence[Phrases], held: Sequence[Phrases]) -> list[dict[int, Likeness]]:
    """For each arriving text, its likeness to every held one that it shares a rare phrase with."""
    if not arriving or not held:
        return [{} for _ in arriving]
    common = np.union1d(_common(arriving), _common(held))
    every, owners = _rare(held, common)
    sizes = np.bincount(owners, minlength=len(held))
    order = np.argsort(every)
    every, owners = every[order], owners[order]
    asked, askers = _rare(arriving, common)
    own_sizes = np.bincount(askers, minlength=len(arriving))
    first, end = np.searchsorted(every, asked), np.searchsorted(every, asked, "right")
    hits = [(first + step < end, first + step) for step in range(_MOST_HOLDERS)]
    pairs = np.concatenate([askers[hit] * len(held) + owners[at[hit]] for hit, at in hits])
    found: list[dict[int, Likeness]] = [{} for _ in arriving]
    for pair, shared in zip(*(part.tolist() for part in np.unique(pairs, return_counts=True)), strict=True):
        asker, owner = divmod(pair, len(held))
        shorter, longer = sorted((int(own_sizes[asker]), int(sizes[owner])))
        if 4 * shared >= shorter:  # any two long texts share a few phrases
            found[asker][owner] = Likeness(shared, shared / shorter, shared / longer)
    return found


def _common(texts: Sequence[Phrases]) -> Phrases:
    distinct, counts = np.unique(np.concatenate(texts), return_counts=True)
    return distinct[counts > _MOST_HOLDERS]


def _rare(texts: Sequence[Phrases], common: Phrases) -> tuple[Phrases, NDArray[np.intp]]:
    """The phrases that are not common, and the position of the text that holds each."""
    every = np.concatenate(texts)
    rare = ~np.isin(every, common)
    return every[rare], np.repeat(np.arange(len(texts)), [len(text) for text in texts])[rare]
