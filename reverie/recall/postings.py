"""Which passages hold which terms."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

# A posting is one number, so that sorting and searching are single NumPy calls: 32 bits of term, 28 of row, 4 of count.
_COUNT_BITS = 4
_MOST = (1 << _COUNT_BITS) - 1
_ROW_MASK = 0xFFFFFFFF ^ _MOST
_RECENT_SHARE = 16


class Postings:
    """Two sorted runs. A write touches only the short one, which now and then is merged into the long one."""

    def __init__(self) -> None:
        self._settled: Keys = np.empty(0, np.uint64)
        self._recent: Keys = np.empty(0, np.uint64)

    @property
    def nbytes(self) -> int:
        return self._settled.nbytes + self._recent.nbytes

    def add(self, terms: NDArray[np.integer], rows: NDArray[np.integer], counts: NDArray[np.integer]) -> None:
        keys = (terms.astype(np.int64) << 32 | rows << _COUNT_BITS | np.minimum(counts, _MOST)).view(np.uint64)
        keys.sort()
        self._recent = _merged(self._recent, keys)
        if len(self._recent) * _RECENT_SHARE > len(self._settled):
            self._settled, self._recent = _merged(self._settled, self._recent), np.empty(0, np.uint64)

    def keep(self, kept: NDArray[np.bool_]) -> None:
        """Drop the postings of the other rows, and close the gaps that those leave."""
        moved = np.cumsum(~kept).astype(np.uint64) << _COUNT_BITS

        def thinned(keys: Keys) -> Keys:
            rows = _rows(keys)
            left: Keys = (keys - moved[rows])[kept[rows]]
            return left

        self._settled, self._recent = thinned(self._settled), thinned(self._recent)

    def find(self, terms: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
        """For every posting of `terms`: the position of its term among them, its row and its count."""
        lowest = terms.astype(np.uint64) << 32
        which, found = [], []
        for keys in (self._settled, self._recent) if len(self._recent) else (self._settled,):
            starts = keys.searchsorted(lowest)
            sizes = keys.searchsorted(lowest | 0xFFFFFFFF) - starts
            which.append(np.repeat(np.arange(len(terms)), sizes))
            found.append(keys[np.arange(len(which[-1])) + (starts - sizes.cumsum() + sizes)[which[-1]]])
        keys = np.concatenate(found)
        return np.concatenate(which), _rows(keys), (keys & _MOST).astype(np.intp)


def _rows(keys: Keys) -> NDArray[np.intp]:
    return ((keys & _ROW_MASK) >> _COUNT_BITS).astype(np.intp)


def _merged(first: Keys, second: Keys) -> Keys:
    if not len(first):
        return second
    return np.insert(first, first.searchsorted(second), second)
