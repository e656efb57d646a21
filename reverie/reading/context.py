"""The words on either side of a stretch of text, and what they say about it."""

from dataclasses import dataclass

import regex

from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.grammar import TITLES

_REACH = 60
_WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)?"
_BEFORE = regex.compile(rf"(?r)(?:({_WORD})[./]?[ \t]+)?(?:({_WORD})[./]?[ \t]+)?")
_AFTER = regex.compile(rf"(['’](?:[sSd]|ll)\b)?(?:[ \t]+({_WORD}))?(?:[ \t]+({_WORD}))?")
_OPENING = regex.compile(r"""(?r)(?:^|[.!?…:\n。！？\]]|["“‘«])[^\p{L}\p{N},;]*""")


@dataclass(frozen=True, slots=True)
class Context:
    """Up to two words each way, as written, and no further than the next punctuation. A missing word is ""."""

    earlier: str
    before: str
    after: str
    later: str
    possessive: bool
    opens: bool


def opens_sentence(text: str, offset: int) -> bool:
    """Whether a word here would have a capital in any case."""
    if offset > 2 and text[offset - 2].islower() and text[offset - 1] == " ":
        return False
    return _OPENING.match(text, max(0, offset - _REACH), offset) is not None


def context(text: str, span: Span) -> Context:
    reach = max(0, span.start - _REACH)
    earlier, before = _BEFORE.match(text, reach, span.start).groups("")
    if not before:
        earlier, before = "", earlier
    if (
        before[:1].isupper()
        and opens_sentence(text, text.rfind(before, reach, span.start))
        and fold(earlier) not in TITLES
    ):
        earlier = ""
    opens = fold(before) not in TITLES and opens_sentence(text, span.start)
    possessive, after, later = _AFTER.match(text, span.end, span.end + _REACH).groups("")
    return Context("" if opens else earlier, "" if opens else before, after, later, bool(possessive), opens)
