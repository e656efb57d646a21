"""Ways of saying something, tried only where one of their key words stands."""

import re
from collections.abc import Iterator

from reverie.overview.reading import Reading
from reverie.substrate import Span

_BEFORE = 50
_AFTER = 80


class Rule:
    """`key_words` are folded, with _ for the space in a key of two words."""

    def __init__(self, key_words: str, *patterns: str) -> None:
        self._keys = [key.replace("_", " ") for key in key_words.split()]
        self._pattern = re.compile("|".join(patterns), re.I)

    def matches(self, reading: Reading) -> Iterator[tuple[int, re.Match[str]]]:
        """Each match, with the index of its note."""
        for key in self._keys:
            for index, span in reading.uses(key, reading.notes_with.get(key.partition(" ")[0], ())):
                nearby = self._pattern.finditer(
                    reading.notes[index].text, max(0, span.start - _BEFORE), span.end + _AFTER
                )
                yield from ((index, match) for match in nearby if span.overlaps(Span(*match.span())))
