"""Spellings that are probably meant as the same word."""

from itertools import groupby
from string import ascii_lowercase

from rapidfuzz.distance import OSA

_SHORTEST = 4  # among shorter words, one letter's difference is usually another word
_LONG = 9
_LONG_BY_EAR = 7
_SOUND_ALIKE = {"s": "zc", "z": "s", "c": "ks", "k": "c", "i": "y", "y": "i"}


def near_spelling(word: str, other: str) -> bool:
    """Whether two folded words differ by a slip of the pen: one, or two in a long word."""
    if word != other and len(word) > 3 and _single(word) == _single(other):
        return True  # Anna and Ana
    shorter = min(len(word), len(other))
    if word == other or shorter < _SHORTEST or word[0] != other[0]:
        return False
    return OSA.distance(word, other, score_cutoff=2) <= (2 if shorter >= _LONG else 1)


def respellings(word: str) -> set[str]:
    """What a folded word may be written as, for looking up where words are kept only as hashes.

    These are one slip away. A long word may also have one letter for another that sounds like it.
    """
    heard = [
        word[:at] + other + word[at + 1 :]
        for at in range(1, len(word) if len(word) >= _LONG_BY_EAR else 0)
        for other in _SOUND_ALIKE.get(word[at], "")
    ]
    return {slip for one in (word, *heard) for slip in _slips(one) if len(slip) >= _SHORTEST} - {word}


def _slips(word: str) -> set[str]:
    """With a letter dropped, changed, added, or swapped with the next. The first letter stays."""
    letters = {"", *ascii_lowercase, *word}
    splits = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    swapped = {head + tail[1::-1] + tail[2:] for head, tail in splits}
    return swapped | {head + letter + rest for head, tail in splits for rest in (tail, tail[1:]) for letter in letters}


def _single(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]
