"""What ranking needs to know of one passage, worked out once and stored beside it."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reverie.recall import identifiers, terms
from reverie.recall.dates import told_periods
from reverie.recall.grammar import BASE_FORMS, CHANGE_PHRASES, CHANGE_WORDS, FIRST_PERSON

ANALYSIS_VERSION = 3
"""Raise this with any change to what `analyze` returns: the store then analyzes every passage again."""

_SKETCH_BITS = 512
_PERIODS = 6

# An analysis is one TRAITS record, and then a COUNT record for each term.
TRAITS = np.dtype(
    [
        ("length", "<u2"),  # in content words
        ("asks", "?"),  # it holds a question
        ("changes", "?"),  # it says that something changed
        ("own", "?"),  # it is about its writer
        ("periods", "<i4", (_PERIODS, 2)),  # the first and last ordinal day of each that it speaks of, else zeros
        ("sketch", "<u8", (_SKETCH_BITS // 64,)),  # a bit for each term, to compare passages in a few instructions
    ]
)
COUNT = np.dtype([("term", "<u4"), ("count", "u1")])


class Analyses(NamedTuple):
    """Of several passages. `owners` gives, for each of `counts`, the position of its passage."""

    traits: NDArray[np.void]
    counts: NDArray[np.void]
    owners: NDArray[np.intp]


def analyze(text: str, written_at: datetime) -> bytes:
    """Needs no model, and holds no readable word."""
    words = terms.words(text)
    content = terms.content_words(words)
    counts = Counter(map(terms.term, terms.stems(content + identifiers.kinds(text))))
    sketch = np.zeros(_SKETCH_BITS, bool)
    sketch[[term % _SKETCH_BITS for term in counts]] = True

    counts.update(map(terms.name_term, terms.stems(terms.content_words(terms.capitalized_words(text)))))
    counts.update(code for code, _ in identifiers.codes(text))
    if terms.is_dutch(words):
        counts.update(terms.dutch_terms(content))

    told = islice(told_periods(text, written_at.date()), _PERIODS)
    periods = [(period.first.toordinal(), period.last.toordinal()) for period in told]
    traits = (
        min(len(content), 0xFFFF),
        any(mark in text for mark in "?？؟"),
        not CHANGE_WORDS.isdisjoint(words) or CHANGE_PHRASES.search(text) is not None,
        _is_own(words),
        periods + [(0, 0)] * (_PERIODS - len(periods)),
        np.packbits(sketch).view("<u8"),
    )
    records = [(term, min(count, 0xFF)) for term, count in counts.items()]
    return np.array(traits, TRAITS).tobytes() + np.array(records, COUNT).tobytes()


def _is_own(words: list[str]) -> bool:
    """A diary says "we moved", or just "moved"."""
    opens_with_verb = any(word in CHANGE_WORDS or word in BASE_FORMS or word.endswith("ed") for word in words[:1])
    return opens_with_verb or not FIRST_PERSON.isdisjoint(words)


def decode(analyses: Sequence[bytes]) -> Analyses:
    split = TRAITS.itemsize
    sizes = np.array([(len(analysis) - split) // COUNT.itemsize for analysis in analyses], np.intp)
    return Analyses(
        np.frombuffer(b"".join(analysis[:split] for analysis in analyses), TRAITS),
        np.frombuffer(b"".join(analysis[split:] for analysis in analyses), COUNT),
        np.repeat(np.arange(len(analyses)), sizes),
    )
