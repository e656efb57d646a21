"""Passages: runs of whole cells that are embedded and recalled together."""

from collections.abc import Sequence
from math import ceil

from reverie.text.sentences import CLOSERS, STOPS
from reverie.text.tokens import Span

# In UTF-8 bytes, which track an embedder's word pieces across scripts and need no model: erasing must not wait for one.
# One sentence among many is lost in their vector, so it is well under what the embedder could take.
PASSAGE_BYTES = 480


def passages(text: str, cells: Sequence[Span]) -> list[Span]:
    """Group `cells` into passages of like length that end with a sentence where they can."""
    if not cells:
        return []
    size = len(text.encode())
    aim = size / ceil(size / PASSAGE_BYTES)
    found = []
    first = 0
    while first < len(cells):
        last = _last_cell(text, cells, first, aim)
        found.append(Span(cells[first].start, cells[last].end))
        first = last + 1
    return found


def _last_cell(text: str, cells: Sequence[Span], first: int, aim: float) -> int:
    sentence_ends: dict[int, int] = {}
    for index in range(first, len(cells)):
        size = len(text[cells[first].start : cells[index].end].encode())
        if size > PASSAGE_BYTES and index > first:
            return min(sentence_ends, key=lambda end: abs(sentence_ends[end] - aim), default=index - 1)
        if size > aim / 3 and _ends_sentence(text, cells[index]):
            sentence_ends[index] = size
    return len(cells) - 1


def _ends_sentence(text: str, cell: Span) -> bool:
    last = text[cell.end - 1]
    return last in STOPS or last in CLOSERS or text.startswith(("\n", "\r"), cell.end)
