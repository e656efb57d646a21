"""An entry as the store holds it, with the owner's corrections. Everything above the store reads these shapes."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

VECTOR_TYPE = "<f2"
"""A vector is stored as 16-bit floats."""

CorrectionKind = Literal["done", "dismissed", "open", "snoozed", "same", "namesake", "person", "no person", "muted"]
NoteState = Literal["whole", "cut", "edited"]


class StoredNote(NamedTuple):
    """What recognises an entry's note at the next import.

    `source`, `folder` and `name` are hashes, so they can confirm a guess at the note's path. `cuts` has the size of
    each sentence that a cut touched, in tokens and in characters, and nothing else of it.
    """

    source: str
    folder: str
    name: str
    date: str  # as the note gave it; empty if it gave none
    titled: bool  # the text opens with a title, which a new name would change
    state: NoteState = "whole"  # "cut" also if only a label was taken; "edited" if the text was rewritten here
    cuts: tuple[tuple[int, int], ...] = ()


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
    note: StoredNote | None = None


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
