"""How much of what a question asks stands in a text, word for word or in related words."""

from collections.abc import Collection
from math import log

import numpy as np
from numpy.typing import NDArray

from reverie.answers.inquiry import Inquiry
from reverie.life import Life
from reverie.reading.activities import words_for
from reverie.text import thesaurus
from reverie.text.lexicon import lexicon
from reverie.text.words import stems, term

Array = NDArray[np.float64]

_CAUSE = 0.6
_IMAGINED = 30  # entries beside the real ones, so that a word is not common for standing in two of three


def rarity(one: int, life: Life) -> float:
    """From 1 for a term that no entry has, down to 0."""
    size = len(life.entries) + _IMAGINED
    return log(size / (len(life.by_term[one]) + 1)) / log(size)


class Wording:
    """The words of one question. Each array has a place for each word."""

    def __init__(self, inquiry: Inquiry, life: Life) -> None:
        self.terms = [term(stem) for stem in inquiry.words]
        self.alternatives = [_alternatives(*word, inquiry.kind == "state") for word in inquiry.words.items()]
        self.rarity = np.array([rarity(one, life) for one in self.terms])
        self.is_focus = np.array([stem in inquiry.focus for stem in inquiry.words], bool)
        self.is_verb = np.array([lexicon().kind(word) == "verb" for word in inquiry.words.values()], bool)
        self.known = self.found_in(life.by_term)
        pastimes = [lexicon().kind(word) == "sport" or bool(words_for(word)) for word in inquiry.words.values()]
        self.names_a_strange_pastime = bool((self.known[pastimes] < 1).any()) if pastimes else False

    def found_in(self, terms: Collection[int]) -> Array:
        """1 for a word that is among `terms`, and less where only a related one is."""
        return np.array([max((own[one] for one in own if one in terms), default=0.0) for own in self.alternatives])

    def share(self, found: Array | NDArray[np.bool_]) -> Array:
        """For each row of `found`, the share of the words, of which the rare ones count most."""
        weighed: Array = found @ self.rarity / max(self.rarity.sum(), 1e-6)
        return weighed


def _alternatives(stem: str, word: str, is_about_now: bool) -> dict[int, float]:
    found = dict.fromkeys(map(term, thesaurus.CAUSES.get(stem, ())), _CAUSE) if is_about_now else {}
    found |= dict(thesaurus.related(term(stem)))
    return found | dict.fromkeys(map(term, [stem, *stems(words_for(word))]), 1.0)
