"""A subject of the overview, before its lines are cut."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from reverie.life import Journal, Mention, ReadEntry


@dataclass(frozen=True, slots=True)
class Outline:
    """The entries that a subject stands in, each once, and the mentions to quote."""

    label: str
    entries: Collection[ReadEntry]
    quotes: Sequence[Mention]

    @classmethod
    def of(cls, label: str, mentions: Iterable[Mention], quotes: Sequence[Mention], journal: Journal) -> "Outline":
        return cls(label, {journal.entries[mention.position] for mention in mentions}, quotes)


def openings(entries: Iterable[ReadEntry], journal: Journal) -> list[Mention]:
    """The first sentence of each."""
    return [journal.mention(entry, span) for entry in entries for span in entry.sentences[:1]]


def most_written(outlines: Iterable[Outline], most: int) -> list[Outline]:
    """Of equals, the one that was quoted last."""
    quoted = (outline for outline in outlines if outline.quotes)
    return sorted(quoted, key=lambda one: (-len(one.entries), -max(one.quotes).position, one.label))[:most]
