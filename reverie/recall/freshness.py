"""When a fact has changed, the newer statement of it comes first."""

import numpy as np

from reverie.recall.corpus import Corpus
from reverie.recall.evidence import Evidence
from reverie.recall.timeline import Places

_ON_TOPIC = 0.2  # cosine with the question
_ANSWERS = 0.26  # and the same for the leader: what is no answer needs no replacing
_UPDATES = 1.0  # the closeness needed by a passage that says that something changed
_RESTATES = 1.7  # and by one that does not
_WORDS_KEPT = 0.4
_LINK = 0.2  # for or against, by whether any word ties it to the question or the leader
_TERSE, _WORDINESS = 8, 0.07


def successor(places: Places, leader: int, evidence: Evidence, corpus: Corpus) -> int | None:
    """The candidate that replaces the best one, at position `leader`, as the answer to a question about the present.

    It is later, by the same writer and about the same people, and it either says that something changed or says
    nearly the same thing again.
    """
    timeline, matches, best = corpus.timeline, evidence.matches, places[leader]
    if not evidence.question.about_now or evidence.identifier[best] > 0:
        return None
    lacks = matches.literal[:, [best]] & ~matches.literal[:, places]
    same_words = ~lacks.any(axis=0)
    same_people = ~lacks[matches.is_name].any(axis=0)
    if evidence.question.about_self:
        same_people &= timeline.own[places] | (same_words & matches.literal[:, best].any())
    later = (places > best) & (timeline.authors[places] == timeline.authors[best])
    possible = np.flatnonzero(later & same_people & ~timeline.asks[places] & (timeline.changes[places] | same_words))

    others = places[possible]
    cosines = corpus.vectors.cosines(evidence.vector, timeline.rows[np.append(others, best)])
    answers_as_well = np.minimum(cosines[:-1] / max(cosines[-1], _ON_TOPIC), 1)
    alike = corpus.vectors.cosines_with(timeline.rows[best], timeline.rows[others])
    words_as_well = evidence.words[others] >= _WORDS_KEPT * max(evidence.words[best], 1)
    shares_a_word = (timeline.sketches(others) & timeline.sketches(places[[leader]])).any(axis=1)
    closeness = answers_as_well + alike + _LINK * np.where(words_as_well | shares_a_word, 1, -1)
    # The longer a passage, the less likely that its change is about this.
    closeness -= _WORDINESS * np.maximum(timeline.lengths[others] - _TERSE, 0)
    needed = np.where(timeline.changes[others], _UPDATES, _RESTATES)
    found = possible[(cosines[:-1] >= _ON_TOPIC) & (closeness >= needed) & (cosines[-1] >= _ANSWERS)]
    return int(found[places[found].argmax()]) if len(found) else None
