"""Recall's learned weights, which `make fit` writes to reverie/fitted/recall-*.json through model/fit/recall.py.

Every other number in this package is set by hand and not learned. Those numbers say what a feature is (how far a
neighbour reaches, what counts as a week late), and the fit then decides how much that feature counts.
"""

from collections.abc import Mapping
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from reverie import fitted
from reverie.recall.vectors import Floats

Features = dict[str, NDArray[Any]]
"""By name, with a value for each passage."""

Part = Literal["candidates", "ranking", "confidence", "person", "changes", "agenda-confidence", "agenda-ranking"]


def file_name(part: Part) -> str:
    return f"recall-{part}"


def weighed(part: Part, features: Features) -> Floats:
    return np.asarray(fitted.weighed(file_name(part), cast(Mapping[str, float], features)), np.float32)
