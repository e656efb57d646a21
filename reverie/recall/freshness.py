"""When a fact has changed, the newer statement of it comes first."""

from collections.abc import Callable, Sequence

import numpy as np

from reverie.recall.evidence import Evidence, Mask
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places
from reverie.recall.vectors import Floats, dot

Embed = Callable[[Sequence[str]], Floats]

_ON_TOPIC = 0.2  # cosine with the question
_ANSWERS = 0.26  # and the same for the leader: what is no answer needs no replacing
_FULL_ANSWER = 0.45  # a leader above this only repeats the words of the question
_UPDATES = 1.0  # the closeness needed by a passage that says that something changed
_RESTATES = 1.7  # and by one that does not
_WORDS_KEPT = 0.4
_LINK = 0.2  # for or against, by whether any word ties it to the question or the leader
_TERSE, _WORDINESS = 8, 0.07


def successor(places: Places, leader: int, evidence: Evidence, tables: Tables, embed: Embed) -> int | None:
    """The candidate that replaces the best one, at position `leader`, as the answer to a question about the present.

    It is later, by the same writer and about the same people, and it either says that something changed or says
    nearly the same thing again.
    """
    timeline, matches, best = tables.timeline, evidence.matches, places[leader]
    if not evidence.question.about_now or evidence.identifier[best] > 0:
        return None
    lacks = matches.literal[:, [best]] & ~matches.literal[:, places]
    same_words = ~lacks.any(axis=0)
    same_people = ~lacks[matches.is_name].any(axis=0)
    if evidence.question.about_self:
        same_people &= timeline.own[places] | (same_words & matches.literal[:, best].any())
    later = (places > best) & (timeline.authors[places] == timeline.authors[best])
    found = np.flatnonzero(later & same_people & ~timeline.asks[places] & (timeline.changes[places] | same_words))

    rows = timeline.rows[np.append(best, places[found])]
    vectors = np.vstack([evidence.vector, tables.vectors.of(rows, len(evidence.vector))])
    names = matches.may_be_name & matches.literal[:, best]
    if len(found) and names.any() and not names.all():
        # Any two sentences about Sam are alike, and near any question about him. That is no sign of one subject.
        [name] = embed([" ".join(word.text for word, is_name in zip(matches.words, names, strict=True) if is_name)])
        vectors = _without(vectors, name)
    found = found[
        _replaces(places[found], best, vectors, _linked(places[found], best, names, evidence, tables), tables)
    ]
    return int(found[places[found].argmax()]) if len(found) else None


def _replaces(others: Places, best: int, vectors: Floats, linked: Mask, tables: Tables) -> Mask:
    """`vectors` are those of the question, the leader and the others, in that order."""
    answer, cosines = vectors[0] @ vectors[1], dot(vectors[2:], vectors[0])
    answers_as_well = np.minimum(cosines / np.clip(answer, _ON_TOPIC, _FULL_ANSWER), 1)
    closeness = answers_as_well + dot(vectors[2:], vectors[1]) + _LINK * np.where(linked, 1, -1)
    # The longer a passage, the less likely that its change is about this.
    closeness -= _WORDINESS * np.maximum(tables.timeline.lengths[others] - _TERSE, 0)
    needed = np.where(tables.timeline.changes[others], _UPDATES, _RESTATES)
    replaces: Mask = (cosines >= _ON_TOPIC) & (closeness >= needed) & (answer >= _ANSWERS)
    return replaces


def _linked(others: Places, best: int, names: Mask, evidence: Evidence, tables: Tables) -> Mask:
    """Whether a word other than those `names` ties each to the question or the leader."""
    words = evidence.matches.strength[~names][:, np.append(best, others)].sum(axis=0) * evidence.word_scale
    shared = tables.timeline.sketches(others) & tables.timeline.sketches(np.array([best]))
    linked: Mask = (words[1:] >= _WORDS_KEPT * max(words[0], 1)) | (np.bitwise_count(shared).sum(axis=1) > names.sum())
    return linked


def _without(vectors: Floats, direction: Floats) -> Floats:
    rest = vectors - np.outer(dot(vectors, direction), direction)
    unit: Floats = rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-6)
    return unit
