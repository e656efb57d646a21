"""Recall's weights. Each part is fitted on what the parts before it give, and reads no weight of an earlier fit."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from model.bench.systems import scratch_store
from model.embedding import CachingEmbedder
from model.fit import linear
from model.fit.linear import Array
from model.fit.recall_examples import (
    CHANGES,
    HABITS,
    LIFEBENCH,
    LIVES,
    LOCOMO,
    LONG_LIVES,
    PLANTED,
    TUNING,
    Example,
    examples,
)
from reverie.recall import confidence, freshness, ranking
from reverie.recall.evidence import Embed, Mask
from reverie.recall.timeline import Places
from reverie.recall.vectors import Floats
from reverie.recall.weights import Features, Part, file_name, weighed

# These are set, not learned. Each table says how much one question of a source counts.
_FOR_CANDIDATES = {LOCOMO: 1.0, LIFEBENCH: 2.0, LIVES: 0.5, LONG_LIVES: 0.4, HABITS: 2.0, TUNING: 2.0}
_FOR_RANKING = _FOR_CANDIDATES | {PLANTED: 0.5}
_FOR_CONFIDENCE = {LOCOMO: 0.1, LIFEBENCH: 0.1, LIVES: 0.5, TUNING: 4.0, CHANGES: 2.0}
_FOR_CHANGES = {LOCOMO: 1.0, LIFEBENCH: 1.0, LIVES: 0.5, TUNING: 2.0, CHANGES: 10.0}
_FOR_AGENDA = {LIVES: 0.5, TUNING: 4.0}
_DOUBT_COSTS = 2.0  # Doubting a right hit costs this many times as much as trusting a wrong one.
_STALE_COSTS = 3.0  # The same for missing a change, against seeing one that is none.
_ROOM = {LOCOMO: 3, LIFEBENCH: 3}  # These ask for the answer among the first few, and the journals for it first.
_JUDGED = 5  # Confidence is fitted on this many hits of each question.
_SAMPLED = 8  # The cheap score is fitted against one in this many of the wrong passages.
_SHRINK = 0.1
_FEEDBACK_ROUNDS = 2


class Labelled(NamedTuple):
    """Passages of one example. Only those in `used` count."""

    source: str
    features: Features
    right: Mask
    used: Mask


def fit(data: Path) -> None:
    with scratch_store(embedder := CachingEmbedder()) as reverie:
        fit_examples(examples(reverie, data), embedder.embed)


def fit_examples(every: Sequence[Example], embed: Embed) -> None:
    questions = [one for one in every if not one.is_agenda_item]
    _fit_order("candidates", map(_sampled, questions), _FOR_CANDIDATES)
    asked = [(one, _candidates(one)) for one in questions]
    _fit_order("ranking", (_before_feedback(one, at) for one, at in asked), _FOR_RANKING)
    for _ in range(_FEEDBACK_ROUNDS):
        whole = (_labelled(one, at, ranking.for_question(at, one.evidence, one.tables)) for one, at in asked)
        _fit_order("ranking", whole, _FOR_RANKING)
    _fit_odds("confidence", (_first_hits(one, at) for one, at in asked), _FOR_CONFIDENCE, _DOUBT_COSTS)
    _fit_odds("person", filter(None, (_named(one, at, embed) for one, at in asked)), _FOR_CONFIDENCE)
    _fit_odds("changes", filter(None, (_rivals(one, at, embed) for one, at in asked)), _FOR_CHANGES, _STALE_COSTS)

    items = [(one, _candidates(one)) for one in every if one.is_agenda_item and one.evidence.matches.words]
    _fit_odds("agenda-confidence", (_unnamed(one, at) for one, at in items), _FOR_AGENDA, _DOUBT_COSTS)
    _fit_order("agenda-ranking", (_for_item(one, at) for one, at in items), _FOR_AGENDA)


def _candidates(one: Example) -> Places:
    return ranking.candidates(one.evidence, one.tables.timeline, 1, favour_recent=one.is_agenda_item)


def _scores(one: Example, places: Places) -> Floats:
    return ranking.total("ranking", ranking.for_question(places, one.evidence, one.tables))


def _labelled(one: Example, places: Places, features: Features) -> Labelled:
    """A related entry is neither right nor wrong. An identifier's weight is set, so it is no part of the fit."""
    learned = {name: values for name, values in features.items() if name != "identifier"}
    return Labelled(one.source, learned, one.right[places], ~one.related[places])


