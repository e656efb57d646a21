"""One person's entries with their marks, at one revision, and the ways to look them up."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from threading import RLock
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from reverie.life.entries import ReadEntry, form
from reverie.life.lookup import IN_TIME, Key, Lookup
from reverie.life.once import once
from reverie.reading.marks import Kind, Mark, Timing
from reverie.reading.relations import CLOSE_RELATIONS
from reverie.stored import VECTOR_TYPE
from reverie.text import Span
from reverie.text.dates import DateOrder, usual_order
from reverie.text.folding import fold
from reverie.text.phrases import Place, places
from reverie.text.words import words


class Mention(NamedTuple):
    """A stretch of the entry at this position in time."""

    position: int
    span: Span


class Journal:
    """It never changes, so a view can read it without a lock. A lookup is built at its first use and then kept up."""

    def __init__(self, entries: Iterable[ReadEntry] = (), zone: str = "UTC") -> None:
        self.entries = sorted(entries, key=IN_TIME)
        self.zone = zone
        self.lock = RLock()  # so that many requests at once work nothing out twice
        self._lookups: dict[Callable[[ReadEntry], Iterable[Any]], Lookup[Any]] = {}

    def updated(self, entry_ids: Collection[str], come: Sequence[ReadEntry], zone: str) -> Self:
        """With `come` in place of the entries that have these ids."""
        gone = [entry for entry in self.entries if entry.id in entry_ids]
        new = type(self)([*(entry for entry in self.entries if entry.id not in entry_ids), *come], zone)
        new._lookups = {keys_of: lookup.updated(gone, come) for keys_of, lookup in self._lookups.copy().items()}
        return new

    def lookup(self, keys_of: Callable[[ReadEntry], Iterable[Key]]) -> Lookup[Key]:
        """The entries by the keys that a module-level function gives for each."""
        if keys_of not in self._lookups:
            with self.lock:
                if keys_of not in self._lookups:
                    self._lookups[keys_of] = Lookup(keys_of, self.entries)
        return self._lookups[keys_of]

    @property
    def by_word(self) -> Lookup[str]:
        return self.lookup(_words)

    @property
    def by_term(self) -> Lookup[int]:
        """By the `term` of each content word's stem."""
        return self.lookup(_terms)

    @property
    def by_name(self) -> Lookup[str]:
        """By the form of each name, and by "my mother" for each relation."""
        return self.lookup(_names)

    @once
    def positions(self) -> dict[str, int]:
        return {entry.id: position for position, entry in enumerate(self.entries)}

    @once
    def vectors(self) -> NDArray[np.float32]:
        """A row for each entry: the vector of its first passage, or zeros while that is still to come."""
        packed = [(entry.passages[0].vector if entry.passages else None) or b"" for entry in self.entries]
        size = max(map(len, packed), default=0)
        rows = np.frombuffer(b"".join([one.ljust(size, b"\0") for one in packed]), VECTOR_TYPE)
        return rows.astype(np.float32).reshape(len(packed), size // np.dtype(VECTOR_TYPE).itemsize)

    def marks(self, kind: Kind) -> Iterator[tuple[ReadEntry, Mark]]:
        """Every mark of a kind, oldest first."""
        return ((entry, mark) for entry in self.lookup(_kinds)[kind] for mark in entry.marks(kind))

    def mention(self, entry: ReadEntry, span: Span) -> Mention:
        return Mention(self.positions[entry.id], span)

    def text_of(self, mention: Mention) -> str:
        return mention.span.of(self.entries[mention.position].text)

    def holding(self, letters: str) -> list[int]:
        """The positions of the entries whose folded text has these letters, as a word or within one."""
        if not (letters.isascii() and letters.isalnum()):
            return [position for position, entry in enumerate(self.entries) if letters in entry.folded.plain]
        by_word = self.by_word
        return sorted({self.positions[entry.id] for word in by_word if letters in word for entry in by_word[word]})

    def places(self, phrase: Sequence[str]) -> Iterator[tuple[int, Place]]:
        """Each place where the folded words of `phrase` stand, with the position of its entry."""
        for position in self.holding(max(phrase, key=len)):
            yield from ((position, place) for place in places(phrase, self.entries[position].folded))

    def uses(self, word: str, among: Iterable[ReadEntry] | None = None) -> Iterator[Mention]:
        """Where a folded word stands by itself, in these entries or in all."""
        for entry in self.by_word[word] if among is None else among:
            yield from (self.mention(entry, place.span) for place in places([word], entry.folded) if not place.doubt)

    @once
    def date_order(self) -> DateOrder:
        shown = self.lookup(_date_orders)
        return usual_order(len(shown[Timing.DAY_FIRST]), len(shown[Timing.MONTH_FIRST]), self.zone)

    def dates(self, entry: ReadEntry, within: Span | None = None) -> list[Mark]:
        """The entry's date marks, with 7/9 settled by this person's habit."""
        return [mark for mark in entry.marks(Kind.DATE, within) if _is_meant(mark, self)]


def _is_meant(mark: Mark, journal: Journal) -> bool:
    is_day_first = bool(mark.flags & Timing.DAY_FIRST)
    return not mark.flags & Timing.AMBIGUOUS or is_day_first == (journal.date_order == "dmy")


def relation_form(entry: ReadEntry, mark: Mark) -> str:
    """The form of a relation mark: "my mother" for "Mum"."""
    return f"my {CLOSE_RELATIONS[fold(mark.of(entry.text))]}"


def _words(entry: ReadEntry) -> set[str]:
    return set(words(entry.text))


def _terms(entry: ReadEntry) -> Iterable[int]:
    return entry.terms


def _names(entry: ReadEntry) -> list[str]:
    found = [*entry.names, *[relation_form(entry, mark) for mark in entry.marks(Kind.RELATION)]]
    return [*found, author] if entry.stored.author and (author := form(entry.stored.author)) else found


def _kinds(entry: ReadEntry) -> Iterable[int]:
    return entry.kinds


def _date_orders(entry: ReadEntry) -> set[int]:
    clear = (mark.flags for mark in entry.marks(Kind.DATE) if not mark.flags & Timing.AMBIGUOUS)
    return {flags & (Timing.DAY_FIRST | Timing.MONTH_FIRST) for flags in clear}
