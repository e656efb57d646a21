"""How well each passage answers a question, by the tuned embedding model: as a whole, and piece by piece."""

from collections.abc import Callable, Sequence

import numpy as np

from reverie.answers.wording import Array
from reverie.recall.embedders import Vectors, unit_rows
from reverie.records import Embedder

ENOUGH = 0.4
"""The model is tuned so that an answer passes this match, and nothing else does."""

Reader = Callable[[Sequence[str]], Sequence[Vectors]]
"""Gives each text a row for each of its pieces. Their sum is the text's own vector."""


def reader_for(embedder: Embedder) -> Reader:
    """Only the default model has a tuned form. To any other, a text is one piece."""
    tuned: Reader | None = getattr(embedder, "tuned", None)
    return tuned or (lambda texts: list(embedder.embed(texts)[:, None]))


class Matches:
    """`vectors` has a row for each passage. The other arrays have a cosine, the mean over the question's wordings."""

    def __init__(self, wordings: Sequence[str], passages: Sequence[str], read: Reader) -> None:
        everything = read([*wordings, *passages])
        asked, written = everything[: len(wordings)], everything[len(wordings) :]
        self.vectors = _wholes(written)
        self.whole: Array = (self.vectors @ _wholes(asked).T).mean(axis=1)
        starts, pieces = np.cumsum([0, *map(len, written[:-1])]), unit_rows(np.concatenate(written))
        nearest = [np.maximum.reduceat(pieces @ unit_rows(one).T, starts) for one in asked]
        self.by_piece: Array = np.mean([one.mean(axis=1) for one in nearest], axis=0)
        self.weakest_piece: Array = np.mean([one.min(axis=1) for one in nearest], axis=0)

    @property
    def overall(self) -> Array:
        """What the model was tuned on."""
        return (self.whole + self.by_piece) / 2


def _wholes(texts: Sequence[Vectors]) -> Vectors:
    return unit_rows(np.array([pieces.sum(axis=0) for pieces in texts]))
