"""What the person says of themselves that stays true: name, home, work, health, tastes."""

from collections import defaultdict
from dataclasses import replace

from reverie.life import Journal, Mention
from reverie.overview.outline import Outline, own_marks
from reverie.overview.quoting import latest
from reverie.reading.facts import LASTING
from reverie.reading.marks import Kind
from reverie.text.folding import fold
from reverie.text.lexicon import lexicon

_LINES = 4
_REPLACED = (Kind.HOME, Kind.WORK)
_HEALTH_LINES = 6


def facts(journal: Journal) -> list[Outline]:
    """Each kind of fact with its latest statements first, since those are the ones that still hold."""
    outlines = [
        _stated("Who you are", Kind.IDENTITY, journal),
        _stated("Home", Kind.HOME, journal),
        _stated("Work and study", Kind.WORK, journal),
        _health(journal),
        _stated("Likes and dislikes", Kind.TASTE, journal),
    ]
    return [outline for outline in outlines if outline.quotes]


def _stated(label: str, kind: Kind, journal: Journal) -> Outline:
    """A home or a job from before the latest change is marked as earlier."""
    found = [journal.mention(entry, mark.span) for entry, mark in own_marks(kind, journal)]
    outline = Outline.of(label, found, latest(found, journal, _LINES), journal)
    changes = (one.position for one in outline.quotes if kind in _REPLACED and _tells_of_a_change(one, journal))
    changed = next(changes, 0)
    return replace(outline, earlier=[one for one in outline.quotes if one.position < changed])


def _tells_of_a_change(mention: Mention, journal: Journal) -> bool:
    return bool(journal.entries[mention.position].marks(Kind.CHANGE, mention.span))


def _health(journal: Journal) -> Outline:
    """The latest word on each ailment: the lasting ones and the measured ones first, then the most frequent."""
    uses: dict[tuple[bool, str], list[Mention]] = defaultdict(list)
    for entry, mark in own_marks(Kind.HEALTH, journal):
        word = fold(mark.of(entry.text)).lstrip("0123456789 ")
        is_passing = word not in LASTING and word != "mg" and not word.startswith("blood ")
        uses[is_passing, lexicon().base(word)].append(journal.mention(entry, mark.span))
    quotes: list[Mention] = []
    for key in sorted(uses, key=lambda key: (key[0], -len(uses[key]), -uses[key][-1].position, key)):
        if len(quotes) < _HEALTH_LINES:
            quotes = latest([*quotes, uses[key][-1]], journal, _HEALTH_LINES)
    return Outline.of("Health", (use for found in uses.values() for use in found), quotes, journal)
