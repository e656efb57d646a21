"""One person's entries, as one request reads them. It is dropped with the request."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from reverie.language.folding import Folded, words
from reverie.language.introductions import Introduction, introductions
from reverie.language.notes import Note
from reverie.language.phrases import Place, places
from reverie.substrate import Span, sentences


class Mention(NamedTuple):
    """A stretch of the note with this index."""

    note: int
    span: Span


class Corpus:
    def __init__(self, notes: Sequence[Note]) -> None:
        self.notes = notes
        self.texts = [Folded(note.text) for note in notes]
        self._sentences: dict[int, list[Span]] = {}

    def places(self, phrase: Sequence[str]) -> Iterator[tuple[int, Place]]:
        """Each place where the folded words of `phrase` stand, with the index of its note."""
        for index, text in enumerate(self.texts):
            if all(word in text.plain for word in phrase):
                yield from ((index, place) for place in places(phrase, text))

    def sentences(self, index: int) -> list[Span]:
        if index not in self._sentences:
            self._sentences[index] = sentences(self.notes[index].text)
        return self._sentences[index]

    def sentences_over(self, index: int, span: Span) -> list[Span]:
        found = self.sentences(index)
        first = bisect_right(found, span.start, key=lambda sentence: sentence.end)
        return found[first : bisect_right(found, span.end - 1, key=lambda sentence: sentence.start)]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        chunks: set[str] = set()
        for text in self.texts:
            chunks.update(text.plain.split())
        return frozenset(words(" ".join(chunks)))

    @cached_property
    def introductions(self) -> list[Introduction]:
        return introductions(self.notes)
