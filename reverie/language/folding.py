"""Text without its case and accents, for comparing, with the way back to the original's offsets."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import regex

from reverie.substrate import Span

# Han, kana without a voicing mark and ASCII never decompose, and are most of what is written.
_MAY_CHANGE = re.compile(r"[^\x00-\x7f\u4e00-\u9fff]")
# Accents, Hebrew and Arabic vowel points, and what is invisible. The vowel signs of other scripts tell words apart.
_DROPPED = regex.compile(r"[\u0300-\u036f\u0640\u064b-\u065f\u0670\ufe00-\ufe0f\p{Cf}]|(?=\p{Mn})\p{Hebrew}")
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ی": "ي", "ک": "ك"}
    | dict.fromkeys("‐‑", "-")
)
_APOSTROPHES = frozenset("’‘ʼ´＇")
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")


def fold(text: str) -> str:
    """ "Zoë’s" and "ZOE'S" both become "zoe's"."""
    return text.lower() if text.isascii() else _apply(_changes(text), text)


def words(text: str) -> list[str]:
    """The runs of letters and digits in `text`."""
    found: list[str] = _WORD.findall(text)
    return found


def _changes(text: str) -> dict[str, str]:
    return {character: _fold_character(character) for character in set(_MAY_CHANGE.findall(text))}


def _apply(changes: dict[str, str], text: str) -> str:
    for character, plain in changes.items():
        text = text.replace(character, plain)
    return text.lower()


def _fold_character(character: str) -> str:
    if character in _APOSTROPHES:
        return "'"
    if unicodedata.category(character) == "So":
        return character  # or ™ would lengthen the word before it
    return str(_DROPPED.sub("", unicodedata.normalize("NFKD", character.casefold()).casefold())).translate(_PLAIN)


class Folded:
    """A text and its folded form.

    It is searched with `str.find`: `re` and `regex` keep the patterns they compile, and so would keep the topic.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._changes = {} if text.isascii() else _changes(text)
        self.plain = _apply(self._changes, text)

    def find(self, plain: str) -> Iterator[int]:
        """Every offset in the folded form at which `plain` starts."""
        start = self.plain.find(plain)
        while start >= 0:
            yield start
            start = self.plain.find(plain, start + 1)

    def original(self, start: int, end: int) -> Span | None:
        """Where a stretch of the folded form stands in the text, or None if it splits a character."""
        if self._offsets is None:
            return Span(start, end)
        first, last = bisect_right(self._offsets, start) - 1, bisect_left(self._offsets, end)
        if self._offsets[first] != start or self._offsets[last] != end:
            return None
        return Span(first, bisect_right(self._offsets, end) - 1)

    @cached_property
    def _offsets(self) -> list[int] | None:
        lengths = {character: len(plain) for character, plain in self._changes.items()}
        if all(length == 1 for length in lengths.values()):
            return None
        return [0, *accumulate(lengths.get(character, 1) for character in self.text)]
