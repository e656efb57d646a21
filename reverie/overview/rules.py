"""Ways of saying something, tried only where one of their key words stands."""

import re
from collections.abc import Iterator

from reverie.language.grammar import word_set
from reverie.overview.reading import Reading
from reverie.substrate import Span

_BEFORE = 50
_AFTER = 80


class Rule:
    def __init__(self, key_words: str, *patterns: str) -> None:
        self.key_words = word_set(key_words)
        self._pattern = re.compile("|".join(patterns), re.I)

    def matches(self, reading: Reading) -> Iterator[tuple[int, re.Match[str]]]:
        """Each match, with the index of its note."""
        for word in sorted(self.key_words):
            for index, span in reading.uses(word):
                nearby = self._pattern.finditer(
                    reading.notes[index].text, max(0, span.start - _BEFORE), span.end + _AFTER
                )
                yield from ((index, match) for match in nearby if span.overlaps(Span(*match.span())))
