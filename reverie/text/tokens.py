"""Tokens: words, numbers and marks, in any script."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, Protocol, TypeVar

import regex

CUT = "[…]"
"""Stands in an entry where words were erased. It is no token, and no cell reaches across it."""

LONGEST_TOKEN = 256

_START, _END = attrgetter("start"), attrgetter("end")
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]"
"""The scripts that leave no space between words."""

_LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"
_RUN = rf"{_LETTER}[{_LETTER}\p{{M}}\u00ad\u200c\u200d]*+"
_POSSESSIVE = rf"['’][sS](?!{_LETTER})"
_JOINER = rf"(?:[-_./@+]|(?<=\d)[,:](?=\d)|(?!{_POSSESSIVE})['’])"
_TOKEN = regex.compile(rf"{_RUN}(?:{_JOINER}{_RUN})*+|(?<={_LETTER}){_POSSESSIVE}|\.{{2,}}|(?=\S)\X", regex.V1)
_WORD = regex.compile(r"[\p{L}\p{N}\p{So}]")


class Span(NamedTuple):
    """A stretch of text, in characters, so that erasing never depends on the tokenizer."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Spanning(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


_Spanning = TypeVar("_Spanning", bound=Spanning)


def overlapping(spans: Sequence[_Spanning], span: Span) -> Sequence[_Spanning]:
    """Those of `spans` that overlap `span`. They must be in order, by their ends as well as their starts."""
    first = bisect_right(spans, span.start, key=_END)
    return spans[first : bisect_left(spans, span.end, first, key=_START)]


def tokens(text: str) -> list[Span]:
    """Every token of `text`, in order. Only white space and cuts lie between them."""
    return [token for stretch in stretches(text) for token in tokens_within(text, stretch)]


def stretches(text: str) -> Iterator[Span]:
    """The parts of `text` between its cuts."""
    start = 0
    for part in text.split(CUT):
        yield Span(start, start + len(part))
        start += len(part) + len(CUT)


def tokens_within(text: str, stretch: Span) -> list[Span]:
    found = []
    for match in _TOKEN.finditer(text, *stretch):
        start, end = match.span()
        while end - start > LONGEST_TOKEN:
            found.append(Span(start, start + LONGEST_TOKEN))
            start += LONGEST_TOKEN
        found.append(Span(start, end))
    return found


def has_words(text: str) -> bool:
    """Whether there is a letter, a digit or an emoji: something to remember."""
    return _WORD.search(text) is not None
