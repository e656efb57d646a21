"""One ranking: a cheap score picks candidates from every passage, and a weighted sum of features orders them."""

from itertools import compress

import numpy as np

from reverie.recall import signals
from reverie.recall.evidence import Evidence
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places, Timeline
from reverie.recall.vectors import Floats
from reverie.recall.weights import Features, Part, weighed

# These are set, not learned.
_CANDIDATES = 160
_IDENTIFIER = 12.0  # An exact code outranks all else. The training data asks for too few codes to learn that.
_RECENT_CANDIDATE = 4.0  # Of the many entries that name a person on the agenda, the latest must be candidates.
_RELATED = 0.25
_TELLING = {  # A hit names a feature in `why` when it is above this. The others only favour a kind of passage.
    "identifier": 0.3,
    "meaning": 1.5,
    "date": 0.5,
    "speaker": 0.1,
    "words nearby": 1.0,
    "tells when": 0.5,
    "newer": 0.5,
    "recent": 0.5,
}


def cheap_features(evidence: Evidence, timeline: Timeline) -> Features:
    """For every place. A passage may answer the one before it, and length stands in for novelty, which costs more."""
    found: Features = {name: getattr(evidence, name) for name in ("meaning", "words", "date", "speaker")}
    for name in ("meaning", "words"):
        found[f"{name} before"] = np.append(np.float32(0), np.maximum(found[name][:-1], 0) * timeline.follows)
    return found | {"length": np.log1p(timeline.lengths)}


def candidates(evidence: Evidence, timeline: Timeline, limit: int, *, favour_recent: bool) -> Places:
    """The best passage of each of the most promising entries, latest first."""
    rough = weighed("candidates", cheap_features(evidence, timeline)) + _IDENTIFIER * evidence.identifier
    if favour_recent:
        allowed = np.flatnonzero(evidence.allowed)
        rough[allowed] += _RECENT_CANDIDATE * signals.recency(allowed, timeline)
    rough[~evidence.allowed] = -np.inf

    best = np.maximum.reduceat(rough, timeline.entry_starts)
    count = min(max(_CANDIDATES, limit), len(best))
    places = np.flatnonzero((rough >= np.partition(best, -count)[-count]) & evidence.allowed)[::-1]
    places = places[np.argsort(-rough[places], kind="stable")]
    _, firsts = np.unique(timeline.entries[places], return_index=True)
    return np.sort(places[np.sort(firsts)[:count]])[::-1]


def for_question(places: Places, evidence: Evidence, tables: Tables) -> Features:
    vectors = tables.vectors.distinct(tables.timeline.rows[places])
    found = before_feedback(places, vectors, evidence, tables.timeline)
    alike, near_in_time = signals.feedback(places, vectors, total("ranking", found), tables.timeline)
    return found | {"like the best": alike, "same episode": near_in_time * (1 - evidence.question.brevity)}


def before_feedback(places: Places, vectors: Floats, evidence: Evidence, timeline: Timeline) -> Features:
    """The features of a candidate that do not depend on which others are ahead. `vectors` are the candidates'."""
    near, question = signals.Neighbourhood(places, timeline), evidence.question
    own, share = _own(places, evidence), evidence.matches.share(places)
    length, asks_what_is = np.log1p(timeline.lengths[places]), question.asks and question.about_now
    if_brief = {
        "meaning": own["meaning"],
        "similarity": evidence.similarity[places],  # `meaning` is low where much of a memory is on the subject
        "words that few others have": evidence.matches.owned(places),
        "length": length,
        "common, without the words": signals.commonness(vectors) * (1 - share) if question.brevity else 0 * share,
    }
    return {
        **own,
        **{f"{name}, for a brief question": values * question.brevity for name, values in if_brief.items()},
        # The brief questions of the training data avoid their answers' words, so the fit would count these against.
        "words": own["words"] * (1 - question.brevity),
        "share of the words": share * (1 - question.brevity),
        "date": evidence.date[places],
        "speaker": evidence.speaker[places],
        "words nearby": signals.words_nearby(near, evidence),
        "meaning nearby": signals.meaning_nearby(near, evidence),
        "tells when": timeline.tells_time(places) & question.asks_when,
        "only asks the same": timeline.asks[places] * share,
        "novelty": signals.novelty(places, timeline),
        "length": length,
        "tells of a change": timeline.changes[places] & asks_what_is,
        "lately": signals.recency(places, timeline) * asks_what_is,
    }


def for_agenda_item(places: Places, evidence: Evidence, timeline: Timeline) -> Features:
    return {**_own(places, evidence), "recent": signals.recency(places, timeline)}


def total(part: Part, found: Features) -> Floats:
    return (weighed(part, found) + _IDENTIFIER * found["identifier"]).astype(np.float32)


def reasons(places: Places, found: Features, evidence: Evidence) -> list[tuple[str, ...]]:
    """For each place, the names of the features that speak for it."""
    matches = evidence.matches
    literal = matches.literal[:, places]
    related = (matches.strength[:, places] > _RELATED * matches.rarity[:, None]) & ~literal
    speaks = {"words": literal.any(axis=0), "related words": related.any(axis=0)}
    speaks |= {name: found[name] > least for name, least in _TELLING.items() if name in found}
    return [tuple(compress(speaks, row)) or ("nearest",) for row in np.array(list(speaks.values())).T.tolist()]


def _own(places: Places, evidence: Evidence) -> Features:
    return {name: getattr(evidence, name)[places] for name in ("meaning", "words", "identifier")}
