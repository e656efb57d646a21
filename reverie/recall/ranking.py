"""One ranking: a cheap score picks candidates from every passage, and a weighted sum of signals orders them."""

from itertools import compress

import numpy as np

from reverie.recall import signals
from reverie.recall.evidence import Evidence
from reverie.recall.tables import Tables
from reverie.recall.timeline import Places, Timeline
from reverie.recall.vectors import Floats

WEIGHTS = {
    "meaning": 0.45,
    "words": 0.75,
    "identifier": 12.0,
    "date": 5.0,
    "speaker": 2.5,
    "words nearby": 0.7,
    "meaning nearby": 0.7,
    "reply": 0.15,
    "tells when": 1.4,
    "novelty": 1.8,
    "length": 0.25,
    "statement": 0.3,
    "like the best": 1.2,
    "same episode": 2.0,
    "confident": 1.5,  # for the best such hit alone
    "newer": 0.1,  # over the hit that it replaces
    "recent": 4.0,  # this and the next are for agenda items
    "concerns": 5.0,
}

# How high a signal must be for a hit to name it. The rest only favour one kind of passage over another.
_TELLING = {
    "identifier": 0.3,
    "meaning": 1.5,
    "date": 0.5,
    "speaker": 0.1,
    "words nearby": 1.0,
    "reply": 2.0,
    "tells when": 0.5,
    "newer": 0.5,
    "recent": 0.5,
}
_RELATED = 0.25

_CANDIDATES = 160
_SUBSTANCE = 0.6  # length stands in for novelty, which costs more
_SPILL = 0.4  # of a passage's score to the next, which may be its answer


def candidates(evidence: Evidence, timeline: Timeline, limit: int, *, favour_recent: bool) -> Places:
    """The best passage of each of the most promising entries, latest first."""
    own = (WEIGHTS["meaning"] + WEIGHTS["meaning nearby"] / 2) * evidence.meaning + WEIGHTS["words"] * evidence.words
    rough = own + sum(WEIGHTS[name] * getattr(evidence, name) for name in ("identifier", "date", "speaker"))
    rough[1:] += _SPILL * np.maximum(own[:-1], 0) * timeline.follows
    rough += _SUBSTANCE * np.log1p(timeline.lengths)
    if favour_recent:
        allowed = np.flatnonzero(evidence.allowed)
        rough[allowed] += WEIGHTS["recent"] * signals.recency(allowed, timeline)
    rough[~evidence.allowed] = -np.inf

    best = np.maximum.reduceat(rough, timeline.entry_starts)
    count = min(max(_CANDIDATES, limit), len(best))
    places = np.flatnonzero((rough >= np.partition(best, -count)[-count]) & evidence.allowed)[::-1]
    places = places[np.argsort(-rough[places], kind="stable")]
    _, firsts = np.unique(timeline.entries[places], return_index=True)
    return np.sort(places[np.sort(firsts)[:count]])[::-1]


def for_question(places: Places, evidence: Evidence, tables: Tables) -> dict[str, Floats]:
    timeline = tables.timeline
    near = signals.Neighbourhood(places, timeline)
    found = {
        **_own(places, evidence),
        "date": evidence.date[places],
        "speaker": evidence.speaker[places],
        "words nearby": signals.words_nearby(near, evidence),
        "meaning nearby": signals.meaning_nearby(near, evidence),
        "reply": signals.reply(near, evidence, timeline),
        "tells when": timeline.tells_time(places) * np.float32(evidence.question.asks_when),
        "novelty": signals.novelty(places, timeline),
        "length": np.log1p(timeline.lengths[places]),
        "statement": 1 - timeline.asks[places].astype(np.float32),
    }
    found["like the best"], found["same episode"] = signals.feedback(places, total(found), tables)
    return found


def for_agenda_item(places: Places, evidence: Evidence, tables: Tables) -> dict[str, Floats]:
    return {**_own(places, evidence), "recent": signals.recency(places, tables.timeline)}


def total(found: dict[str, Floats]) -> Floats:
    scores: Floats = np.sum([np.float32(WEIGHTS[name]) * values for name, values in found.items()], axis=0)
    return scores


def reasons(places: Places, found: dict[str, Floats], evidence: Evidence) -> list[tuple[str, ...]]:
    """For each place, the names of the signals that speak for it."""
    matches = evidence.matches
    literal = matches.literal[:, places]
    related = (matches.strength[:, places] > _RELATED * matches.rarity[:, None]) & ~literal
    speaks = {"words": literal.any(axis=0), "related words": related.any(axis=0)}
    speaks |= {name: found[name] > least for name, least in _TELLING.items() if name in found}
    return [tuple(compress(speaks, row)) or ("nearest",) for row in np.array(list(speaks.values())).T.tolist()]


def _own(places: Places, evidence: Evidence) -> dict[str, Floats]:
    return {name: getattr(evidence, name)[places] for name in ("meaning", "words", "identifier")}
