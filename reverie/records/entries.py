"""Entries and their cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, TypeVar

from reverie.times import When

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Draft:
    """An entry on its way in. Under a known `source_id`, a field left at None keeps its value."""

    text: str
    occurred_at: When | None = None
    source_id: str | None = None
    author: str | None = None
    tags: Sequence[str] | None = None
    private: bool | None = None
    force: bool = False


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One place in an entry where a cell stands. `id` is the cell's; `start` and `end` count code points."""

    id: str
    template: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Entry:
    """Text as the person wrote it, with `[…]` where something was erased. `version` is new at each change."""

    id: str
    source_id: str
    text: str
    occurred_at: datetime
    author: str | None
    tags: tuple[str, ...]
    private: bool
    cells: tuple[Occurrence, ...]
    version: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Written:
    """An entry after a write. While `scrubbed` is false, the words that it replaced are still on disk."""

    entry: Entry
    added: bool
    scrubbed: bool


@dataclass(frozen=True, slots=True)
class Cell:
    """A few words of one sentence, and where they were seen. `last_sent` is when they last went to a model."""

    id: str
    template: str
    count: int
    first_seen: datetime
    last_seen: datetime
    entry_ids: tuple[str, ...]
    last_sent: datetime | None


@dataclass(frozen=True, slots=True)
class Month:
    """How many entries were written in a month (`2026-03`), by their own dates."""

    month: str
    entries: int


@dataclass(frozen=True, slots=True)
class Page(Generic[Item]):
    """Part of a list. Pass `next_cursor` back for the next part; it is None after the last."""

    items: list[Item]
    total: int
    next_cursor: str | None
