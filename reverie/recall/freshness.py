"""When a fact has changed, the newer statement of it comes first."""

import numpy as np

from reverie.recall.evidence import Embed, Evidence, Mask, without_names
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places
from reverie.recall.vectors import dot
from reverie.recall.weights import Features, weighed

# These are set, not learned.
_POOR_ANSWER, _FULL_ANSWER = 0.2, 0.45  # A leader's cosine above the second only repeats the words of the question.
_WORDS_KEPT = 0.4


def successor(places: Places, leader: int, evidence: Evidence, tables: Tables, embed: Embed) -> int | None:
    """The candidate that replaces the best one, at position `leader`, as the answer to a question about the present."""
    found = rivals(places, leader, evidence, tables)
    if len(found):
        found = found[weighed("changes", change_features(places[found], places[leader], evidence, tables, embed)) > 0]
    return int(found[places[found].argmax()]) if len(found) else None


def rivals(places: Places, leader: int, evidence: Evidence, tables: Tables) -> Places:
    """The positions of the candidates that could replace the leader.

    Each is later, by the same writer and about the same people, and it either says that something changed or has the
    leader's words.
    """
    timeline, matches, best = tables.timeline, evidence.matches, places[leader]
    if not evidence.question.about_now or evidence.identifier[best] > 0:
        return np.empty(0, np.intp)
    lacks = matches.literal[:, [best]] & ~matches.literal[:, places]
    same_words = ~lacks.any(axis=0)
    same_people = ~lacks[matches.is_name].any(axis=0)
    if evidence.question.about_self:
        same_people &= timeline.own[places] | (same_words & matches.literal[:, best].any())
    later = (places > best) & (timeline.authors[places] == timeline.authors[best])
    return np.flatnonzero(later & same_people & ~timeline.asks[places] & (timeline.changes[places] | same_words))


def change_features(others: Places, best: int, evidence: Evidence, tables: Tables, embed: Embed) -> Features:
    """For the log-odds that each of `others` replaces the passage at the place `best`."""
    timeline, matches = tables.timeline, evidence.matches
    names = matches.may_be_name & matches.literal[:, best]
    vectors = without_names(np.append(best, others), names, evidence, tables, embed)
    answer, cosines = np.clip(vectors[0] @ vectors[1], _POOR_ANSWER, _FULL_ANSWER), dot(vectors[2:], vectors[0])
    related = (matches.covered(others) * ~matches.literal[:, others])[~names].max(axis=0, initial=0)
    return {
        "constant": np.ones(len(others)),
        "answers as well": np.minimum(cosines / answer, 1),
        "like the leader": dot(vectors[2:], vectors[1]),
        "linked by a word": _linked(others, best, names, evidence, tables),
        "tells of a change": timeline.changes[others],
        "a change of what is asked": timeline.changes[others] * related,  # Such as "moved" for "live".
        "length": np.log1p(timeline.lengths[others]),  # The change in a long passage may be about anything in it.
    }


def _linked(others: Places, best: int, names: Mask, evidence: Evidence, tables: Tables) -> Mask:
    """Whether a word other than those `names` ties each to the question or the leader."""
    words = evidence.matches.strength[~names][:, np.append(best, others)].sum(axis=0) * evidence.word_scale
    shared = tables.timeline.sketches(others) & tables.timeline.sketches(np.array([best]))
    linked: Mask = (words[1:] >= _WORDS_KEPT * max(words[0], 1)) | (np.bitwise_count(shared).sum(axis=1) > names.sum())
    return linked
