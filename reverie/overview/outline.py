"""A subject of the overview, before its lines are cut."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from reverie.life import Journal, Mention, ReadEntry
from reverie.reading.marks import Kind, Mark


@dataclass(frozen=True, slots=True)
class Outline:
    """The entries that a subject stands in, each once, and the mentions to quote."""

    label: str
    entries: Collection[ReadEntry]
    quotes: Sequence[Mention]
    earlier: Collection[Mention] = ()  # those of the quotes that no longer hold

    @classmethod
    def of(cls, label: str, mentions: Iterable[Mention], quotes: Sequence[Mention], journal: Journal) -> "Outline":
        return cls(label, {journal.entries[mention.position] for mention in mentions}, quotes)


def own_marks(kind: Kind, journal: Journal) -> Iterator[tuple[ReadEntry, Mark]]:
    """In an entry with an author, "I" is that author and not the owner."""
    return ((entry, mark) for entry, mark in journal.marks(kind) if not entry.stored.author)


def openings(entries: Iterable[ReadEntry], journal: Journal) -> list[Mention]:
    """The first sentence of each."""
    return [journal.mention(entry, span) for entry in entries for span in entry.sentences[:1]]


def most_written(outlines: Iterable[Outline], most: int) -> list[Outline]:
    """Those with the most entries first and, among equals, the one with the latest quote."""
    quoted = (outline for outline in outlines if outline.quotes)
    return sorted(quoted, key=lambda one: (-len(one.entries), -max(one.quotes).position, one.label))[:most]
