"""An entry with its marks, as every view sees it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reverie.life.once import lazy
from reverie.reading.introductions import relation_in
from reverie.reading.marks import Kind, Mark, Tie, kinds_in, unpack
from reverie.reading.traits import own_terms
from reverie.stored import VECTOR_TYPE, Correction, StoredEntry, StoredPassage
from reverie.text import Span, overlapping
from reverie.text.folding import Folded, fold
from reverie.times import instant

Vector = NDArray[np.float32]

_BYTES_A_CHARACTER = 10  # the text, its fold, its marks unpacked, and its share of the lookups, as measured
_BYTES_AN_ENTRY = 1_500


class ReadEntry:
    """It never changes: an edit makes a new one. So what is worked out from it can be kept.

    `kinds` and `terms` are sets in all but type: as bytes and a tuple they cost the garbage collector nothing.
    """

    def __init__(
        self, stored: StoredEntry, passages: Sequence[StoredPassage], corrections: Sequence[Correction] = ()
    ) -> None:
        self.stored, self.passages, self.corrections = stored, tuple(passages), tuple(corrections)
        self.id, self.text, self.day = stored.id, stored.text, stored.occurred_at.date()
        self.order = (instant(stored.occurred_at), stored.number)
        self._packed = b"".join([passage.marks or b"" for passage in passages])
        self.kinds = bytes(set(kinds_in(self._packed)))
        self._marks: dict[Kind, tuple[Mark, ...]] = {}
        self.tuned: dict[Span, bytes] = {}  # the packed vector of each stretch that the model for topics has read
        self.awaits_a_vector = False
        self.nbytes = _BYTES_AN_ENTRY + _BYTES_A_CHARACTER * len(self.text)
        for passage in passages:
            self.awaits_a_vector |= not passage.vector
            self.nbytes += len(passage.analysis) + 2 * len(passage.vector or b"")  # with room for a tuned one

    def marks(self, kind: Kind, within: Span | None = None) -> Sequence[Mark]:
        """In order. With `within`, those that overlap it."""
        if kind not in self.kinds:
            return ()
        if kind not in self._marks:
            self._marks[kind] = tuple(unpack(self._packed, kind))
        return self._marks[kind] if within is None else overlapping(self._marks[kind], within)

    @lazy
    def sentences(self) -> list[Span]:
        return [mark.span for mark in unpack(self._packed, Kind.SENTENCE)]

    def sentences_over(self, span: Span) -> Sequence[Span]:
        return overlapping(self.sentences, span)

    def intents(self, within: Span) -> dict[int, float]:
        """The chance of each intent, in the sentence that is likeliest to have it."""
        found: dict[int, float] = {}
        for mark in self.marks(Kind.INTENT, within):
            found[mark.flags] = max(found.get(mark.flags, 0), mark.first / 100)
        return found

    @lazy
    def folded(self) -> Folded:
        return Folded(self.text)

    @lazy
    def terms(self) -> tuple[int, ...]:
        """Its `content_terms`, as they were stored with its passages."""
        first, *others = [own_terms(passage.analysis) for passage in self.passages] or [()]
        return tuple(set(first).union(*others)) if others else first

    @lazy
    def names(self) -> dict[str, list[Mark]]:
        """The name marks, by their `form`."""
        found: dict[str, list[Mark]] = {}
        for mark in self.marks(Kind.NAME):
            found.setdefault(form(mark.of(self.text)), []).append(mark)
        return found

    @lazy
    def roles(self) -> dict[tuple[str, str], list[Mark]]:
        """The role marks, by relation and name. An author introduces their own people, and not the owner's."""
        found: dict[tuple[str, str], list[Mark]] = {}
        for mark in () if self.stored.author else self.marks(Kind.ROLE):
            role = self.role_at(mark)
            found.setdefault((relation_in(role) or role, mark.of(self.text)), []).append(mark)
        return found

    def role_at(self, mark: Mark) -> str:
        return "spouse" if mark.flags & Tie.WEDDED else mark.other.of(self.text)

    def vector_at(self, span: Span) -> Vector | None:
        """That of the passage in which `span` starts, unless it is still to come."""
        packed = next((passage.vector for passage in overlapping(self.passages, span)), None)
        return np.frombuffer(packed, VECTOR_TYPE).astype(np.float32) if packed else None


def form(name: str) -> str:
    """A name as it is looked up: "Dr. Zoë" is "dr zoe"."""
    return " ".join(fold(name).replace(".", " ").split())
