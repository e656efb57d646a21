"""What a memory takes and gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, TypeVar

from reverie.times import When

Item = TypeVar("Item")

Progress = Callable[[int, int], None]
"""Told how many are done, and how many there are."""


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
    """Text as the person wrote it, with `[…]` where something was erased."""

    id: str
    source_id: str
    text: str
    occurred_at: datetime
    author: str | None
    tags: tuple[str, ...]
    private: bool
    cells: tuple[Occurrence, ...]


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
class Hit:
    """The passage of one entry that fits a query best. `why` names the signals behind it."""

    entry_id: str
    source_id: str
    text: str
    occurred_at: datetime
    author: str | None
    cell_ids: tuple[str, ...]
    score: float
    confident: bool
    private: bool
    why: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Page(Generic[Item]):
    """Part of a list. Pass `next_cursor` back for the next part; it is None after the last."""

    items: list[Item]
    total: int
    next_cursor: str | None


@dataclass(frozen=True, slots=True)
class Skip:
    """A record that was left out: where it stands in its source, and why."""

    place: str
    reason: str


@dataclass(slots=True)
class Report:
    """What became of a batch or an import."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    skips: list[Skip] = field(default_factory=list)
    scrubbed: bool = True

    def skip(self, skip: Skip) -> None:
        self.skipped += 1
        self.skips.append(skip)


@dataclass(frozen=True, slots=True)
class Match:
    """A sentence, tag, author or whole entry (`part`) that a topic covers. Pass `ref` to `forget` to erase it."""

    ref: str
    entry_id: str
    source_id: str
    occurred_at: datetime
    part: str
    text: str
    cell_ids: tuple[str, ...]
    reason: str
    certain: bool
    private: bool


@dataclass(frozen=True, slots=True)
class Preview:
    """What forgetting a topic would cover. `note` says so if a kind of suggestion could not be made."""

    matches: list[Match]
    total: int
    next_cursor: str | None
    note: str | None


@dataclass(frozen=True, slots=True)
class Receipt:
    """What an erasure removed, and how far it reached. While `scrubbed` is false, old bytes are still on disk."""

    entries_deleted: int
    entries_changed: int
    cells_deleted: int
    cells_already_sent: int
    scrubbed: bool
    reached: tuple[str, ...]
    not_reached: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Event:
    """A line of the audit log: ids, counts and a time, never words. `model` is set on a disclosure."""

    id: str
    at: datetime
    action: str
    model: str | None
    counts: dict[str, int]
    entry_ids: tuple[str, ...]
    cell_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Settings:
    """A person's preferences."""

    timezone: str = "UTC"


@dataclass(frozen=True, slots=True)
class Month:
    """How many entries were written in a month (`2026-03`), by their own dates."""

    month: str
    entries: int


@dataclass(frozen=True, slots=True)
class Mark:
    """A point in a memory's history, to ask later what has changed since."""

    generation: str
    revision: int
