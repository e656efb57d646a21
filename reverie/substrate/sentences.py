"""Sentences: what a cell stays inside, and what a topic is forgotten by."""

from collections.abc import Iterator

from reverie.substrate.tokens import Span, stretches, tokens_within

STOPS = frozenset(".!?…。！？؟।॥։።")
CLOSERS = frozenset("\"'”’»)]}」』）")

_CONTINUERS = frozenset(",;:—–")
_ABBREVIATIONS = frozenset(
    "mr mrs ms dr prof st sr jr mt capt col gen lt sgt rev vs e.g i.e cf approx ca "  # noqa: SIM905
    "dhr mevr mw ir drs bijv o.a d.w.z nr mme mlle z.b bzw".split()
)
_WRAPPED_LINE = 50  # a line this long that stops in mid-sentence was wrapped, not ended


def sentences(text: str) -> list[Span]:
    """Every sentence of `text`, in order. Together they hold all its tokens."""
    return [Span(run[0].start, run[-1].end) for run in tokens_by_sentence(text)]


def tokens_by_sentence(text: str) -> Iterator[list[Span]]:
    for stretch in stretches(text):
        found = tokens_within(text, stretch)
        first = 0
        for index in range(1, len(found)):
            if _line_ends(text, found[index - 1], found[index]) or _stop_precedes(text, found, first, index):
                yield found[first:index]
                first = index
        if found:
            yield found[first:]


def _line_ends(text: str, before: Span, after: Span) -> bool:
    breaks = text.count("\n", before.end, after.start)
    if breaks != 1:
        return breaks > 1
    line = text[max(0, before.end - _WRAPPED_LINE) : before.end]
    wrapped = len(line) == _WRAPPED_LINE and "\n" not in line
    return not (wrapped and (text[after.start].islower() or line.endswith(",")))


def _stop_precedes(text: str, found: list[Span], first: int, index: int) -> bool:
    """Whether the sentence that began at token `first` has ended before token `index`."""
    last = text[found[index - 1].end - 1]
    if last not in STOPS and last not in CLOSERS:
        return False
    following = text[found[index].start]
    touching = found[index - 1].end == found[index].start
    if following in STOPS or following in _CONTINUERS or (touching and following in CLOSERS):
        return False
    stop = index - 1
    while stop > max(first, index - 4) and found[stop].of(text) in CLOSERS:
        stop -= 1
    mark = found[stop].of(text)
    if stop == first or mark[0] not in STOPS:
        return False
    if following.islower() and (stop < index - 1 or mark == "…" or len(mark) > 1):
        return False  # “Why?” she asked; and then... nothing
    return mark != "." or not _is_abbreviation(found[stop - 1].of(text), following, opens=stop - 1 == first)


def _is_abbreviation(word: str, following: str, *, opens: bool) -> bool:
    if word.lower() in _ABBREVIATIONS and (len(word) == 1 or not word.isupper()):
        return True
    if len(word) == 1 and word.isupper():
        return word != "I"  # an initial
    if opens and word.isdigit() and len(word) <= 2:
        return True  # the number of a list item
    shortened = word == "etc" or "." in word or (word.istitle() and len(word) <= 4)
    return shortened and not following.isupper() and following.isascii()
