"""From a question's vector towards those of its answers. "What do I drive?" is unlike "Traded the van for a Skoda".

The bridge is a matrix, which `model/fit/bridge.py` fits. It holds for one embedder, and with any other it adds nothing.
"""

from functools import cache

import numpy as np

from reverie import fitted
from reverie.recall.embedders import Vectors

TABLE = fitted.FOLDER / "answers_bridge.npz"


@cache
def bridge_for(embedder: str) -> Vectors | None:
    with np.load(TABLE) as table:
        return table["weights"].astype(np.float32) if table["embedder"] == embedder else None


def across(questions: Vectors, bridge: Vectors | None) -> Vectors:
    return questions if bridge is None else questions + questions @ bridge
