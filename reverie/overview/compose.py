"""Putting an overview together."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from reverie.life import Life, Mention, ReadEntry
from reverie.overview import named
from reverie.overview.facts import facts
from reverie.overview.habits import habits
from reverie.overview.identifiers import identifiers
from reverie.overview.outline import Outline, openings
from reverie.overview.quoting import LINES, line_around, telling
from reverie.overview.themes import themes, years
from reverie.reading.marks import Kind
from reverie.records import Line, Overview, Section, Subject
from reverie.stored import StoredEntry
from reverie.text import Span
from reverie.text.words import words
from reverie.topics import Finding, Meaning, cover

CellsUnder = Callable[[Sequence[tuple[StoredEntry, Span]]], list[tuple[str, ...]]]
Outlines = dict[str, list[Outline]]

TITLES = {
    "topic": "What you wrote",
    "facts": "About you",
    "people": "People and pets",
    "places": "Places",
    "names": "Other names",
    "themes": "Themes",
    "habits": "Habits",
    "years": "Year by year",
    "identifiers": "Numbers and addresses",
    "recent": "Entries",
}
_MOST_LEFT_OVER = 15  # while a memory is small enough, every entry is quoted somewhere
_TOPIC_LINES = 12
_BESIDE_A_TOPIC = 6


def overview(life: Life, cells_under: CellsUnder, about: str | None = None, meaning: Meaning | None = None) -> Overview:
    """Who and what a life is about, in its own words; or what it says `about` one topic."""
    if about is None:
        entries, outlines = life.entries, _of_everything(life)
    else:
        entries, outlines = _of_topic(about, life, cover(about, life, meaning))
    if not entries:
        return Overview(about, 0, None, None, ())
    shown = iter(subjects([one for section in outlines.values() for one in section], life, cells_under))
    sections = (Section(kind, TITLES[kind], tuple(next(shown) for _ in own)) for kind, own in outlines.items() if own)
    return Overview(about, len(entries), entries[0].stored.occurred_at, entries[-1].stored.occurred_at, tuple(sections))


def subjects(outlines: Sequence[Outline], life: Life, cells_under: CellsUnder) -> list[Subject]:
    """Each outline with its lines cut."""
    cut = {quote: quote._replace(span=line_around(quote, life)) for outline in outlines for quote in outline.quotes}
    quoted = {line: (life.entries[line.position].stored, line.span) for line in cut.values()}
    lines = {
        line: Line(
            span.of(entry.text),
            entry.id,
            entry.source_id,
            entry.occurred_at,
            cell_ids,
            entry.private,
            author=entry.author,
        )
        for (line, (entry, span)), cell_ids in zip(quoted.items(), cells_under(list(quoted.values())), strict=True)
    }

    def subject(outline: Outline) -> Subject:
        holds = set(outline.entries).__contains__
        first, last = (next(filter(holds, ends)).stored.occurred_at for ends in (life.entries, reversed(life.entries)))
        own = {cut[quote]: quote in outline.earlier for quote in outline.quotes}
        shown = tuple(replace(lines[line], earlier=True) if earlier else lines[line] for line, earlier in own.items())
        return Subject(outline.label, len(outline.entries), first, last, shown)

    return [subject(outline) for outline in outlines]


def _of_everything(life: Life) -> Outlines:
    latest = life.entries[: -LINES - 1 : -1]
    outlines = {
        "facts": facts(life),
        "people": named.people(life),
        "places": named.names("place", life),
        "names": named.names("other", life),
        "themes": themes(life),
        "habits": habits(life),
        "years": years(life),
        "identifiers": identifiers(life.marks(Kind.IDENTIFIER), life),
        "recent": [Outline("The latest", latest, openings(latest, life))],
    }
    quoted = {quote.position for section in outlines.values() for outline in section for quote in outline.quotes}
    rest = [entry for position, entry in enumerate(life.entries) if position not in quoted]
    if 0 < len(rest) <= _MOST_LEFT_OVER:
        outlines["recent"].append(Outline("Everything else", rest, openings(reversed(rest), life)))
    return outlines


def _of_topic(about: str, life: Life, findings: list[Finding]) -> tuple[list[ReadEntry], Outlines]:
    by_entry: dict[ReadEntry, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_entry[finding.entry].append(finding)
    within = {entry: [one.span for one in own if one.span] or entry.sentences for entry, own in by_entry.items()}
    sure: list[Mention] = []
    likely: list[Mention] = []
    for entry, own in by_entry.items():
        for finding in [one for one in own if one.span] or own[:1]:
            found = [life.mention(entry, finding.clues[0])] if finding.clues else openings([entry], life)
            (sure if finding.certain else likely).extend(found)
    topic = [
        Outline.of(label, found, telling(found, life, most=most), life)
        for label, found, most in ((about, sure, _TOPIC_LINES), ("Probably related", likely, _TOPIC_LINES // 2))
        if found
    ]
    asked = set(words(about))
    beside = {
        "people": named.people(life, within),
        "places": named.names("place", life, within),
        "names": named.names("other", life, within),
    }
    others = {kind: [one for one in own if asked.isdisjoint(words(one.label))] for kind, own in beside.items()}
    codes = ((one, mark) for one, own in within.items() for span in own for mark in one.marks(Kind.IDENTIFIER, span))
    beside = {kind: own[:_BESIDE_A_TOPIC] for kind, own in others.items()}
    return list(by_entry), {"topic": topic, **beside, "identifiers": identifiers(codes, life)}
