"""An entry as the store holds it, with the owner's corrections. Everything above the store reads these shapes."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

VECTOR_TYPE = "<f2"
"""A vector is stored as 16-bit floats."""

CorrectionKind = Literal["done", "dismissed", "open", "snoozed", "same", "namesake", "person", "no person", "muted"]


@dataclass(frozen=True, slots=True)
class StoredEntry:
    """An entry's own row. `store.tables.EntryRow` explains the fields."""

    id: str
    number: int
    version: str
    source_id: str
    stamp: str | None
    occurred_at: datetime
    author: str | None
    tags: tuple[str, ...]
    private: bool
    text: str


class StoredPassage(NamedTuple):
    """A passage with all that was derived from it. `marks` is None after an upgrade and `vector` after an erasure,
    until they are derived again.
    """

    id: int
    entry_id: str
    start: int
    end: int
    analysis: bytes
    marks: bytes | None
    vector: bytes | None


class Correction(NamedTuple):
    """The owner's word on the sentence or the name at `start:end`. It holds none of their words.

    `value` is the day that a snooze ends, or a random id that the corrections about one person share.
    """

    start: int
    end: int
    kind: CorrectionKind
    value: str = ""
