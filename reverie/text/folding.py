"""The one fold: text without case or accents, for comparing, with the way back to the original's offsets."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import regex

from reverie.text.tokens import Span

# ASCII, Han and Hangul syllables stay as they are, and are most of what is written.
_MAY_CHANGE = re.compile(r"[^\x00-\x7f\u4e00-\u9fff\uac00-\ud7a3]")
_JAMO = re.compile("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?")
# Accents, Hebrew and Arabic vowel points, and what is invisible. The vowel signs of other scripts tell words apart.
_DROPPED = regex.compile(r"[\u0300-\u036f\u0640\u064b-\u065f\u0670\ufe00-\ufe0f\p{Cf}]|(?=\p{Mn})\p{Hebrew}")
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ی": "ي", "ک": "ك"}
    | dict.fromkeys("‐‑", "-")
)
_APOSTROPHES = frozenset("’‘ʼ´＇")


def fold(text: str) -> str:
    """ "Zoë’s" and "ZOE'S" both become "zoe's", and every digit becomes an ASCII one."""
    return text.lower() if text.isascii() else Folded(text).plain


class Folded:
    """A text and its folded form.

    It is searched with `str.find`: `re` and `regex` keep the patterns they compile, and so would keep the topic.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        changes = {} if text.isascii() else {one: _fold_character(one) for one in set(_MAY_CHANGE.findall(text))}
        self._lengths = {character: len(plain) for character, plain in changes.items() if len(plain) != 1}
        composed = text if text.isascii() else _JAMO.sub(_syllable, text)
        if len(changes) > 8:
            plain = composed.translate(str.maketrans(changes))
        else:  # several times faster for a few
            plain = composed
            for character, replacement in changes.items():
                plain = plain.replace(character, replacement)
        self.plain = plain.lower()

    def find(self, plain: str) -> Iterator[int]:
        """Every offset in the folded form at which `plain` starts."""
        start = self.plain.find(plain)
        while start >= 0:
            yield start
            start = self.plain.find(plain, start + 1)

    def original(self, start: int, end: int) -> Span:
        """The characters of the text that a stretch of the folded form comes from."""
        if self._offsets is None:
            return Span(start, end)
        last = self._offsets[bisect_left(self._offsets, end)]
        return Span(bisect_right(self._offsets, start) - 1, bisect_right(self._offsets, last) - 1)

    def splits_a_character(self, start: int, end: int) -> bool:
        """As "weis" does in "Weiß"."""
        offsets = self._offsets
        return offsets is not None and any(offsets[bisect_left(offsets, at)] != at for at in (start, end))

    @cached_property
    def _offsets(self) -> "array[int] | None":
        if not self._lengths and len(self.plain) == len(self.text):
            return None
        lengths = [self._lengths.get(character, 1) for character in self.text]
        for letters in _JAMO.finditer(self.text):
            for at in range(letters.start() + 1, letters.end()):
                lengths[at] = 0
        return array("I", accumulate(lengths, initial=0))


def _syllable(letters: re.Match[str]) -> str:
    """A Mac writes Korean file names letter by letter."""
    return unicodedata.normalize("NFC", letters[0])


def _fold_character(character: str) -> str:
    if character in _APOSTROPHES:
        return "'"
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "So":
        return character  # or ™ would lengthen the word before it
    letters = unicodedata.normalize("NFKD", character.casefold()).casefold()
    return str(_DROPPED.sub("", letters)).translate(_PLAIN)
