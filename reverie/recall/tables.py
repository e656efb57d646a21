"""The tables behind an index, kept in step row for row."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reverie.reading.traits import TRAITS, decode
from reverie.recall import terms
from reverie.recall.postings import Postings
from reverie.recall.timeline import PLACEMENT, Timeline
from reverie.recall.vectors import VectorTable
from reverie.stored import StoredEntry, StoredPassage
from reverie.text.words import content_stems, term
from reverie.times import instant

Passages = Mapping[str, Sequence[StoredPassage]]
"""By the id of their entry."""


class Tables:
    def __init__(self) -> None:
        self.postings = Postings()
        self.vectors = VectorTable()
        self._placements = np.empty(0, PLACEMENT)
        self._traits = np.empty(0, TRAITS)

    def __len__(self) -> int:
        return len(self._placements)

    @property
    def nbytes(self) -> int:
        timeline = 3 * self._placements.nbytes
        return self.postings.nbytes + self.vectors.nbytes + self._placements.nbytes + self._traits.nbytes + timeline

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self._placements, self._traits)

    def add(self, entries: Sequence[StoredEntry], by_entry: Passages) -> None:
        rows = [(entry, passage) for entry in entries for passage in by_entry[entry.id]]
        passages = [passage for _, passage in rows]
        traits, counts, owners = decode([passage.analysis for passage in passages])
        self.vectors.add([passage.vector for passage in passages])
        self.postings.add(counts["term"], owners + len(self), counts["count"])
        self._add_labels([entry for entry, _ in rows])
        self._replace(_joined(self._placements, _placements(entries, by_entry)), _joined(self._traits, traits))

    def remove(self, numbers: Collection[int]) -> None:
        kept = ~np.isin(self._placements["entry"], list(numbers))
        self.vectors.keep(kept)
        self.postings.keep(kept)
        self._replace(self._placements[kept], self._traits[kept])

    def _add_labels(self, owners: Sequence[StoredEntry]) -> None:
        """An entry's author and tags count as words of each of its passages."""
        labelled = [(entry.author, entry.tags) for entry in owners]
        known = {labels: _label_terms(*labels) for labels in set(labelled)}
        pairs = [(one, row) for row, labels in enumerate(labelled, len(self)) for one in known[labels]]
        if pairs:
            found, rows = np.array(pairs).T
            self.postings.add(found, rows, np.ones_like(rows))

    def _replace(self, placements: NDArray[np.void], traits: NDArray[np.void]) -> None:
        self._placements, self._traits = placements, traits
        vars(self).pop("timeline", None)


def _placements(entries: Sequence[StoredEntry], by_entry: Passages) -> NDArray[np.void]:
    rows = []
    for entry in entries:
        at, author = entry.occurred_at, terms.author_term(entry.author or "")
        shared = (entry.number, instant(at), at.toordinal(), author, entry.private)
        rows += [(passage.id, *shared) for passage in by_entry[entry.id]]
    return np.array(rows, PLACEMENT)


def _label_terms(author: str | None, tags: tuple[str, ...]) -> set[int]:
    names, topics = (content_stems(text) for text in (author or "", " ".join(tags)))
    return {*map(term, names + topics), *map(terms.name_term, names), *map(terms.author_term, names)}


def _joined(first: NDArray[np.void], second: NDArray[np.void]) -> NDArray[np.void]:
    """As bytes: NumPy copies records field by field, which is many times slower."""
    return np.concatenate([first.view(np.uint8), second.view(np.uint8)]).view(first.dtype)
