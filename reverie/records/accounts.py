"""What a memory says of its own keeping."""

from dataclasses import dataclass
from datetime import datetime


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
    """A line of the audit log: ids, counts and a time, never words. `model` is set on a disclosure.

    The `outcome` of a send is `answered` or `failed`; it stays `sending` if the process stopped meanwhile.
    """

    id: str
    at: datetime
    action: str
    model: str | None
    counts: dict[str, int]
    entry_ids: tuple[str, ...]
    cell_ids: tuple[str, ...]
    outcome: str | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    """A person's preferences."""

    timezone: str = "UTC"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A point in a memory's history, to ask later what has changed since."""

    generation: str
    revision: int
