"""Finding an identifier however it is spaced."""

from collections.abc import Iterator
from itertools import pairwise

from reverie.forgetting.topic.finding import Clue
from reverie.language.folding import Folded

_SEPARATORS = " -./()_,\n\t–"
_SHORT = 6  # a shorter number with a point or a slash in it is an amount or a date
_SUBSCRIBER = 9  # the digits of a phone number that stay the same with and without its country code
_WIDEST_GAP = 3


def is_identifier(key: str) -> bool:
    """Whether a topic, with its spaces and marks taken out, is a number or a code."""
    digits = sum(character.isdigit() for character in key)
    return key.isascii() and len(key) >= 4 and (digits >= 5 or (digits >= 2 and 3 * digits >= len(key)))


def number_clues(key: str, text: Folded) -> Iterator[Clue]:
    ending = key[-_SUBSCRIBER:] if key.isdigit() else key
    squeezed = text.plain
    for separator in _SEPARATORS:
        squeezed = squeezed.replace(separator, "")
    if ending not in squeezed:
        return
    offsets = [offset for offset, character in enumerate(text.plain) if character not in _SEPARATORS]
    found = squeezed.find(ending)
    while found >= 0:
        end = found + len(ending)
        is_whole = squeezed.endswith(key, 0, end)
        if clue := _clue(text, offsets[end - len(key) if is_whole else found : end], is_whole=is_whole):
            yield clue
        found = squeezed.find(ending, found + 1)


def _clue(text: Folded, offsets: list[int], *, is_whole: bool) -> Clue | None:
    start, end = offsets[0], offsets[-1] + 1
    span, written = text.original(start, end), text.plain[start:end]
    if span is None or any(after - before > _WIDEST_GAP + 1 for before, after in pairwise(offsets)):
        return None
    if not is_whole:
        return Clue(span, "ends in the same digits")
    runs_on = any(
        side.isascii() and side.isalnum() for side in (text.plain[start - 1 : start], text.plain[end : end + 1])
    )
    if len(offsets) < _SHORT and (runs_on or any(mark in written for mark in "./")):
        return None
    if runs_on:
        return Clue(span, "is part of a longer number")
    if ", " in written or ". " in written:
        return Clue(span, "has the same digits")
    return Clue(span, "has this number", certain=True)
