"""What an importer yields, beside a `Skip` for each record that it leaves out."""

from dataclasses import dataclass

from reverie.records import Draft


@dataclass(frozen=True, slots=True)
class Found:
    """An entry as a source holds it, and the `place` that a report names it by.

    A source with ids sets `draft.source_id`. One without sets `stamp`: its own name and the entry's timestamp.
    Entries under one stamp are told apart by their text, and share one tombstone.
    """

    draft: Draft
    place: str
    stamp: str | None = None
