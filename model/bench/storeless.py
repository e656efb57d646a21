"""Entries read into a life without a store or a model, for the pure views."""

from datetime import UTC, datetime, timedelta
from typing import Any

from reverie import Substrate
from reverie.life import Life, ReadEntry
from reverie.stored import StoredEntry, StoredPassage
from reverie.text import passages
from reverie.writing.revising import with_readings

FIRST = datetime(2024, 1, 1, tzinfo=UTC)


def stored(
    number: int,
    text: str,
    at: datetime = FIRST,
    author: str | None = None,
    tags: tuple[str, ...] = (),
    private: bool = False,
) -> StoredEntry:
    return StoredEntry(str(number), number, "", str(number), None, at, author, tags, private, text)


def read_entry(entry: StoredEntry) -> ReadEntry:
    spans = passages(entry.text, Substrate().cells(entry.text))
    return ReadEntry(entry, with_readings(entry, [StoredPassage(0, entry.id, *at, b"", None, None) for at in spans]))


def life_of(*texts: str, days: float = 1, **labels: Any) -> Life:
    """One entry for each text, `days` apart. An entry's id is its position."""
    return Life(read_entry(stored(at, text, FIRST + timedelta(at * days), **labels)) for at, text in enumerate(texts))
