"""How much of what a question asks stands in a text, word for word or in related words."""

from collections.abc import Collection, Iterable
from math import log

import numpy as np
from numpy.typing import NDArray

from reverie.answers.inquiry import Inquiry
from reverie.life import Life, ReadEntry
from reverie.life.lookup import Lookup
from reverie.reading.activities import activity_of
from reverie.text import thesaurus
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon
from reverie.text.words import content_stems, stems, term

Array = NDArray[np.float64]

_CAUSE = 0.6
_CAUSES = {
    state: stems(causes.split()) for states, causes in ENGLISH.data["causes"].items() for state in stems(states.split())
}
_ACTIVITIES: list[list[str]] = [group.split("/") for group in ENGLISH.data["forms"]["activities"].split()]
_PASTIMES = {word for group in _ACTIVITIES for word in group}
_IMAGINED = 30  # entries beside the real ones, so that a word is not common for standing in two of three


def terms_of(text: str) -> set[int]:
    return set(map(term, content_stems(text)))


def by_term(life: Life) -> Lookup[int]:
    return life.lookup(_terms)


def rarity(one: int, life: Life) -> float:
    """From 1 for a term that no entry has, down to 0."""
    size = len(life.entries) + _IMAGINED
    return log(size / (len(by_term(life)[one]) + 1)) / log(size)


class Wording:
    """The words of one question. Each array has a place for each word."""

    def __init__(self, inquiry: Inquiry, life: Life) -> None:
        self.terms = [term(stem) for stem in inquiry.words]
        self.alternatives = [_alternatives(*word, inquiry.kind == "state") for word in inquiry.words.items()]
        self.rarity = np.array([rarity(one, life) for one in self.terms])
        self.is_focus = np.array([stem in inquiry.focus for stem in inquiry.words], bool)
        self.is_verb = np.array([lexicon().kind(word) == "verb" for word in inquiry.words.values()], bool)
        self.known = self.found_in(by_term(life))
        pastimes = [lexicon().kind(word) == "sport" or word in _PASTIMES for word in inquiry.words.values()]
        self.names_a_strange_pastime = bool((self.known[pastimes] < 1).any()) if pastimes else False

    def found_in(self, terms: Collection[int]) -> Array:
        """1 for a word that is among `terms`, and less where only a related one is."""
        return np.array([max((own[one] for one in own if one in terms), default=0.0) for own in self.alternatives])

    def share(self, found: Array | NDArray[np.bool_]) -> Array:
        """For each row of `found`, the share of the words, of which the rare ones count most."""
        weighed: Array = found @ self.rarity / max(self.rarity.sum(), 1e-6)
        return weighed


def _alternatives(stem: str, word: str, is_about_now: bool) -> dict[int, float]:
    found = dict.fromkeys(map(term, _CAUSES.get(stem, ())), _CAUSE) if is_about_now else {}
    found |= dict(thesaurus.related(term(stem)))
    same: list[str] = next((group for group in _ACTIVITIES if group[0] == activity_of(word)), [])
    return found | dict.fromkeys(map(term, [stem, *stems(same)]), 1.0)


def _terms(entry: ReadEntry) -> Iterable[int]:
    return map(term, entry.stems)
