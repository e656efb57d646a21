"""Habits: what the person says they do regularly, and what they write down doing again and again."""

from collections import defaultdict

from reverie.life import Life, Mention
from reverie.overview.outline import Outline, most_written, own_marks
from reverie.overview.quoting import telling
from reverie.reading.marks import Kind
from reverie.text.folding import fold
from reverie.text.languages import ENGLISH

_MOST = 10
_WEEKDAYS = ENGLISH.words("weekdays", "dates")


def habits(life: Life) -> list[Outline]:
    found: dict[str, list[Mention]] = defaultdict(list)
    for entry, mark in own_marks(Kind.HABIT, life):
        found[_label(fold(mark.of(entry.text)))].append(life.mention(entry, mark.span))
    for series in life.series:
        own = [life.mention(entry, mark.span) for entry, mark in series.sightings]
        if not series.is_ailment:
            found[series.name.title()] += own
    frequent = sorted(found, key=lambda label: (-len(found[label]), -found[label][-1].position, label))[:_MOST]
    return most_written((Outline.of(one, found[one], telling(found[one], life), life) for one in frequent), _MOST)


def _label(plain: str) -> str:
    first, *rest = (word.title() if word.removesuffix("s") in _WEEKDAYS else word for word in plain.split())
    return " ".join([first.title(), *rest])
