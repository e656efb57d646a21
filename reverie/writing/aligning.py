"""Carrying an entry's cuts over to a new version of its note, by the sentences that survive around them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from reverie.text import CUT, Span, overlapping, sentences
from reverie.writing.cutting import without
from reverie.writing.traces import Size, size_of

_REACH = 10_000  # how far on the rest of a cut sentence is looked for, which keeps the search linear
_AFTER_A_CUT = regex.compile(rf"(?r){regex.escape(CUT)}\s*+")


class Carried(NamedTuple):
    """`unsure` says that words were left out which may be new, since the erased ones could not be told from them."""

    text: str
    unsure: bool


def carry_cuts(held: str, sizes: Collection[Size], text: str) -> Carried:
    """`text` without what was cut from `held`. `sizes` are those of the sentences that the cuts touched.

    What stands where a cut stood is suspect. If every erased sentence is found there by its size, only those go.
    Otherwise all of it goes, and so does any new sentence of an erased one's size, since that may have moved.
    """
    pieces, arriving = sentences(held), sentences(text)
    anchors = _anchors(held, pieces, text, arriving)
    gaps = list(_gaps(held, anchors, text))
    suspects = [(sentence, gap) for gap in gaps for sentence in overlapping(arriving, gap)]
    size = {sentence: size_of(sentence.of(text)) for sentence in arriving}
    wanted = set(sizes)
    if not Counter(sizes) - Counter(size[sentence] for sentence in {sentence for sentence, _ in suspects}):
        spans = [_within(sentence, gap, text) for sentence, gap in suspects if size[sentence] in wanted]
        return Carried(without(text, [span for span in spans if span.of(text)]), len(spans) > len(sizes))
    moved = {piece.of(held) for piece in pieces if piece not in anchors}
    spans = [_within(sentence, gap, text) for sentence, gap in suspects if sentence.of(text) not in moved]
    spans = [span for span in spans if span.of(text)]
    unsure = bool(spans)
    seen = {*(sentence for sentence, _ in suspects), *anchors.values()}
    spans += [one for one in arriving if size[one] in wanted and one not in seen and one.of(text) not in moved]
    # A mark stays where the note has lost the words too, in case an older copy of it is imported.
    emptied = [gap.end for gap in gaps if not gap.of(text).strip()]
    return Carried(_with_marks(text, spans, emptied), unsure)


def cut_by_size(held: str, sizes: Collection[Size], text: str) -> tuple[str, list[Size]]:
    """For a note that took over words from `held`: `text` without its new sentences of those sizes, and their sizes."""
    known, wanted = {piece.of(held) for piece in sentences(held)}, set(sizes)
    new = {one: size_of(one.of(text)) for one in sentences(text) if one.of(text) not in known}
    found = {one: size for one, size in new.items() if size in wanted}
    return without(text, found), list(found.values())


def _anchors(held: str, pieces: list[Span], text: str, arriving: list[Span]) -> dict[Span, Span]:
    """Where the surviving pieces stand in `text`, in order: whole sentences, and between them parts of cut ones."""
    numbers: dict[str, int] = {}
    old = [numbers.setdefault(piece.of(held), len(numbers)) for piece in pieces]
    new = [numbers.setdefault(sentence.of(text), len(numbers)) for sentence in arriving]
    anchors: dict[Span, Span] = {}
    done = position = 0
    for block in Levenshtein.editops(old, new).as_matching_blocks():
        end = arriving[block.b].start if block.size else len(text)
        anchors |= _found_between(held, pieces[done : block.a], text, Span(position, end))
        done = block.a + block.size
        anchors.update(zip(pieces[block.a : done], arriving[block.b : block.b + block.size], strict=True))
        position = arriving[block.b + block.size - 1].end if block.size else position
    return anchors


def _found_between(held: str, pieces: list[Span], text: str, within: Span) -> dict[Span, Span]:
    """A piece that follows a cut is placed as late as it can be, since the erased words may hold it too."""
    latest: dict[Span, int] = {}
    end = within.end
    for piece in reversed(pieces):
        words = piece.of(held)
        if (at := text.rfind(words, max(within.start, end - _REACH - len(words)), end)) >= 0:
            latest[piece] = end = at
    found: dict[Span, Span] = {}
    position = within.start
    for piece, at in reversed(latest.items()):
        words = piece.of(held)
        if not _AFTER_A_CUT.match(held, 0, piece.start):
            at = text.find(words, position, at + len(words))
        found[piece], position = Span(at, at + len(words)), at + len(words)
    return found


def _gaps(held: str, anchors: dict[Span, Span], text: str) -> Iterator[Span]:
    """The stretches of `text` between the anchors on either side of a cut."""
    was = now = 0
    for piece, place in [*anchors.items(), (Span(len(held), len(held)), Span(len(text), len(text)))]:
        if CUT in held[was : piece.start]:
            yield Span(now, place.start)
        was, now = piece.end, place.end


def _with_marks(text: str, spans: list[Span], places: list[int]) -> str:
    """`text` without `spans`, and with a mark of its own, set off by a space, at each of `places`."""
    pieces = (text[start:end] for start, end in pairwise([0, *places, len(text)]))
    shifted = [Span(*(at + bisect_right(places, span.start) * 2 for at in span)) for span in spans]
    # Each place gets two spaces, of which the mark takes the one that faces away from the words.
    marks = [place + 2 * index + (place == len(text)) for index, place in enumerate(places)]
    return without("  ".join(pieces), shifted + [Span(at, at + 1) for at in marks])


def _within(sentence: Span, gap: Span, text: str) -> Span:
    start, end = max(sentence.start, gap.start), min(sentence.end, gap.end)
    words = text[start:end]
    start += len(words) - len(words.lstrip())
    return Span(start, start + len(words.strip()))
