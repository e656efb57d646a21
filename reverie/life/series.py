"""Series: what recurs, such as runs or migraines."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from statistics import median

from reverie.life.entries import ReadEntry
from reverie.life.journal import Journal
from reverie.reading.activities import activity_of
from reverie.reading.marks import Kind, Mark
from reverie.text.folding import fold
from reverie.text.lexicon import lexicon


@dataclass(frozen=True, slots=True)
class Series:
    """The days on which the owner did one thing or had one ailment, oldest first, each with the words that say so."""

    name: str
    is_ailment: bool
    sightings: list[tuple[ReadEntry, Mark]]

    def days_before(self, day: date) -> list[date]:
        return [entry.day for entry, _ in self.sightings if entry.day < day]


def series(journal: Journal) -> list[Series]:
    """Those with at least two sightings."""
    found: dict[tuple[str, bool], dict[date, tuple[ReadEntry, Mark]]] = defaultdict(dict)
    for entry, mark in journal.marks(Kind.ACTIVITY):
        if entry.stored.author:  # another's "I swam" is not the owner's
            continue
        word = fold(mark.of(entry.text))
        is_ailment = lexicon().kind(word) == "ailment"
        found[lexicon().base(word) if is_ailment else activity_of(word), is_ailment].setdefault(
            entry.day, (entry, mark)
        )
    return [Series(*key, list(days.values())) for key, days in found.items() if len(days) > 1]


def usual_gap(days: list[date]) -> float:
    return median((later - earlier).days for earlier, later in pairwise(days))
