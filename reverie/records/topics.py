"""Previews and overviews."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Match:
    """A sentence, tag, author, source_id or whole entry (`part`) that a topic covers. `forget` erases it by `ref`.

    `holds_more` says that the sentence also tells of something else. Where the topic's `clause` can go and leave the
    rest true, `clause_ref` erases just that.
    """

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
    holds_more: bool = False
    clause: str | None = None
    clause_ref: str | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    """What forgetting a topic would cover. `note` says so if a kind of suggestion could not be made."""

    matches: list[Match]
    total: int
    next_cursor: str | None
    note: str | None


@dataclass(frozen=True, slots=True)
class Line:
    """A verbatim slice of one entry, with the cells under it. Without an `author`, it is the person's own words.

    A fact is `earlier` if a later line tells of a change.
    """

    text: str
    entry_id: str
    source_id: str
    occurred_at: datetime
    cell_ids: tuple[str, ...]
    private: bool
    earlier: bool = False
    author: str | None = None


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
