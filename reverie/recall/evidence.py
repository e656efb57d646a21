"""What each passage has to say for itself, for one question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from reverie.recall.keywords import Matches, match_codes, match_words
from reverie.recall.lens import Lens
from reverie.recall.question import Question
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places, Timeline
from reverie.recall.vectors import Floats, dot
from reverie.text.dates import Dated, DateOrder
from reverie.text.dates.days import Unit

Mask = NDArray[np.bool_]
Embed = Callable[[Sequence[str]], Floats]

# These are set, not learned.
_UNRELATED = 10  # passages imagined beside the real ones, so that a handful are not told apart by noise
_USUAL_SPREAD = 0.1  # of their similarities
_LEAST_SHARE = 0.05  # one stray match of a long question must not stand out
_OTHER_SPEAKER = 0.45
_TOLD = 0.7  # a passage that speaks of the day, against one written on it
_SOON_AFTER = 0.2
_VAGUENESS = 8  # "last year" says little about one day in it
_OTHER_YEAR = 0.7


@dataclass(frozen=True, slots=True)
class Evidence:
    """Arrays over all places. A passage that may not be shown lends nothing to its neighbours either."""

    question: Question
    vector: Floats
    allowed: Mask
    similarity: Floats
    meaning: Floats  # `similarity` in standard deviations
    matches: Matches
    word_scale: float
    words: Floats
    identifier: Floats
    date: Floats
    speaker: Floats


def gather(question: Question, vector: Floats, lens: Lens, tables: Tables, allowed: Mask) -> Evidence:
    similarity = tables.vectors.similarities(lens(vector) if question.asks else vector)[tables.timeline.rows]
    matches = match_words(question, tables)
    if not allowed.all():
        matches.strength[:, ~allowed] = 0
    words = matches.strength.sum(axis=0)
    word_scale = 1 / (_moments(words, 0)[1] + _LEAST_SHARE * float(matches.rarity.sum()) + 1e-6)
    date = date_fit(question, tables.timeline)
    only_a_date = question.periods and not question.words
    return Evidence(
        question=question,
        vector=vector,
        allowed=allowed,
        similarity=similarity,
        meaning=standardize(similarity) * allowed * np.float32(0.1 if only_a_date else 1),
        matches=matches,
        word_scale=word_scale,
        words=words * word_scale,
        identifier=match_codes(question, tables),
        date=date,
        speaker=speaker_fit(question, len(tables)),
    )


def without_names(places: Places, names: Mask, evidence: Evidence, tables: Tables, embed: Embed) -> Floats:
    """The unit vectors of the question and of `places`, less the meaning of those of its words that are `names`.

    A shared name makes two sentences alike whatever they say.
    """
    vectors = np.vstack([evidence.vector, tables.vectors.of(tables.timeline.rows[places], len(evidence.vector))])
    if not names.any() or names.all():
        return vectors
    [name] = embed([" ".join(word.text for word in compress(evidence.matches.words, names))])
    rest = vectors - np.outer(dot(vectors, name), name)
    unit: Floats = rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-6)
    return unit


def standardize(scores: Floats) -> Floats:
    """Put similarities on one scale for every model and every memory.

    One below the mean counts little against a passage, whose other sentences may have drowned the one that matters.
    """
    mean, spread = _moments(scores, _USUAL_SPREAD)
    standard = (scores - mean) / spread
    return np.maximum(standard, standard / 5)


def _moments(scores: Floats, imagined_spread: float) -> tuple[float, float]:
    count = len(scores) + _UNRELATED
    mean = float(scores.sum()) / count
    squares = float(np.square(scores).sum()) + _UNRELATED * imagined_spread**2
    return mean, sqrt(max(squares / count - mean**2, 0))


def speaker_fit(question: Question, size: int) -> Floats:
    """The first speaker named is usually the one asked about."""
    fit = np.zeros(size, np.float32)
    for order, places in reversed(list(enumerate(question.speakers))):
        fit[places] = _OTHER_SPEAKER if order else 1
    return fit


def date_fit(question: Question, timeline: Timeline) -> Floats:
    """From 0 to 1. With no year given, every year fits, and the latest best."""
    fit = np.zeros(timeline.size, np.float32)
    for period in question.periods:
        weight = 1.0
        for one in _occurrences(period, timeline):
            found = _period_fit(one.first.toordinal(), one.last.toordinal(), timeline, question.date_order)
            np.maximum(fit, weight * found, out=fit)
            weight = _OTHER_YEAR if found.max() == 1 else weight
    return fit


def _occurrences(period: Dated, timeline: Timeline) -> list[Dated]:
    if period.cycle is not Unit.YEAR:
        return [period]
    latest = period.first.year
    others = sorted({*timeline.years, latest + 1} - {latest}, key=lambda year: (year > latest, -year))
    return [period, *(period.in_year(year) for year in others if year < 9999)]


def _period_fit(first: int, last: int, timeline: Timeline, order: DateOrder) -> Floats:
    late = timeline.days - last
    fit = np.zeros(timeline.size, np.float32)
    fit[(late > 0) & (late <= 7)] = _SOON_AFTER
    places, told_first, told_last = timeline.told(order)
    overlap = np.minimum(told_last, last) - np.maximum(told_first, first) + 1
    fit[places[overlap * _VAGUENESS > told_last - told_first]] = _TOLD
    fit[(late <= 0) & (timeline.days >= first)] = 1
    return fit
