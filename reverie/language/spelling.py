"""Spellings that are probably meant as the same word."""

from itertools import groupby

_SHORTEST = 4  # among shorter words, one letter's difference is usually another word
_LONG = 9


def near_spelling(word: str, other: str) -> bool:
    """Whether two folded words differ by a slip of the pen: one, or two in a long word."""
    if word != other and len(word) > 3 and _single(word) == _single(other):
        return True  # Anna and Ana
    shorter = min(len(word), len(other))
    if word == other or shorter < _SHORTEST or word[0] != other[0]:
        return False
    return _within(word, other, 2 if shorter >= _LONG else 1)


def _single(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def _within(word: str, other: str, slips: int) -> bool:
    if word == other:
        return True
    if slips == 0 or abs(len(word) - len(other)) > slips:
        return False
    same = next((index for index, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), None)
    if same is None:
        return True
    word, other = word[same:], other[same:]
    repairs = [(word[1:], other), (word, other[1:]), (word[1:], other[1:]), (word[1::-1] + word[2:], other)]
    return any(_within(*repair, slips - 1) for repair in repairs)
