"""Whether a hit answers the question, or is only the nearest thing there is.

A cosine can't tell: "my passport number" is as close to some other number as a paraphrase is to its answer. So the
rule also asks whether the hit stands out, and whether a word that the memory has never seen was left unmatched.
"""

import numpy as np

from reverie.recall.evidence import Evidence, Mask
from reverie.recall.keywords import rarity
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places
from reverie.recall.vectors import Floats

_CROWD = 5  # a hit is measured against the passage this far down
_UNRELATED_SCORE = 3.0
_IDENTIFIED = 0.45
_IN_PERIOD = 0.5


def answers(places: Places, scores: Floats, evidence: Evidence, tables: Tables, *, words_nearby: Floats) -> Mask:
    """A sum of log-odds. docs/benchmarks.md says how often it is right."""
    question, matches = evidence.question, evidence.matches
    if question.periods and not question.words:
        return evidence.date[places] >= _IN_PERIOD
    literal, covered = matches.literal[:, places], _covered(places, evidence)
    missed = (1 - covered) * ~matches.literal.any(axis=1, keepdims=True)
    specific = matches.is_name | np.array([any(map(str.isdigit, word.text)) for word in matches.words], bool)
    identified = evidence.identifier[places] >= _IDENTIFIED
    similarity, length = evidence.similarity[places], np.log1p(tables.timeline.lengths[places])
    odds = (
        -9.1
        + 12.5 * tables.vectors.cosines(evidence.vector, tables.timeline.rows[places])
        + (1.6 - 3.0 * similarity) * length  # one sentence of a long passage can hardly move its vector
        + 2.8 * _lead(similarity, evidence.similarity, usual=0)
        + 1.8 * np.log1p(np.maximum(_lead(scores, scores, usual=_UNRELATED_SCORE), 0))
        + 1.6 * np.log1p(matches.rarity @ covered / rarity(np.array(0.5), len(tables)))
        + 2.2 * words_nearby / (evidence.word_scale * matches.rarity.sum() + 1e-6)
        + 2.5 * (literal.all(axis=0) & literal.any(axis=0))
        + 3.0 * (evidence.date[places] - 0.2) * bool(question.periods)
        - 2.7 * missed.max(axis=0, initial=0) * literal.any(axis=0)
        - 1.6 * missed[specific].max(axis=0, initial=0)
    )
    confident: Mask = identified | (odds > 0)
    return confident


def concerns(places: Places, evidence: Evidence, tables: Tables) -> Mask:
    """Whether a passage is worth telling before an agenda item: it has the item's names, or its subject."""
    matches = evidence.matches
    if not matches.words:
        return np.zeros(len(places), bool)
    literal = matches.literal[:, places]
    names = matches.is_name & matches.literal.any(axis=1)
    telling = names & (matches.rarity >= 0.6 * matches.rarity[names].max(initial=0))
    cosines = tables.vectors.cosines(evidence.vector, tables.timeline.rows[places])
    share = matches.rarity @ _covered(places, evidence) / matches.rarity.sum()
    strangers = (matches.is_name & ~names).any()
    on_subject = cosines + 0.5 * share >= (0.7 if strangers else 0.5)
    worth_telling: Mask = literal[telling].any(axis=0) | on_subject | (evidence.identifier[places] >= _IDENTIFIED)
    return worth_telling


def _lead(own: Floats, everyone: Floats, *, usual: float) -> Floats:
    """How far ahead of the crowd each is. A memory too small to have one is filled up with the `usual` value."""
    found: Floats = own - np.partition(np.append(everyone, np.full(_CROWD, usual, np.float32)), -_CROWD)[-_CROWD]
    return found


def _covered(places: Places, evidence: Evidence) -> Floats:
    """For each word and place: 1 where the word stands, and less where a related one does."""
    matches = evidence.matches
    related = np.minimum(matches.strength[:, places] / matches.rarity[:, None], 1)
    covered: Floats = np.maximum(related, matches.literal[:, places])
    return covered
