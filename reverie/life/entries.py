"""An entry with its marks, as every view sees it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reverie.reading.introductions import relation_in
from reverie.reading.marks import Kind, Mark, Tie, kinds_in, unpack
from reverie.stored import VECTOR_TYPE, Correction, StoredEntry, StoredPassage
from reverie.text import Span, overlapping
from reverie.text.folding import Folded, fold
from reverie.text.words import content_stems
from reverie.times import instant

_BYTES_A_CHARACTER = 10  # the text, its fold, its marks unpacked, and its share of the lookups, as measured
_BYTES_AN_ENTRY = 1_500


class ReadEntry:
    """It never changes: an edit makes a new one. So what is worked out from it can be kept."""

    def __init__(
        self, stored: StoredEntry, passages: Sequence[StoredPassage], corrections: Sequence[Correction] = ()
    ) -> None:
        self.stored, self.corrections = stored, corrections
        self.id, self.text, self.day = stored.id, stored.text, stored.occurred_at.date()
        self.order = (instant(stored.occurred_at), stored.number)
        self._packed = b"".join(passage.marks or b"" for passage in passages)
        self.kinds = frozenset(kinds_in(self._packed))
        self._passages = [Span(passage.start, passage.end) for passage in passages]
        self._vectors = {Span(one.start, one.end): one.vector for one in passages if one.vector}
        self.awaits_a_vector = len(self._vectors) < len(passages)
        self._marks: dict[Kind, tuple[Mark, ...]] = {}

    @property
    def nbytes(self) -> int:
        return _BYTES_AN_ENTRY + _BYTES_A_CHARACTER * len(self.text) + sum(map(len, self._vectors.values()))

    def marks(self, kind: Kind, within: Span | None = None) -> Sequence[Mark]:
        """In order. With `within`, those that overlap it."""
        if kind not in self.kinds:
            return ()
        if kind not in self._marks:
            self._marks[kind] = tuple(unpack(self._packed, kind))
        return self._marks[kind] if within is None else overlapping(self._marks[kind], within)

    @cached_property
    def sentences(self) -> list[Span]:
        return [mark.span for mark in unpack(self._packed, Kind.SENTENCE)]

    def sentences_over(self, span: Span) -> Sequence[Span]:
        return overlapping(self.sentences, span)

    @cached_property
    def folded(self) -> Folded:
        return Folded(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.text))

    @cached_property
    def names(self) -> dict[str, list[Mark]]:
        """The name marks, by their `form`."""
        found: dict[str, list[Mark]] = {}
        for mark in self.marks(Kind.NAME):
            found.setdefault(form(mark.span.of(self.text)), []).append(mark)
        return found

    @cached_property
    def roles(self) -> dict[tuple[str, str], list[Mark]]:
        """The role marks, by relation and name. An author introduces their own people, and not the owner's."""
        found: dict[tuple[str, str], list[Mark]] = {}
        for mark in () if self.stored.author else self.marks(Kind.ROLE):
            role = self.role_at(mark)
            found.setdefault((relation_in(role) or role, mark.span.of(self.text)), []).append(mark)
        return found

    def role_at(self, mark: Mark) -> str:
        return "spouse" if mark.flags & Tie.WEDDED else mark.other.of(self.text)

    @cached_property
    def vector(self) -> NDArray[np.float32] | None:
        """That of its first passage, which for most entries is the only one."""
        return self.vector_at(Span(0, len(self.text)))

    def vector_at(self, span: Span) -> NDArray[np.float32] | None:
        """That of the passage in which `span` starts, unless it is still to come."""
        packed = next((self._vectors.get(passage) for passage in overlapping(self._passages, span)), None)
        return None if packed is None else np.frombuffer(packed, VECTOR_TYPE).astype(np.float32)


def form(name: str) -> str:
    """A name as it is looked up: "Dr. Zoë" is "dr zoe"."""
    return " ".join(fold(name).replace(".", " ").split())
