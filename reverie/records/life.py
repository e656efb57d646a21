"""What a memory makes of a life: its people, and what is worth telling on a day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from reverie.records.topics import Line


@dataclass(frozen=True, slots=True)
class Occasion:
    """An event or a mail of the day. `people` are names or mail addresses, and `id` is the caller's own."""

    title: str
    people: Sequence[str] = ()
    details: str = ""
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """A line worth telling: the person's own words, with a `reason` for people to read.

    `kind` is `due` (today), `coming`, `open`, `person`, `subject` or `pattern`. `state` is `open`, `done` or
    `dismissed`. `item_id` is that of the occasion which it bears on, and `also_for` has those of other occasions which
    got no line because theirs is this one.
    """

    id: str
    kind: str
    reason: str
    due: date | None
    state: str
    text: str
    occurred_at: datetime
    entry_id: str
    source_id: str
    cell_ids: tuple[str, ...]
    private: bool
    author: str | None = None
    snoozed_until: date | None = None
    item_id: str | None = None
    also_for: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Person:
    """One human or pet, under all their names, in `count` entries.

    `not_in` has the entries that the owner says mean a namesake. Only `Memory.person` fills `lines`, `notices` and
    `mentions`.
    """

    id: str
    name: str
    other_names: tuple[str, ...]
    relation: str | None
    addresses: tuple[str, ...]
    count: int
    first_seen: datetime
    last_seen: datetime
    muted: bool = False
    lines: tuple[Line, ...] = ()
    notices: tuple[Notice, ...] = ()
    mentions: tuple[Line, ...] = ()
    not_in: tuple[str, ...] = ()
