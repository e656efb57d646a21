"""English words of like meaning, so that "puppy" counts for something when the question says "dog".

`python -m model.bench.thesaurus` makes the table from all-MiniLM-L6-v2 (Apache-2.0). It holds nothing of any person's.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reverie.text.languages import ENGLISH
from reverie.text.words import stems

TABLE = Path(__file__).with_name("thesaurus.npz")
CAUSES = {
    state: stems(causes.split()) for states, causes in ENGLISH.data["causes"].items() for state in stems(states.split())
}
"""For the stem of a state, those of the events that bring it about: one lives where one moved."""


def related(term: int) -> list[tuple[int, float]]:
    """The terms near `term`, each with a likeness between 0 and 1."""
    terms, starts, others, likeness = _table()
    at = terms.searchsorted(np.uint32(term))
    if at == len(terms) or terms[at] != term:
        return []
    own = slice(starts[at], starts[at + 1])
    return list(zip(terms[others[own]].tolist(), (likeness[own] / 255).tolist(), strict=True))


@cache
def _table() -> tuple[NDArray[np.integer], ...]:
    with np.load(TABLE) as table:
        return tuple(table[name] for name in ("terms", "starts", "others", "likeness"))
