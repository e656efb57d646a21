"""The identifiers that a memory holds: what its owner would least like to leak."""

from collections import defaultdict
from collections.abc import Iterable

from reverie.life import Journal, Mention, ReadEntry
from reverie.overview.outline import Outline
from reverie.overview.quoting import telling
from reverie.reading.marks import SHAPES, Mark
from reverie.text.words import words

_MOST = 15


def identifiers(marks: Iterable[tuple[ReadEntry, Mark]], journal: Journal) -> list[Outline]:
    """Accounts, phones and addresses, then other codes; the rest of a long list share one subject."""
    found: dict[tuple[bool, str], list[Mention]] = defaultdict(list)
    for entry, mark in marks:
        if (shape := SHAPES[mark.flags]) != "link":
            found[shape == "code", "".join(words(mark.of(entry.text)))].append(journal.mention(entry, mark.span))
    ranked = [found[key] for key in sorted(found, key=lambda key: (key[0], -len(found[key]), -found[key][-1].position))]
    outlines = [
        Outline.of(journal.text_of(uses[-1]), uses, telling(uses, journal, most=2), journal) for uses in ranked[:_MOST]
    ]
    if rest := [use for uses in ranked[_MOST:] for use in uses]:
        outlines.append(Outline.of(f"{len(ranked) - _MOST:,} more", rest, telling(rest, journal), journal))
    return outlines
