"""What a memory takes and gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar, runtime_checkable

from reverie.times import When as When

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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


@dataclass(frozen=True, slots=True)
class Found:
    """An entry as a source holds it, and the `place` that a report names it by.

    A source with ids sets `draft.source_id`. One without sets `stamp`: its own name and the entry's timestamp.
    Entries under one stamp are told apart by their text, and share one tombstone.
    """

    draft: Draft
    place: str
    stamp: str | None = None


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
class Line:
    """The person's own words: a verbatim slice of one entry, with the cells under it."""

    text: str
    entry_id: str
    source_id: str
    occurred_at: datetime
    cell_ids: tuple[str, ...]
    private: bool


@dataclass(frozen=True, slots=True)
class Subject:
    """Someone or something written about in `count` entries, with a few telling lines."""

    label: str
    count: int
    first_seen: datetime
    last_seen: datetime
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Section:
    """Subjects of one `kind`, under a `title` to show."""

    kind: str
    title: str
    subjects: tuple[Subject, ...]


@dataclass(frozen=True, slots=True)
class Overview:
    """What a memory holds, as a whole or `about` one topic. Sections with nothing to show are left out."""

    about: str | None
    entries: int
    first_seen: datetime | None
    last_seen: datetime | None
    sections: tuple[Section, ...]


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
class Checkpoint:
    """A point in a memory's history, to ask later what has changed since."""

    generation: str
    revision: int


Mark = Checkpoint
"""Its name in `Memory.mark`."""


@runtime_checkable
class Embedder(Protocol):
    """What turns text into vectors. `Reverie.open` takes one, or a model's name."""

    @property
    def name(self) -> str:
        """What is stored with the vectors, so that those of two models are never mixed."""

    @property
    def loaded(self) -> bool: ...

    def load(self) -> None:
        """Make the model ready, downloading it the first time. Raises `ModelUnavailable`."""

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """One unit vector for each text, from the whole of it."""
