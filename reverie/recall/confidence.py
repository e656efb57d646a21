"""Whether a hit answers the question, or is only the nearest thing there is.

A cosine can't tell: "my passport number" is as close to some other number as a paraphrase is to its answer. So the
features also ask whether the hit stands out, and which of the question's words it leaves unmatched.
"""

import numpy as np

from reverie.recall.evidence import Embed, Evidence, Mask, without_names
from reverie.recall.keywords import rarity
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places
from reverie.recall.vectors import Floats, dot
from reverie.recall.weights import Features, weighed

# These are set, not learned.
_CROWD = 5  # A hit is measured against the passage this far down.
_UNRELATED_SCORE = 3.0
_IDENTIFIED = 0.45  # With this much of a code that was asked for, a hit is confident whatever else it lacks.
_IN_PERIOD = 0.5  # So is one that fits the date this well, when nothing but a date was asked for.
_MOST_ASKED = 0.6  # With a name and less than this share of the other words, a hit gets a second look.
_RARE_NAME = 0.6  # An agenda item's name counts when it is this rare, beside the rarest.


def answers(places: Places, scores: Floats, evidence: Evidence, tables: Tables, embed: Embed) -> Mask:
    """docs/benchmarks.md says how often this is right."""
    if evidence.question.periods and not evidence.question.words:
        return evidence.date[places] >= _IN_PERIOD
    confident: Mask = weighed("confidence", answer_features(places, scores, evidence, tables)) > 0
    if (doubtful := confident & only_the_person(places, evidence)).any():
        confident[doubtful] = weighed("person", person_features(places[doubtful], evidence, tables, embed)) > 0
    confident |= evidence.identifier[places] >= _IDENTIFIED
    return confident


def answer_features(places: Places, scores: Floats, evidence: Evidence, tables: Tables) -> Features:
    matches = evidence.matches
    covered, length = matches.covered(places), np.log1p(tables.timeline.lengths[places])
    unknown = (1 - covered) * ~matches.literal.any(axis=1, keepdims=True)
    return {
        "constant": np.ones(len(places)),
        "cosine": tables.vectors.cosines(evidence.vector, tables.timeline.rows[places]),
        "length": length,
        # One sentence of a long passage can hardly move its vector.
        "similarity by length": evidence.similarity[places] * length,
        "ahead of the crowd": np.log1p(np.maximum(scores - _crowd(scores), 0)),
        "behind the best": np.log1p(scores.max() - scores),
        "rare words": np.log1p(matches.rarity @ covered / rarity(np.array(0.5), len(tables))),
        "other date": (1 - evidence.date[places]) * bool(evidence.question.periods),
        "unknown word": unknown.max(axis=0, initial=0) * matches.literal[:, places].any(axis=0),
    }


def only_the_person(places: Places, evidence: Evidence) -> Mask:
    """Whether a passage has a name from the question, and lacks most of what is asked about that name.

    A speaker's name is left out of the question's vector already, so it needs no second look.
    """
    matches, names = evidence.matches, _names(evidence)
    if evidence.question.speakers or not names.any() or names.all():
        return np.zeros(len(places), bool)
    found: Mask = matches.literal[:, places][names].any(axis=0) & (_share_asked(places, evidence) < _MOST_ASKED)
    return found


def person_features(places: Places, evidence: Evidence, tables: Tables, embed: Embed) -> Features:
    """For the log-odds that such a passage says what is asked in other words."""
    vectors = without_names(places, _names(evidence), evidence, tables, embed)
    return {
        "constant": np.ones(len(places)),
        "cosine without the name": dot(vectors[1:], vectors[0]),
        "share of what is asked": _share_asked(places, evidence),
    }


def concerns(places: Places, evidence: Evidence, tables: Tables) -> Mask:
    """Whether a passage is worth telling before an agenda item: it has the item's names, or its subject."""
    matches = evidence.matches
    if not matches.words:
        return np.zeros(len(places), bool)
    on_subject = weighed("agenda-confidence", subject_features(places, evidence, tables)) > 0
    worth_telling: Mask = has_names(places, evidence) | on_subject | (evidence.identifier[places] >= _IDENTIFIED)
    return worth_telling


def has_names(places: Places, evidence: Evidence) -> Mask:
    matches = evidence.matches
    names = matches.is_name & matches.literal.any(axis=1)
    telling = names & (matches.rarity >= _RARE_NAME * matches.rarity[names].max(initial=0))
    found: Mask = matches.literal[:, places][telling].any(axis=0)
    return found


def subject_features(places: Places, evidence: Evidence, tables: Tables) -> Features:
    matches = evidence.matches
    return {
        "constant": np.ones(len(places)),
        "cosine": tables.vectors.cosines(evidence.vector, tables.timeline.rows[places]),
        "share of the words": matches.share(places),
        "unknown name": np.full(len(places), (matches.is_name & ~matches.literal.any(axis=1)).any()),
    }


def _names(evidence: Evidence) -> Mask:
    names: Mask = evidence.matches.may_be_name & evidence.matches.literal.any(axis=1)
    return names


def _share_asked(places: Places, evidence: Evidence) -> Floats:
    asked = evidence.matches.rarity * ~_names(evidence)
    share: Floats = asked @ evidence.matches.covered(places) / asked.sum()
    return share


def _crowd(scores: Floats) -> float:
    """A memory too small to have a crowd is filled up with unrelated passages."""
    return float(np.partition(np.append(scores, [_UNRELATED_SCORE] * _CROWD), -_CROWD)[-_CROWD])
