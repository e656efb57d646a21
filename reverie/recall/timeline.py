"""A memory's passages in the order of their time, which is the order that ranking sees."""

from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reverie.reading.marks import Timing
from reverie.text.dates import DateOrder, usual_order

Places = NDArray[np.intp]

PLACEMENT = np.dtype(
    [
        ("passage", "i8"),
        ("entry", "i8"),  # its number
        ("instant", "i8"),
        ("day", "i4"),  # the ordinal of the writer's own date
        ("author", "u4"),  # a hash
        ("private", "?"),
    ]
)

_LONGEST = 1.5  # times the mean. Among short notes, a long passage has more subjects, not more words for one.
_SITTING_GAP = 2 * 3600 * 10**6


class Timeline:
    """Tables hold passages by row, in order of arrival. A place is a position in time, and depends on the data alone.

    A sitting is a run of passages under two hours apart: one conversation, or one long entry.
    """

    def __init__(self, placements: NDArray[np.void], traits: NDArray[np.void]) -> None:
        self.size = len(placements)
        self.rows = np.lexsort((placements["entry"], placements["instant"]))
        self.places = np.empty_like(self.rows)
        self.places[self.rows] = np.arange(self.size)

        self.passages, self.entries, self.instants, self.days, self.authors, self.private = (
            placements[column][self.rows] for column in ("passage", "entry", "instant", "day", "author", "private")
        )
        self.asks, self.changes, self.own = (traits[column][self.rows] for column in ("asks", "changes", "own"))
        self.lengths = traits["length"][self.rows].astype(np.float32)
        self.relative_lengths = np.minimum(self.lengths / max(self.lengths.mean(), 1), _LONGEST)
        self.sittings = np.cumsum(np.diff(self.instants, prepend=self.instants[0]) > _SITTING_GAP)
        self.entry_starts = np.flatnonzero(np.diff(self.entries, prepend=self.entries[0] - 1))
        self.follows = (np.diff(self.sittings) == 0) & (np.diff(self.entries) != 0)  # from the second place on
        self._traits = traits

    @cached_property
    def years(self) -> set[int]:
        return {date.fromordinal(day).year for day in np.unique(self.days).tolist()}

    def told(self, order: DateOrder) -> tuple[Places, NDArray[np.int32], NDArray[np.int32]]:
        """Every period that a passage speaks of: the passage's place, the first day and the last."""
        rows, slots, timings = self._dates
        unmeant = Timing.AMBIGUOUS | (Timing.MONTH_FIRST if order == "dmy" else Timing.DAY_FIRST)
        meant = timings & unmeant != unmeant
        first, last = self._traits["periods"][rows[meant], slots[meant]].T
        return self.places[rows[meant]], first, last

    def date_order(self, zone: str, *, include_private: bool = True) -> DateOrder:
        return usual_order(*self._orders_shown[include_private], zone)

    @cached_property
    def _dates(self) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint8]]:
        rows, slots = np.nonzero(self._traits["periods"][:, :, 0])
        return rows, slots, self._traits["timings"][rows, slots]

    @cached_property
    def _orders_shown(self) -> dict[bool, tuple[int, int]]:
        """In how many entries a date can only be day first, and in how many month first: with the private, or not."""
        rows, _, timings = self._dates
        places = self.places[rows]

        def showing(order: Timing, include_private: bool) -> int:
            clear = timings & (order | Timing.AMBIGUOUS) == order.value
            return len(set(self.entries[places[clear & (include_private | ~self.private[places])]].tolist()))

        return {one: (showing(Timing.DAY_FIRST, one), showing(Timing.MONTH_FIRST, one)) for one in (False, True)}

    def tells_time(self, places: Places) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self._traits["periods"][self.rows[places], 0, 0] > 0
        return found

    def sketches(self, places: Places) -> NDArray[np.uint64]:
        return self._traits["sketch"][self.rows[places]]

    def around(self, places: Places, steps: Places) -> tuple[Places, NDArray[np.bool_]]:
        """For each place, a row of those `steps` away, and whether each lies in the same sitting."""
        wanted = places[:, None] + steps
        near = np.minimum(np.maximum(wanted, 0), self.size - 1)
        return near, (near == wanted) & (self.sittings[near] == self.sittings[places, None])
