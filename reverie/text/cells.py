"""Cells: runs of at most K tokens inside one sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from reverie.errors import InvalidInput
from reverie.text.sentences import CLOSERS, STOPS, tokens_by_sentence
from reverie.text.tokens import Span

_CLAUSE_MARKS = frozenset(",;:—–)，、；：،؛")
_CLINGING = _CLAUSE_MARKS | STOPS | CLOSERS  # these read badly at the start of a cell


@dataclass(frozen=True, slots=True)
class Substrate:
    """How text becomes cells. By default they tile it; with a `stride`, windows of `k` tokens slide over it."""

    k: int = 16
    stride: int | None = None

    def __post_init__(self) -> None:
        if self.k < 1:
            raise InvalidInput("K must be at least 1.")
        if self.stride is not None and not 1 <= self.stride <= self.k:
            raise InvalidInput("The stride must be from 1 to K, or some words would lie in no cell.")

    def cells(self, text: str) -> list[Span]:
        """Where the cells of `text` stand, in order. Every token lies in at least one."""
        return [
            Span(sentence[first].start, sentence[last - 1].end)
            for sentence in tokens_by_sentence(text)
            for first, last in self._windows(text, sentence)
        ]

    def _windows(self, text: str, sentence: list[Span]) -> Iterator[tuple[int, int]]:
        first = 0
        while len(sentence) - first > self.k:
            last = first + self.k if self.stride else self._best_break(text, sentence, first)
            yield first, last
            first = first + self.stride if self.stride else last
        yield (max(0, len(sentence) - self.k) if self.stride else first), len(sentence)

    def _best_break(self, text: str, sentence: list[Span], first: int) -> int:
        """The last clause end in reach; failing that, a break that leaves cells of like length."""
        breaks = [at for at in range(first + self.k, first, -1) if text[sentence[at].start] not in _CLINGING]
        for at in breaks:
            if at - first > self.k // 4 and text[sentence[at - 1].start] in _CLAUSE_MARKS:
                return at
        remaining = len(sentence) - first
        even = first + min(self.k, (remaining + 1) // 2)
        return min(breaks, key=lambda at: abs(at - even), default=first + self.k)


def template(text: str, cell: Span) -> str:
    """A cell's words as they were written. Sightings that differ only in white space share one cell."""
    return " ".join(cell.of(text).split()) or cell.of(text)
