"""How well each passage matches each word of a question: BM25, in which a related word counts for part of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from reverie.recall import terms
from reverie.recall.question import Question, Word
from reverie.recall.tables import Tables
from reverie.recall.vectors import Floats
from reverie.text import thesaurus
from reverie.text.lexicon import lexicon
from reverie.text.words import content_words, stems, term

# These are set, not learned.
K1, B = 1.2, 0.5
_MOST_WORDS = 32
_CAUSE = 0.75
_LONG_CODE = 8
_NAME_SHARE = 0.8  # of the passages with a word, how many must give it a capital for it to be a name
_RESPELLED_LENGTHS = range(5, 21)
_MOST_RESPELLED = 3  # words of one question
_RARE_SLIP = 3  # passages; what stands in more is no slip for an everyday word, but another word or a name


@dataclass(frozen=True, slots=True)
class Matches:
    """A row for each word, and a column for each place."""

    words: list[Word]
    rarity: Floats
    is_name: NDArray[np.bool_]
    may_be_name: NDArray[np.bool_]  # the memory writes it with a capital, whatever the question does
    strength: Floats  # the word's BM25 score, or that of its best relative
    literal: NDArray[np.bool_]

    def covered(self, places: NDArray[np.intp]) -> Floats:
        """For each word and place: 1 where the word stands, and less where a related one does."""
        related = np.minimum(self.strength[:, places] / self.rarity[:, None], 1)
        found: Floats = np.maximum(related, self.literal[:, places])
        return found

    def share(self, places: NDArray[np.intp]) -> Floats:
        """How much of the question each place covers, with rare words counting most."""
        found: Floats = (self.rarity[:, None] * self.covered(places)).sum(axis=0) / (self.rarity.sum() + 1e-6)
        return found

    def owned(self, places: NDArray[np.intp]) -> Floats:
        """How much of the question each place has to itself: a word counts for less, the more places have it."""
        holders = np.maximum(np.count_nonzero(self.literal, axis=1), 1).astype(np.float32)
        found: Floats = holders**-0.5 @ self.literal[:, places] / max(len(holders), 1)
        return found


def rarity(found_in: NDArray[np.integer], size: int) -> Floats:
    """Inverse document frequency, in Lucene's form, which is never negative (Kamphuis et al., 2020)."""
    return np.log1p((size - found_in + 0.5) / (found_in + 0.5)).astype(np.float32)


def saturation(counts: NDArray[np.integer], relative_lengths: Floats) -> Floats:
    """BM25's term frequency (Robertson and Zaragoza, 2009): 1 for one mention in a passage of average length."""
    return (counts * (K1 + 1) / (counts + K1 * (1 - B + B * relative_lengths))).astype(np.float32)


def match_words(question: Question, tables: Tables) -> Matches:
    words, timeline = _most_telling(question.words, tables), tables.timeline
    owners, sought, likeness = _alternatives(words, about_now=question.about_now)
    which, rows, counts = tables.postings.find(sought)
    places = timeline.places[rows]

    literal = np.zeros((len(words), timeline.size), bool)
    exact = likeness[which] == 1
    literal[owners[which[exact]], places[exact]] = True
    found_in = np.count_nonzero(literal, axis=1)
    own_rarity = rarity(found_in, timeline.size)

    weights = likeness * np.minimum(
        rarity(np.bincount(which, minlength=len(sought)), timeline.size), own_rarity[owners]
    )
    strength = np.zeros(literal.shape, np.float32)
    scores = weights[which] * saturation(counts, timeline.relative_lengths[places])
    np.maximum.at(strength.ravel(), owners[which] * timeline.size + places, scores)

    with_capital = _found_in([terms.name_term(word.stem) for word in words], tables)
    may_be_name = with_capital >= _NAME_SHARE * found_in
    is_name = np.array([word.capitalized for word in words], bool) & may_be_name
    return Matches(words, own_rarity, is_name, may_be_name, strength, literal)


