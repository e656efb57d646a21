"""What an importer yields, beside a `Skip` for each record that it leaves out."""

from dataclasses import dataclass

from reverie.records import Draft

UNDATED = "undated"
"""In a stamp, in place of the timestamp: alone, or followed by a slash and a hash of the record's name."""


@dataclass(frozen=True, slots=True)
class Found:
    """An entry as a source holds it, and the `place` that a report names it by.

    A source with ids sets `draft.source_id`. One without sets `stamp`: its own name and the entry's timestamp.
    Entries under one stamp are told apart by their text, and share one tombstone.
    """

    draft: Draft
    place: str
    stamp: str | None = None


def is_undated(stamp: str) -> bool:
    """Whether nothing at all tells the entries under this stamp apart, but their text."""
    return stamp.endswith(f":{UNDATED}")


def is_named(stamp: str) -> bool:
    """Whether it holds a hash of a name, which could confirm a guess at the person's words."""
    return f":{UNDATED}/" in stamp
