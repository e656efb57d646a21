"""Every learned number, in the JSON files beside this one. `make fit` writes them, and each names its training data."""

import json
from collections.abc import Mapping
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def weights(name: str) -> dict[str, float]:
    found: dict[str, float] = json.loads((FOLDER / f"{name}.json").read_bytes())["weights"]
    return found


def weighed(name: str, features: Mapping[str, float]) -> float:
    """The weighted sum of named features. One that the fit never saw counts for nothing."""
    total: float = sum(map(mul, map(weights(name).get, features, repeat(0)), features.values()))
    return total
