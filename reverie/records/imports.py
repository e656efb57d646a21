"""What an import takes and reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from reverie.records.entries import Draft

Progress = Callable[[int, int], None]
"""Told how many are done, and how many there are."""


@dataclass(frozen=True, slots=True)
class NotePath:
    """Where a note lies. A dated section of a diary has the diary as its `folder`, and its date as its `name`.

    `titled` says that the text opens with a title, and `bare` that only a file's name is known, as of an upload.
    For a folder on this machine, `listing` gives the names in it.
    """

    folder: str
    name: str
    titled: bool = False
    bare: bool = False
    listing: Callable[[], Iterable[str]] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Found:
    """An entry as a source holds it, and the `place` that a report names it by.

    A source with ids sets `draft.source_id`. One without sets `stamp`: its own name and the entry's timestamp.
    Entries under one stamp are told apart by their text, and share one tombstone. A `note` is known by its path and
    its text instead, and its stamp only finds what format 1 stored.
    """

    draft: Draft
    place: str
    stamp: str | None = None
    note: NotePath | None = None


@dataclass(frozen=True, slots=True)
class Skip:
    """A record that was left out: where it stands in its source, and why."""

    place: str
    reason: str


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that an importer assumed or dropped, for the report's `notes`. It quotes no entry."""

    text: str


@dataclass(frozen=True, slots=True)
class Change:
    """What a dry run would do with the record at `place`: `action` is `add`, `update` or `make private`."""

    place: str
    action: str
    entry_id: str | None = None


@dataclass(slots=True)
class Report:
    """What became of a batch or an import. `notes` say what was assumed or dropped on the way."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    skips: list[Skip] = field(default_factory=list)
    scrubbed: bool = True
    notes: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    def skip(self, skip: Skip) -> None:
        self.skipped += 1
        self.skips.append(skip)
