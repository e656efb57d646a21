"""From evidence to probabilities, by three linear models in a row. `model/fit/answers.py` fits them.

The first says whether a passage is on the question's subject, by itself. The second says so again, knowing which
passages it is tied to. The third picks the answer among them, or none, and so is the one that knows about time.
For a count, another takes the third's place, and asks how well each fits in with the others that would be counted.
"""

from collections.abc import Callable, Mapping

import numpy as np

from reverie.answers.evidence import Evidence, Features
from reverie.answers.wording import Array

Models = Callable[[str], Mapping[str, float]]
"""The weights of a model, by its name."""

_AGAIN = 0.5  # What the second model has weighed is scaled down for the third, so that the fit shrinks it more.
# Words count for more with some questions, and meaning with others.
_BY_QUESTION = ("match behind the best", "ending of the nearest", "words behind the best", "recall's score")

ALONE, TIED, CHOICE, TIMES = (f"answers_{name}" for name in ("alone", "tied", "choice", "times"))
MATTERS, BARS = "answers_matters", "answers_bars"


def alone(evidence: Evidence) -> Features:
    ones = np.ones(len(evidence.candidates))
    own, inquiry = evidence.own, evidence.inquiry
    scales = {"a " + inquiry.kind: 1, "wanting " + inquiry.wanted: 1, "words found": own["words"].max()}
    scaled = {f"{name}, for {case}": own[name] * scale for name in _BY_QUESTION for case, scale in scales.items()}
    return own | scaled | {"bias": ones, f"asks for a {_kind(evidence)}": ones}


def tied(evidence: Evidence, models: Models) -> Features:
    likely = chances(alone(evidence), models(ALONE))
    found = alone(evidence)
    for tie, square in evidence.ties.items():
        found[f"tied by a {tie}"] = 2 * (square * likely).max(axis=1)
    found["like the likely ones"] = 4 * _with_the_likely(evidence.ties["meaning"], likely)
    for tie in ("name", "wording", "subject"):
        found[f"shares the likely ones' {tie}"] = 2 * _with_the_likely(evidence.ties[tie], likely)
    found["like them all"] = 4 * evidence.ties["meaning"].mean(axis=1)
    if evidence.inquiry.is_about_times:
        apart = ("says", "tied by", "like the likely", "lacks the person")
        found |= {f"of times: {name}": values for name, values in found.items() if name.startswith(apart)}
    return found


def choices(evidence: Evidence, models: Models) -> Features:
    """Each feature has one more place than there are candidates. The last stands for no answer."""
    found, kind = tied(evidence, models), _kind(evidence)
    likely = chances(found, models(TIED)) * _allowed(evidence)
    found = {name: _AGAIN * values for name, values in found.items() if not name.startswith(("bias", "asks for"))}
    size = len(likely)
    later = np.triu(np.ones((size, size)), 1) * likely
    earlier = np.tril(np.ones((size, size)), -1) * likely
    places = np.arange(size) / size
    if evidence.inquiry.kind == "first":
        later, earlier, places = earlier, later, places[::-1]
    alike = 2 * evidence.ties["meaning"]
    in_time = {
        "on the subject": np.log(likely),
        "all later ones": -np.log1p(-0.9 * later).sum(axis=1),
        "the likeliest later one": later.max(axis=1),
        "the likeliest earlier one": earlier.max(axis=1),
        "a later one like it": (later * alike).max(axis=1),
        "an earlier one like it": (earlier * alike).max(axis=1),
        "an earlier one with its words": (earlier * evidence.ties["wording"]).max(axis=1),
        "an earlier one with its names": (earlier * evidence.ties["name"]).max(axis=1),
        "ends a likely one": (earlier * evidence.ties["ending"]).max(axis=1),
        "ended by a likely one": (later * evidence.ties["ending"].T).max(axis=1),
        "a later one on its subject": 2 * (later * evidence.ties["subject"]).max(axis=1),
        "an earlier one on its subject": 2 * (earlier * evidence.ties["subject"]).max(axis=1),
        "place in time": places,
    }
    found |= {"on the subject": np.log(likely)} | {f"{kind}: {name}": values for name, values in in_time.items()}
    doubts = {name: np.append(np.zeros(size), value) for name, value in evidence.doubts().items()}
    return {name: np.append(values, 0) for name, values in found.items()} | doubts


def times(evidence: Evidence, models: Models) -> Features:
    likely = np.clip(on_the_subject(evidence, models), 1e-4, 1 - 1e-4)
    ones = np.ones(len(likely))
    found = {
        "bias": ones,
        "asks for a count": ones * (evidence.inquiry.kind == "count"),
        "on the subject": np.log(likely / (1 - likely)),
        "the likeliest": ones * likely.max(),
        "how many are likely": ones * np.log(likely.sum()),
        "likelier ones": np.log1p((likely > likely[:, None]).sum(axis=1)),
    }
    for tie in ("subject", "meaning", "name", "wording"):
        found[f"shares their {tie}"] = 4 * _with_the_likely(evidence.ties[tie], likely)
        found[f"tied by a {tie}"] = 4 * (evidence.ties[tie] * likely).max(axis=1)
    return found


def counting(evidence: Evidence, models: Models) -> Array:
    """Each candidate's chance to tell of one of the times that are asked about."""
    return chances(times(evidence, models), models(TIMES)) * _allowed(evidence)


def on_the_subject(evidence: Evidence, models: Models) -> Array:
    return chances(tied(evidence, models), models(TIED)) * _allowed(evidence)


def answering(evidence: Evidence, models: Models) -> Array:
    """Each candidate's chance to be the answer. What they leave of 1 is the chance that none is."""
    scores = _scores(choices(evidence, models), models(CHOICE))
    odds = np.exp(scores - scores.max())
    shares: Array = odds / odds.sum()
    return shares[:-1]


def chances(features: Features, weights: Mapping[str, float]) -> Array:
    found: Array = 1 / (1 + np.exp(-_scores(features, weights)))
    return found


def _scores(features: Features, weights: Mapping[str, float]) -> Array:
    total: Array = np.sum([weights.get(name, 0) * values for name, values in features.items()], axis=0)
    return total


def _with_the_likely(tie: Array, likely: Array) -> Array:
    """Each candidate's mean tie to the others, of which the likeliest count most."""
    pull = likely**2 * (1 - np.eye(len(likely)))
    mean: Array = (pull * tie).sum(axis=1) / (pull.sum(axis=1) + 0.05)
    return mean


def _allowed(evidence: Evidence) -> Array:
    """A plan or a skipped time is all but ruled out as one of the times, however well its words fit."""
    return np.where(evidence.is_ruled_out, 0.02, 1.0)


def _kind(evidence: Evidence) -> str:
    return "time" if evidence.inquiry.is_about_times else evidence.inquiry.kind
