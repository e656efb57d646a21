"""The entries as the overview reads them, and the drafts that its sections are made of."""

import string
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from reverie.language.corpus import Corpus, Mention

Item = TypeVar("Item")

_MARKS = string.punctuation + "“”‘—–…«»。，！？、"


@dataclass(frozen=True, slots=True)
class Draft:
    """A subject before its lines are cut: the notes that it stands in, and the mentions to quote."""

    label: str
    notes: frozenset[int]
    quotes: Sequence[Mention]

    @classmethod
    def of(cls, label: str, mentions: Iterable[Mention], quotes: Sequence[Mention]) -> "Draft":
        return cls(label, frozenset(mention.note for mention in mentions), quotes)


class Reading(Corpus):
    @cached_property
    def notes_with(self) -> dict[str, list[int]]:
        """For each folded word, the notes that hold it."""
        found = defaultdict(list)
        for index, text in enumerate(self.texts):
            plain = text.plain.replace("o'clock", "oclock")
            for mark in _MARKS:
                plain = plain.replace(mark, " ")
            for word in set(plain.split()):
                found[word].append(index)
        return dict(found)

    def notes_with_any(self, words: Iterable[str]) -> list[int]:
        return sorted({index for word in words for index in self.notes_with.get(word, ())})

    def openings(self, notes: Iterable[int]) -> list[Mention]:
        """The first sentence of each of `notes`."""
        return [Mention(index, span) for index in notes for span in self.sentences(index)[:1]]

    def uses(self, word: str, notes: Iterable[int] | None = None) -> Iterator[Mention]:
        """Where a folded word stands, in `notes` or in all."""
        for index in self.notes_with.get(word, ()) if notes is None else notes:
            text = self.texts[index]
            for start in text.find(word):
                end = start + len(word)
                is_whole = not (text.plain[start - 1 : start].isalpha() or text.plain[end : end + 1].isalpha())
                if is_whole and (span := text.original(start, end)):
                    yield Mention(index, span)


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """At most `most` items, evenly apart, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / (most - 1))] for step in range(most)]


def most_written(drafts: Iterable[Draft], most: int) -> list[Draft]:
    return sorted(drafts, key=lambda draft: (-len(draft.notes), -max(draft.notes), draft.label))[:most]
