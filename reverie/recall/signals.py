"""The signals that rank a few candidates: each a function from their places to one number apiece."""

import numpy as np

from reverie.recall.evidence import Evidence
from reverie.recall.timeline import Places, Timeline
from reverie.recall.vectors import Floats, dot

_DAY = 86_400 * 10**6

# The numbers below are set, not learned.

# How much of a neighbour's evidence a passage takes over. Talk refers back more than ahead.
_STEPS = np.arange(-6, 3)
_CARRY = np.array([0.3, 0.4, 0.5, 0.6, 0.8, 0.9, 1, 0.5, 0.4], np.float32)
_SELF = _STEPS == 0
_MONOLOGUE = 0.5  # one writer's notes in a row are often about different things

_EARLIER = np.arange(-10, 0)
_LEADERS = 8
_LIKEST = 5
_BY_CHANCE = 0.3  # Any passage is this like some others, and a memory of a few must rank as a larger one does.
# "Took my tablets", written every day, must still answer a question about medicine.
_COMMONEST, _THE_SAME = 0.65, 0.99
_EPISODE_DAYS = 7
_SEASON_DAYS = 90


class Neighbourhood:
    """The passages around each candidate, and how much each counts."""

    def __init__(self, places: Places, timeline: Timeline) -> None:
        self.places, together = timeline.around(places, _STEPS)
        dialogue = (together & (timeline.authors[self.places] != timeline.authors[places, None])).any(axis=1)
        self.carry = together * _CARRY * np.where(dialogue[:, None] | _SELF, 1, _MONOLOGUE).astype(np.float32)
        self.others = together & (timeline.entries[self.places] != timeline.entries[places, None])


def words_nearby(near: Neighbourhood, evidence: Evidence) -> Floats:
    """The question's words that a passage lacks and its neighbours have: "it" was named a turn ago."""
    strength = evidence.matches.strength.take(near.places.T, axis=1)
    best = (strength * near.carry.T).max(axis=1)
    found: Floats = (best - strength[:, _SELF][:, 0]).sum(axis=0) * evidence.word_scale
    return found


def meaning_nearby(near: Neighbourhood, evidence: Evidence) -> Floats:
    """How far the talk around a passage is on the subject. For an entry that stands alone, that is its own meaning."""
    weights = near.carry**2 * (near.others | _SELF)
    found: Floats = (np.maximum(evidence.meaning[near.places], 0) * weights).sum(axis=1) / weights.sum(axis=1)
    return found


def novelty(places: Places, timeline: Timeline) -> Floats:
    """The share of a passage's words that are new to its sitting. A fact stands where it is first told."""
    earlier, together = timeline.around(places, _EARLIER)
    together &= timeline.entries[earlier] != timeline.entries[places, None]
    seen = np.bitwise_or.reduce(timeline.sketches(earlier.T) * together.T[:, :, None], axis=0)
    own = timeline.sketches(places)
    new, every = (np.bitwise_count(bits).sum(axis=1, dtype=np.float32) for bits in (own & ~seen, own))
    found: Floats = new / np.maximum(every, 1)
    return found


def commonness(vectors: Floats) -> Floats:
    """How like each candidate is to the few that are likest to it. The daily round is, and a fact stands alone."""
    alike = vectors @ vectors.T
    alike[alike > _THE_SAME] = 0
    found: Floats = np.clip(np.sort(alike, axis=1)[:, -_LIKEST:].sum(axis=1) / _LIKEST, _BY_CHANCE, _COMMONEST)
    return found - np.float32(_BY_CHANCE)


def feedback(places: Places, vectors: Floats, scores: Floats, timeline: Timeline) -> tuple[Floats, Floats]:
    """How like the best candidates each one is (Rocchio's feedback), and how near them in time."""
    leaders = np.argsort(-scores, kind="stable")[:_LEADERS]
    votes = np.exp(scores[leaders] - scores[leaders[0]])
    votes /= votes.sum()
    instants = timeline.instants[places]
    closeness = np.exp(np.abs(instants[:, None] - instants[leaders]) / (-_EPISODE_DAYS * _DAY)).astype(np.float32)
    return dot(vectors, votes @ vectors[leaders]), (closeness * votes).sum(axis=1)


def recency(places: Places, timeline: Timeline) -> Floats:
    """From 1 for the latest of `places`, to a half for one that is a season older."""
    days = timeline.days[places]
    found: Floats = 1 / (1 + (days.max() - days).astype(np.float32) / _SEASON_DAYS)
    return found
