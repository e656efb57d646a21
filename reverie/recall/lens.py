"""A learned linear map that turns the vector of a question towards those of its answers.

The default model finds texts alike that say the same, and a question says little of what its answer does. The lens
costs one product, where the tuned model would have to read every passage again. `model/fit/lens.py` fits it.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from reverie import fitted
from reverie.recall.embedders import DEFAULT_MODEL, unit_rows
from reverie.recall.vectors import Floats, dot

LENS = fitted.FOLDER / "lens.npz"
"""Its `change` is the matrix that gives what to add to a vector."""

Lens = Callable[[Floats], Floats]


def lens_for(model: str) -> Lens:
    """Another model's vectors pass unchanged."""
    return _turned if model == DEFAULT_MODEL else unchanged


def unchanged(vector: Floats) -> Floats:
    return vector


def _turned(vector: Floats) -> Floats:
    turned: Floats = unit_rows((vector + dot(_change(), vector))[None])[0]
    return turned


@cache
def _change() -> Floats:
    with np.load(LENS) as stored:
        change: Floats = stored["change"].astype(np.float32)
    return change
