"""Putting an overview together."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from reverie.forgetting.topic import Finding, cover
from reverie.language import Meaning, Note
from reverie.language.corpus import Mention
from reverie.language.folding import fold, words
from reverie.overview.facts import facts
from reverie.overview.habits import habits
from reverie.overview.held import held
from reverie.overview.named import named
from reverie.overview.quoting import LINES, line_around, telling
from reverie.overview.reading import Draft, Reading
from reverie.overview.records import Line, Overview, Section, Subject
from reverie.overview.themes import themes, years
from reverie.substrate import Span

CellsAt = Callable[[Sequence[tuple[str, Span]]], list[tuple[str, ...]]]
Drafts = dict[str, list[Draft]]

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


def overview(
    notes: Sequence[Note], cells_at: CellsAt, about: str | None = None, meaning: Meaning | None = None
) -> Overview:
    """Who and what `notes` are about, in their own words; or what they say `about` one topic."""
    if about is None:
        reading = Reading(notes)
        drafts = _of_everything(reading) if notes else {}
    else:
        reading, drafts = _of_topic(about, notes, cover(about, notes, meaning))
    if not reading.notes:
        return Overview(about, 0, None, None, ())
    first, last = reading.notes[0].occurred_at, reading.notes[-1].occurred_at
    return Overview(about, len(reading.notes), first, last, _sections(drafts, reading, cells_at))


def _of_everything(reading: Reading) -> Drafts:
    names = named(reading)
    latest = range(len(reading.notes))[: -LINES - 1 : -1]
    drafts = {
        "facts": facts(reading),
        "people": names["person"],
        "places": names["place"],
        "names": names["other"],
        "themes": themes(reading),
        "habits": habits(reading),
        "years": years(reading),
        "identifiers": held(reading),
        "recent": [Draft("The latest", frozenset(latest), reading.openings(latest))],
    }
    quoted = {quote.note for section in drafts.values() for draft in section for quote in draft.quotes}
    rest = [index for index in range(len(reading.notes)) if index not in quoted]
    if 0 < len(rest) <= _MOST_LEFT_OVER:
        drafts["recent"].append(Draft("Everything else", frozenset(rest), reading.openings(reversed(rest))))
    return drafts


def _of_topic(about: str, notes: Sequence[Note], findings: list[Finding]) -> tuple[Reading, Drafts]:
    by_entry = defaultdict(list)
    for finding in findings:
        by_entry[finding.entry_id].append(finding)
    reading = Reading([_only(note, by_entry[note.id]) for note in notes if note.id in by_entry])
    sure: list[Mention] = []
    likely: list[Mention] = []
    for index, note in enumerate(reading.notes):
        sentences = [finding for finding in by_entry[note.id] if finding.span]
        for finding in sentences or by_entry[note.id][:1]:
            found = [Mention(index, finding.clue)] if finding.clue else reading.openings([index])
            (sure if finding.certain else likely).extend(found)
    topic = [
        Draft.of(label, found, telling(found, reading, most=most))
        for label, found, most in ((about, sure, _TOPIC_LINES), ("Probably related", likely, _TOPIC_LINES // 2))
        if found
    ]
    asked = set(words(fold(about)))
    names = {
        sort: [draft for draft in drafts if asked.isdisjoint(words(fold(draft.label)))][:_BESIDE_A_TOPIC]
        for sort, drafts in named(reading).items()
    }
    beside = {"people": names["person"], "places": names["place"], "names": names["other"]}
    return reading, {"topic": topic, **beside, "identifiers": held(reading)}


def _only(note: Note, findings: list[Finding]) -> Note:
    """The note with all but the found sentences blanked out, so that offsets stay as they are."""
    kept = ""
    for span in (finding.span for finding in findings if finding.span):
        kept = kept.ljust(span.start, "\n") + span.of(note.text)
    return replace(note, text=kept or note.text)


def _sections(drafts: Drafts, reading: Reading, cells_at: CellsAt) -> tuple[Section, ...]:
    notes = reading.notes
    quotes = (quote for section in drafts.values() for draft in section for quote in draft.quotes)
    cut = {quote: Mention(quote.note, line_around(quote, reading)) for quote in quotes}
    shown = list(dict.fromkeys(cut.values()))
    lines = {}
    for line, cell_ids in zip(shown, cells_at([(notes[index].id, span) for index, span in shown]), strict=True):
        note = notes[line.note]
        lines[line] = Line(line.span.of(note.text), note.id, note.source_id, note.occurred_at, cell_ids, note.private)

    def subject(draft: Draft) -> Subject:
        first, last = notes[min(draft.notes)].occurred_at, notes[max(draft.notes)].occurred_at
        own = dict.fromkeys(cut[quote] for quote in draft.quotes)
        return Subject(draft.label, len(draft.notes), first, last, tuple(lines[line] for line in own))

    return tuple(Section(kind, TITLES[kind], tuple(map(subject, each))) for kind, each in drafts.items() if each)
