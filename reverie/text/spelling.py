"""Spellings that are probably meant as the same word."""

from itertools import groupby

from rapidfuzz.distance import OSA

_SHORTEST = 4  # among shorter words, one letter's difference is usually another word
_LONG = 9


def near_spelling(word: str, other: str) -> bool:
    """Whether two folded words differ by a slip of the pen: one, or two in a long word."""
    if word != other and len(word) > 3 and _single(word) == _single(other):
        return True  # Anna and Ana
    shorter = min(len(word), len(other))
    if word == other or shorter < _SHORTEST or word[0] != other[0]:
        return False
    return OSA.distance(word, other, score_cutoff=2) <= (2 if shorter >= _LONG else 1)


def _single(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]
