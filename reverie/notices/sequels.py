"""The latest word on what falls due: the present that is hidden, the form that is half filled in."""

from collections.abc import Iterator
from datetime import date, timedelta

from reverie.life import Life, ReadEntry
from reverie.life.matters import Thread
from reverie.life.threads import Status
from reverie.notices.candidates import Candidate, Weight, spoken
from reverie.reading.cues import Scan
from reverie.reading.marks import Timing
from reverie.text import Span
from reverie.text.words import content_terms

_LATELY = timedelta(21)
_ALIKE = 0.55  # a link's likeness, from which most are about the thread, if they fit no other one better


def sequel(thread: Thread, status: Status, life: Life, day: date) -> Candidate | None:
    """Where the latest word can't be told, none is, since an earlier one may no longer hold."""
    if thread.recurs == Timing.WEEKLY:
        return None
    told = (status.doubt or thread).entry
    found = (*_alike(thread, life, day), *_of_the_day(thread, life, day))
    later = [(entry, words) for entry, words in found if entry.order > told.order and day - entry.day <= _LATELY]
    if not later:
        return None
    entry, words = max(later, key=lambda one: one[0].order)
    reason = f"may add to what you wrote on {spoken(thread.entry.day, day)}"
    line = Candidate.at(entry, words, "due", reason, Weight.NEWS, day)
    return line if _may_be_told(line, life, day) else None


def _may_be_told(line: Candidate, life: Life, day: date) -> bool:
    """An entry that names a day is a plan of its own, and is told on that day."""
    opened = (thread for thread in life.threads.opened_by(line.entry) if thread.context.overlaps(line.span))
    return (
        line.status.is_open
        and not line.entry.stored.author
        and not any(person.muted for person in life.threads.linker.people_in(line.entry, line.span))
        and all(thread.when is None and life.threads.is_open(thread, day) for thread in opened)
    )


def _alike(thread: Thread, life: Life, day: date) -> Iterator[tuple[ReadEntry, Span]]:
    """Each with its sentence that has most of the thread's words."""
    for link in life.threads.links(thread, day):
        if link.features["likeness"] > _ALIKE and link.features.get("ahead of its rivals", 0) > 0:
            sentences, text = link.entry.sentences_over(link.span), link.entry.text
            shared = [len(content_terms(one.of(text)).intersection(thread.context_stems)) for one in sentences]
            yield link.entry, sentences[shared.index(max(shared))]


def _of_the_day(thread: Thread, life: Life, day: date) -> Iterator[tuple[ReadEntry, Span]]:
    """Before a birthday, "hidden until the day" needs to share no word with it."""
    for entry in life.threads.written(max(day, date.min + _LATELY) - _LATELY, day) if thread.recurs else ():
        yield from ((entry, cue) for cue in Scan(entry.text).spans("the_day")[:1])
