"""Which entries have a word, a name or a kind of mark."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from itertools import filterfalse
from operator import attrgetter
from typing import Any, TypeVar

from reverie.life.entries import ReadEntry

Key = TypeVar("Key", bound=Hashable)
Summary = TypeVar("Summary")
Entries = tuple[ReadEntry, ...]

IN_TIME = attrgetter("order")


class Lookup(Mapping[Key, Entries]):
    """For each key its entries, oldest first. A key that no entry has gives none."""

    def __init__(self, keys_of: Callable[[ReadEntry], Iterable[Key]], oldest_first: Iterable[ReadEntry] = ()) -> None:
        self._keys_of = keys_of
        found: dict[Key, list[ReadEntry]] = defaultdict(list)
        for entry in oldest_first:
            for key in frozenset(keys_of(entry)):
                found[key].append(entry)
        self._found = {key: tuple(own) for key, own in found.items()}
        self._summaries: dict[Key, Any] = {}

    def __getitem__(self, key: Key) -> Entries:
        return self._found.get(key, ())

    def __contains__(self, key: object) -> bool:
        return key in self._found

    def __iter__(self) -> Iterator[Key]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def counts(self) -> Iterator[tuple[Key, int]]:
        return zip(self._found, map(len, self._found.values()), strict=True)

    def summary(self, key: Key, summarize: Callable[[Key, Entries], Summary]) -> Summary:
        """Worked out once, and kept until one of the key's entries changes. A lookup has one kind of summary."""
        if key not in self._found:
            return summarize(key, ())
        if key not in self._summaries:
            self._summaries[key] = summarize(key, self._found[key])
        found: Summary = self._summaries[key]
        return found

    def updated(self, gone: Collection[ReadEntry], come: Iterable[ReadEntry]) -> "Lookup[Key]":
        """A new lookup, which shares all that stayed the same. This one is left as it is, for those who read it."""
        added = Lookup(self._keys_of, sorted(come, key=IN_TIME))._found
        thinned, left_out = {key for entry in gone for key in self._keys_of(entry)}, set(gone)
        new = Lookup(self._keys_of)
        new._found, new._summaries = self._found.copy(), self._summaries.copy()
        for key in thinned | added.keys():
            old, later = new._found.pop(key, ()), added.get(key, ())
            kept = tuple(filterfalse(left_out.__contains__, old)) if key in thinned else old
            if kept or later:
                new._found[key] = _merged(kept, later)
            new._summaries.pop(key, None)
        return new


def _merged(kept: Entries, come: Entries) -> Entries:
    if not (kept and come) or kept[-1].order < come[0].order:
        return kept + come
    merged = list(kept)
    for entry in come:
        insort(merged, entry, key=IN_TIME)
    return tuple(merged)
