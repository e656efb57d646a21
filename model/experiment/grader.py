"""Whether a reply is right. It uses nothing of the product, so old runs grade the same after the product changes."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

import regex

UNKNOWN = "unknown"
_DIGIT_GROUPING = re.compile(r"(?<=\d)(?:[ -]|,(?=\d{3}\b))(?=\d)")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"\d+(?:[.,:]\d+)+|{_UNSPACED}|[\w--{_UNSPACED}]+", regex.V1)


def is_right(reply: str, answers: Sequence[str], outdated: Sequence[str] = ()) -> bool:
    """The reply gives an answer, and hedges neither with "unknown" nor with an outdated one.

    A question without answers is unanswerable: there, the reply must open with "unknown".
    """
    if not answers:
        return words(reply)[:1] == [UNKNOWN]
    return holds(reply, answers) and not holds(reply, [UNKNOWN, *outdated])


def holds(text: str, answers: Sequence[str]) -> bool:
    """Whether one of `answers` stands in `text` as whole words. Case, spacing and punctuation don't count."""
    found = words(text)
    joined, edges = "".join(found), {0, *accumulate(map(len, found))}
    wanted = ["".join(words(answer)) for answer in answers]
    return any(joined.startswith(answer, at) and at + len(answer) in edges for answer in wanted for at in edges)


def words(text: str) -> list[str]:
    # Digit groups are closed up first, so that "8411 2503 7" can't pass for 84112503.
    return list(_WORD.findall(_DIGIT_GROUPING.sub("", unicodedata.normalize("NFKC", text).casefold())))
