"""The latest word on what falls due: the present that is hidden, the form that is half filled in."""

from collections.abc import Iterator
from datetime import date, timedelta

from reverie.life import Life, ReadEntry
from reverie.life.matters import Thread, context_of
from reverie.life.threads import owners_word
from reverie.reading.cues import Scan
from reverie.reading.marks import Timing
from reverie.text import Span

_LATELY = timedelta(21)
_ALIKE = 0.55  # a link's likeness, from which most are about the thread, if they fit no other one better


def sequel(thread: Thread, life: Life, day: date) -> tuple[ReadEntry, Span] | None:
    """A later entry that names a day of its own is another plan, and is told on that day."""
    if thread.recurs == Timing.WEEKLY:
        return None
    found = [
        (entry, span)
        for entry, span in (*_alike(thread, life, day), *_of_the_day(thread, life, day))
        if day - entry.day <= _LATELY and entry.order > thread.entry.order and not entry.stored.author
        if not any(other.when for other in life.threads.opened_by(entry) if other.context.overlaps(span))
        if owners_word(entry, span, day) in (None, "open")
    ]
    return max(found, key=lambda one: one[0].order, default=None)


def _alike(thread: Thread, life: Life, day: date) -> Iterator[tuple[ReadEntry, Span]]:
    for link in life.threads.links(thread, day):
        if link.features["likeness"] > _ALIKE and link.features.get("ahead of its rivals", 0) > 0:
            yield link.entry, link.span


def _of_the_day(thread: Thread, life: Life, day: date) -> Iterator[tuple[ReadEntry, Span]]:
    """Before a birthday, "hidden until the day" needs to share no word with it."""
    for entry in life.threads.written(max(day, date.min + _LATELY) - _LATELY, day) if thread.recurs else ():
        scan = Scan(entry.text)
        for cue in scan.spans("the_day")[:1]:
            yield entry, context_of(entry, scan.sentence_at(cue.start), cue)
