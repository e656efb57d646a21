"""The one reading of an entry."""

from datetime import date

from reverie.reading import facts, introductions, names, statements, timing
from reverie.reading.activities import activities
from reverie.reading.cues import Scan
from reverie.reading.intents import intents
from reverie.reading.marks import SHAPES, Kind, Mark
from reverie.reading.voice import Voice
from reverie.text.blocks import quotations, sections
from reverie.text.identifiers import identifiers


def read(text: str, written_on: date) -> list[Mark]:
    """Every mark of `text`, in order. It needs no embedder and no other entry."""
    scan = Scan(text)
    cased = names.with_capitals(scan)
    blocks = [
        *(Mark(Kind.HEADING, *heading, 0, *body) for heading, body in sections(text)),
        *(Mark(Kind.QUOTATION, *span) for span in quotations(text)),
    ]
    voice, tenses = Voice(scan, cased, blocks), timing.Tenses(scan)
    own = list(facts.facts(scan, voice))
    found = [
        *blocks,
        *statements.moods(scan, voice, tenses),
        *statements.statements(scan, voice),
        *statements.amounts(scan),
        *intents(scan),
        *own,
        *activities(scan, voice, tenses, [mark for mark in own if mark.kind == Kind.HEALTH]),
        *names.names(scan, cased),
        *names.relations(scan),
        *introductions.roles(cased),
        *introductions.aliases(cased),
        *timing.dated(scan, tenses, written_on),
        *(Mark(Kind.IDENTIFIER, *span, SHAPES.index(shape)) for shape, span in identifiers(text)),
    ]
    return sorted(set(found), key=lambda mark: (mark.start, mark))
