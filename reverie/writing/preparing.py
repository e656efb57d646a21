"""The slow part of a write, done before it takes the lock: cutting new texts, reading them and embedding them."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import islice
from operator import call
from typing import NamedTuple, TypeVar

from reverie.scope import Scope
from reverie.stored import StoredEntry
from reverie.text import Span, passages
from reverie.writing.revising import Reading, readings

Result = TypeVar("Result")

_HEAD_START = 24  # passages that are embedded while the others are still being cut


class Cut(NamedTuple):
    entry: StoredEntry
    cells: Sequence[Span]
    passages: list[Span]


class Prepared(NamedTuple):
    entry: StoredEntry
    cells: Sequence[Span]
    readings: list[Reading]


def prepare(
    scope: Scope, new: Sequence[tuple[StoredEntry, Sequence[Span]]], *, embed: bool
) -> tuple[list[Prepared], dict[str, bytes]]:
    """`new` holds entries, each with the cells that it came with, if any. Also gives the vectors, by their text.

    An embedder runs without the interpreter's lock, so a second thread cuts and reads while this one embeds.
    """

    def cut(entry: StoredEntry, given: Sequence[Span]) -> Cut:
        cells = given or scope.substrate.cells(entry.text)
        return Cut(entry, cells, passages(entry.text, cells))

    reader = ThreadPoolExecutor(1)
    try:
        cuts = [_begun(reader, partial(cut, *one)) for one in new]
        prepared = [_begun(reader, partial(_read, one)) for one in cuts]
        texts = (span.of(one.entry.text) for one in map(call, cuts if embed else ()) for span in one.passages)
        vectors = scope.vectors(list(islice(texts, _HEAD_START)))
        vectors |= scope.vectors([text for text in texts if text not in vectors])
        return list(map(call, prepared)), vectors
    finally:
        reader.shutdown(cancel_futures=True)


def _begun(reader: ThreadPoolExecutor, work: Callable[[], Result]) -> Callable[[], Result]:
    """Gives what waits for the result. Once the main thread has ended, no pool takes work, so it is done here."""
    try:
        return reader.submit(work).result
    except RuntimeError:
        return cache(work)


def _read(cut: Callable[[], Cut]) -> Prepared:
    entry, cells, runs = cut()
    return Prepared(entry, cells, readings(entry, runs))
