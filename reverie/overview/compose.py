"""Putting an overview together."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import regex

from reverie.language import Meaning, Note
from reverie.overview.records import Line, Overview, Section, Subject
from reverie.substrate import Span, sentences

CellsAt = Callable[[Sequence[tuple[str, Span]]], list[tuple[str, ...]]]


def overview(
    notes: Sequence[Note], cells_at: CellsAt, about: str | None = None, meaning: Meaning | None = None
) -> Overview:
    """Who and what `notes` are about, in their own words."""
    if about:
        notes = [note for note in notes if about.casefold() in note.text.casefold()]
    if not notes:
        return Overview(about, 0, None, None, ())
    named: dict[str, list[Note]] = defaultdict(list)
    for note in notes:
        for name in set(regex.findall(r"(?<=\p{Ll} )\p{Lu}\p{Ll}+", note.text)):
            named[name].append(note)
    top = sorted(named, key=lambda name: (-len(named[name]), name))[:12]
    shown = [
        (name, note, next(span for span in sentences(note.text) if name in span.of(note.text)))
        for name in top
        for note in named[name][-3:]
    ]
    lines = defaultdict(list)
    for (name, note, span), cells in zip(shown, cells_at([(note.id, span) for _, note, span in shown]), strict=True):
        lines[name].append(Line(span.of(note.text), note.id, note.source_id, note.occurred_at, cells, note.private))
    subjects = tuple(
        Subject(name, len(named[name]), named[name][0].occurred_at, named[name][-1].occurred_at, tuple(lines[name]))
        for name in top
    )
    sections = (Section("people", "People", subjects),) if subjects else ()
    return Overview(about, len(notes), notes[0].occurred_at, notes[-1].occurred_at, sections)
