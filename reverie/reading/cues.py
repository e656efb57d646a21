"""Cues: the turns of phrase that a language's data gives for each kind of statement."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from reverie.text import Span, overlapping, sentences
from reverie.text.languages import ENGLISH, Language, language_of
from reverie.text.words import words

_PART = re.compile(r"\{([a-z_]+)\}")
_PLAIN_WORD = re.compile(r"[a-z]{3,}")
_SAME_LENGTH = str.maketrans({"İ": "i", "’": "'"})


class Scan:
    """One text while it is read."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lower = text.translate(_SAME_LENGTH).lower()  # with the same offsets
        self.language = language_of(words(text))
        self.sentences = sentences(text)
        self._plain_words = set(_PLAIN_WORD.findall(self.lower))

    def words_that(self, fit: Callable[[str], bool]) -> list[Span]:
        """Where the fitting words stand, among those of three or more unaccented letters. Each is tested once."""
        found = set(filter(fit, self._plain_words))
        return [Span(*word.span()) for word in _PLAIN_WORD.finditer(self.lower) if word[0] in found] if found else []

    def sentence_at(self, offset: int) -> Span:
        """The sentence that holds `offset`, or that character alone if it lies in a cut."""
        here = Span(offset, offset + 1)
        return next(iter(overlapping(self.sentences, here)), here)

    def cues(self, name: str, within: Span | None = None) -> Iterator[re.Match[str]]:
        """English cues are tried in every text, since many people mix it in."""
        for language in dict.fromkeys((ENGLISH, self.language)):
            if pattern := _pattern(language, name):
                yield from pattern.finditer(self.lower, *within or (0, len(self.lower)))

    def spans(self, name: str) -> list[Span]:
        return sorted(Span(*match.span()) for match in self.cues(name))


@cache
def _pattern(language: Language, name: str) -> re.Pattern[str] | None:
    pattern = "|".join(language.data.get("cues", {}).get(name, ()))
    while _PART.search(pattern):
        pattern = _PART.sub(lambda part: language.data["parts"][part[1]], pattern)
    return re.compile(rf"\b(?=\w)(?<!\w')(?:{pattern})(?!\w)") if pattern else None
