"""How well each passage answers a question, by the tuned embedding model: as a whole, and piece by piece."""

from collections.abc import Sequence

import numpy as np

from reverie.answers.wording import Array
from reverie.recall.embedders import Reader, unit_rows, wholes

ENOUGH = 0.4
"""The model is tuned so that an answer passes this match, and nothing else does."""


class Matches:
    """`vectors` has a row for each passage. The other arrays have a cosine, the mean over the question's wordings."""

    def __init__(self, wordings: Sequence[str], passages: Sequence[str], read: Reader) -> None:
        everything = read([*wordings, *passages])
        asked, written = everything[: len(wordings)], everything[len(wordings) :]
        self.vectors = wholes(written)
        self.whole: Array = (self.vectors @ wholes(asked).T).mean(axis=1)
        starts, pieces = np.cumsum([0, *map(len, written[:-1])]), unit_rows(np.concatenate(written))
        nearest = [np.maximum.reduceat(pieces @ unit_rows(one).T, starts) for one in asked]
        self.by_piece: Array = np.mean([one.mean(axis=1) for one in nearest], axis=0)
        self.weakest_piece: Array = np.mean([one.min(axis=1) for one in nearest], axis=0)
        self._gains = [np.maximum(one - one[:, None], 0) for one in nearest]  # by borrower, lender and piece

    @property
    def overall(self) -> Array:
        """What the model was tuned on."""
        return (self.whole + self.by_piece) / 2

    def lent(self, tie: Array) -> Array:
        """What each passage gains on `by_piece`, if it may borrow from those that it is tied to.

        "Ines has moved our hour to Tuesdays" is about a French lesson, if another entry says what she teaches.
        """
        gains = (gain * tie[:, :, None] for gain in self._gains)
        mean: Array = np.mean([gain.max(axis=1).mean(axis=1) for gain in gains], axis=0)
        return mean
