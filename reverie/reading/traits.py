"""How the analysis of a passage is stored: its traits, and how often it has each term."""

from collections.abc import Sequence
from struct import unpack_from
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SKETCH_BITS = 512
PERIODS = 6

# An analysis is one TRAITS record, and then a COUNT record for each term, those of its own words first.
TRAITS = np.dtype(
    [
        ("own_terms", "<u2"),  # how many different stems its content words have
        ("length", "<u2"),  # in content words
        ("asks", "?"),  # it holds a question
        ("changes", "?"),  # it says that something changed
        ("own", "?"),  # it is about its writer
        ("periods", "<i4", (PERIODS, 2)),  # the first and last ordinal day of each that it speaks of, else zeros
        ("timings", "u1", (PERIODS,)),  # the flags of their marks
        ("sketch", "<u8", (SKETCH_BITS // 64,)),  # a bit for each term, to compare passages in a few instructions
    ]
)
COUNT = np.dtype([("term", "<u4"), ("count", "u1")])


class Analyses(NamedTuple):
    """Of several passages. `owners` gives, for each of `counts`, the position of its passage."""

    traits: NDArray[np.void]
    counts: NDArray[np.void]
    owners: NDArray[np.intp]


def own_terms(analysis: bytes) -> tuple[int, ...]:
    """The `content_terms` of the passage, so that nobody need stem it again."""
    [count] = unpack_from("<H", analysis)
    return unpack_from("<" + "Ix" * count, analysis, TRAITS.itemsize)


def decode(analyses: Sequence[bytes]) -> Analyses:
    split = TRAITS.itemsize
    sizes = np.array([(len(analysis) - split) // COUNT.itemsize for analysis in analyses], np.intp)
    return Analyses(
        np.frombuffer(b"".join(analysis[:split] for analysis in analyses), TRAITS),
        np.frombuffer(b"".join(analysis[split:] for analysis in analyses), COUNT),
        np.repeat(np.arange(len(analyses)), sizes),
    )