def match_codes(question: Question, tables: Tables) -> Floats:
    """For each place, from 0 to 1: how much of an identifier in the question it holds, and how rare that is."""
    found = np.zeros(len(tables), np.float32)
    if not question.codes:
        return found
    which, rows, _ = tables.postings.find(np.array([code for code, _ in question.codes], np.uint32))
    spans = np.array([(span.start, span.stop) for _, span in question.codes])
    lengths = spans[:, 1] - spans[:, 0]
    whole = _longest_around(spans)
    rare = 1 / np.sqrt(np.maximum(np.bincount(which, minlength=len(spans)), 1))
    weights = (lengths / whole) ** 2 * np.minimum(lengths / _LONG_CODE, 1) * rare
    np.maximum.at(found, tables.timeline.places[rows], weights[which].astype(np.float32))
    return found


def absent(words: Sequence[str], tables: Tables, include_private: bool) -> list[str]:
    """Those of the folded words that no passage has in any form, and that are long enough to respell."""
    long = [word for word in dict.fromkeys(words) if len(word) in _RESPELLED_LENGTHS and word.isalpha()]
    if not len(tables):
        return []
    return list(compress(long, _passages_with(long, tables, include_private) == 0))[:_MOST_RESPELLED]


def near_spellings(word: str, tables: Tables, include_private: bool) -> list[str]:
    """Spellings of an absent word whose stems the memory seems to hold, the commonest first.

    Many spellings share a stem, so only a passage's text can tell whether it has one of them.
    """
    from reverie.text.spelling import respellings  # RapidFuzz is slow to import, and most recalls need none

    tried = sorted(content_words([*respellings(word)]))
    found_in = _passages_with(tried, tables, include_private).tolist()
    held = {one: count for one, count in zip(tried, found_in, strict=True) if count}
    if held and word in lexicon():
        held = {one: count for one, count in held.items() if count <= _RARE_SLIP and one not in lexicon()}
    return sorted(held, key=lambda one: -held[one])


def _passages_with(words: Sequence[str], tables: Tables, include_private: bool) -> NDArray[np.intp]:
    which, rows, _ = tables.postings.find(np.array([*map(term, stems(words))], np.uint32))
    seen = which if include_private else which[~tables.timeline.private[tables.timeline.places[rows]]]
    return np.bincount(seen, minlength=len(words))


def _longest_around(spans: NDArray[np.integer]) -> NDArray[np.integer]:
    """For each span, the length of the longest span that covers its start."""
    longest = np.zeros(spans.max(), int)
    for start, stop in spans:
        np.maximum(longest[start:stop], stop - start, out=longest[start:stop])
    return longest.take(spans[:, 0])


def _most_telling(words: list[Word], tables: Tables) -> list[Word]:
    """Of a long text, the rarest words that the memory holds."""
    if len(words) <= _MOST_WORDS:
        return words
    found_in = _found_in([term(word.stem) for word in words], tables)
    order = np.argsort(np.where(found_in > 0, found_in, len(tables) + 1), kind="stable")
    return [words[index] for index in sorted(order[:_MOST_WORDS])]


def _alternatives(words: list[Word], *, about_now: bool) -> tuple[NDArray[np.intp], NDArray[np.uint32], Floats]:
    """The terms that can stand for the words: the position of the word, the term, and how like the word it is."""
    found = []
    foreign = [terms.terms_in(language, [word.text for word in words]) for language in terms.OWN_STEMS]
    for index, word in enumerate(words):
        own = term(word.stem)
        related = [] if word.capitalized else thesaurus.related(own)
        if about_now:
            related += [(term(stem), _CAUSE) for stem in thesaurus.CAUSES.get(word.stem, [])]
        found += [(index, *each) for each in [(own, 1), *((other[index], 1) for other in foreign), *related]]
    owners, sought, likeness = np.array(found).reshape(-1, 3).T
    return owners.astype(np.intp), sought.astype(np.uint32), likeness.astype(np.float32)


def _found_in(sought: list[int], tables: Tables) -> NDArray[np.intp]:
    return np.bincount(tables.postings.find(np.array(sought, np.uint32))[0], minlength=len(sought))
