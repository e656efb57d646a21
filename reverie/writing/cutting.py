"""Cutting spans out of an entry's text, so that every cell that they miss stays as it was."""

import re
from collections.abc import Collection, Iterator

from reverie.text import CUT, Span, Substrate


def cut(text: str, cells: Collection[Span], spans: Collection[Span], substrate: Substrate) -> tuple[str, list[Span]]:
    """The text with a mark for each run of `spans`, and where its cells now stand."""
    left = ""
    found: set[Span] = set()
    waiting = sorted(cells, reverse=True)
    for index, kept in enumerate(_kept(text, spans)):
        left += CUT if index else ""
        shift = len(left) - kept.start
        left += kept.of(text)
        here = []
        while waiting and waiting[-1].start < kept.end:
            here.append(waiting.pop())
        waiting += [cell for cell in reversed(here) if cell.end > kept.end]
        found.update(Span(start + shift, end + shift) for start, end in _cells_in(text, kept, here, substrate))
    return left, sorted(found)


def without(text: str, spans: Collection[Span]) -> str:
    """The text with a mark for each run of `spans`."""
    return CUT.join(kept.of(text) for kept in _kept(text, spans))


def _kept(text: str, spans: Collection[Span]) -> Iterator[Span]:
    """The stretches around the cuts. Cuts with only white space between them, old ones too, become one."""
    marks = [Span(*found.span()) for found in re.finditer(re.escape(CUT), text)]
    runs: list[tuple[int, int, bool]] = []
    for start, end, new in sorted([(*span, True) for span in spans] + [(*mark, False) for mark in marks]):
        if runs and not text[runs[-1][1] : start].strip():
            runs[-1] = (runs[-1][0], max(runs[-1][1], end), runs[-1][2] or new)
        else:
            runs.append((start, end, new))
    position = 0
    for start, end, new in runs:
        if new:
            yield Span(position, start)
            position = end
    yield Span(position, len(text))


def _cells_in(text: str, kept: Span, cells: list[Span], substrate: Substrate) -> Iterator[Span]:
    """Whole cells as they are, and new ones for what is left of those that a cut went through."""
    whole = {cell for cell in cells if kept.start <= cell.start and cell.end <= kept.end}
    yield from whole
    for cell in set(cells) - whole:
        rest = Span(max(cell.start, kept.start), min(cell.end, kept.end))
        for start, end in substrate.cells(rest.of(text)):
            piece = Span(rest.start + start, rest.start + end)
            if not any(other.start <= piece.start and piece.end <= other.end for other in whole):
                yield piece