def _sampled(one: Example) -> Labelled:
    places = np.flatnonzero(one.right | (np.arange(len(one.right)) % _SAMPLED == 0))
    features = ranking.cheap_features(one.evidence, one.tables.timeline)
    return _labelled(one, places, {name: values[places] for name, values in features.items()})


def _before_feedback(one: Example, places: Places) -> Labelled:
    vectors = one.tables.vectors.distinct(one.tables.timeline.rows[places])
    return _labelled(one, places, ranking.before_feedback(places, vectors, one.evidence, one.tables.timeline))


def _first_hits(one: Example, places: Places) -> Labelled:
    """A fact that has since changed still answers the question, for its own date."""
    scores = _scores(one, places)
    features = confidence.answer_features(places, scores, one.evidence, one.tables)
    first = scores >= np.sort(scores)[-_JUDGED:][0]
    return Labelled(one.source, features, (one.right | one.related)[places], first)


def _named(one: Example, places: Places, embed: Embed) -> Labelled | None:
    """The hits that would be confident, and have little of the question but its person."""
    hits = _first_hits(one, places)
    doubtful = (weighed("confidence", hits.features) > 0) & confidence.only_the_person(places, one.evidence)
    if not doubtful.any():
        return None
    return hits._replace(features=confidence.person_features(places, one.evidence, one.tables, embed), used=doubtful)


def _rivals(one: Example, places: Places, embed: Embed) -> Labelled | None:
    """Where the best hit is right, nothing should replace it. Where it is outdated, the answer should."""
    leader = int((one.related[places] if one.source == CHANGES else _scores(one, places)).argmax())
    others = places[freshness.rivals(places, leader, one.evidence, one.tables)]
    if not len(others) or not (one.right | one.related)[places[leader]]:
        return None
    return _labelled(one, others, freshness.change_features(others, places[leader], one.evidence, one.tables, embed))


def _unnamed(one: Example, places: Places) -> Labelled:
    """A passage with the item's names is worth telling in any case, so the subject is learned from the others."""
    found = _labelled(one, places, confidence.subject_features(places, one.evidence, one.tables))
    return found._replace(used=found.used & ~confidence.has_names(places, one.evidence))


def _for_item(one: Example, places: Places) -> Labelled:
    features = ranking.for_agenda_item(places, one.evidence, one.tables.timeline)
    return _labelled(one, places, features | {"concerns": confidence.concerns(places, one.evidence, one.tables)})


def _fit_order(part: Part, groups: Iterable[Labelled], counts: Mapping[str, float]) -> None:
    """Each right passage competes with its question's wrong ones, and not with the other right ones."""
    kept = [one for one in groups if one.source in counts and one.right.any() and (one.used & ~one.right).any()]
    rows, right, group = _rows(kept)
    owner = group[right]
    weight = np.array([counts[one.source] / one.right.sum() for one in kept])[owner]
    room = np.array([_ROOM.get(one.source, 1) for one in kept])[owner]

    def loss(scores: Array) -> tuple[float, Array]:
        mass = np.exp(scores - scores.max())
        wrong = np.bincount(group, mass * ~right)
        ahead = wrong[owner] / mass[right] / room
        pull = weight * ahead / (1 + ahead)
        slopes = mass * (np.bincount(owner, pull) / wrong)[group]
        slopes[right] = -pull
        return float(weight @ np.log1p(ahead)), slopes

    _save(part, linear.minimized(rows, loss, _SHRINK), counts)


def _fit_odds(part: Part, groups: Iterable[Labelled], counts: Mapping[str, float], right_counts: float = 1) -> None:
    """Logistic regression, in which the sources and the right rows have weights of their own."""
    kept = [one for one in groups if one.source in counts]
    rows, right, group = _rows(kept)
    weight = np.array([counts[one.source] for one in kept])[group] * np.where(right, right_counts, 1)

    def loss(scores: Array) -> tuple[float, Array]:
        return float(weight @ (np.logaddexp(0, scores) - scores * right)), weight * (expit(scores) - right)

    _save(part, linear.minimized(rows, loss, _SHRINK), counts)


def _rows(groups: Sequence[Labelled]) -> tuple[list[linear.Features], Mask, Places]:
    """The passages that count, whether each is right, and the position of its group."""
    rows = [row for one in groups for row in compress(linear.rows_of(one.features), one.used)]
    group = np.repeat(np.arange(len(groups)), [one.used.sum() for one in groups])
    return rows, np.concatenate([one.right[one.used] for one in groups]), group


def _save(part: Part, weights: linear.Weights, sources: Iterable[str]) -> None:
    linear.save(file_name(part), weights, ", ".join(sources))
