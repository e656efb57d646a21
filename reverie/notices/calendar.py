"""What falls due, what is coming and what is still open, whatever the agenda holds."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from reverie.life import Life, ReadEntry
from reverie.life.matters import Thread
from reverie.life.threads import MEANT, may_be_open, next_day
from reverie.notices.candidates import Candidate, Weight, matter, spoken
from reverie.notices.sequels import sequel
from reverie.reading.marks import Kind, Timing
from reverie.text import Span

AHEAD = 7  # days that the owner's list looks ahead

# Days of warning. Each comes once, so that nothing nags.
_WARNINGS = {"birthday": (7, 1), "deadline": (3, 1), "appointment": (1,)}
_REMINDERS = (7, 21, 60)  # days after an open matter was written, or fell due
_WEEKLY_HOLDS = timedelta(56)  # after that a routine is known, or over
_LISTED = timedelta(120)
_MOST_LISTED = 200
_REMINDED = 0.8  # how likely the words must be to open a matter


def due_and_coming(life: Life, day: date, *, listing: bool) -> Iterator[Candidate]:
    """With `listing`, also those that this day's briefing would pass over."""
    for lead in range(min(AHEAD, (date.max - day).days) + 1):
        due = day + timedelta(lead)
        for thread in life.threads.falling_on(due, known_on=day):
            is_told = lead == 0 or (lead in _WARNINGS[_sort(thread)] and thread.entry.day < day - timedelta(1))
            if thread.recurs == Timing.WEEKLY and (lead or day - thread.entry.day > _WEEKLY_HOLDS):
                continue
            if is_told or listing:
                weight = Weight.DUE if lead == 0 else Weight.COMING if is_told else Weight.LISTED
                status = life.threads.status(thread, day)
                line = Candidate.of(thread, status, "coming" if lead else "due", _reason(thread, day, due), weight)
                is_followed = lead == 0 and not listing and status.is_open
                yield replace(line, due=due, sequel=sequel(thread, status, life, day) if is_followed else None)


def open_matters(life: Life, day: date, *, listing: bool) -> Iterator[Candidate]:
    """A brief reminder, at longer and longer gaps, until it fades."""
    for thread in islice(life.threads.matters(day), _MOST_LISTED) if listing else _remindable(life, day):
        since = max(thread.entry.day, thread.due or date.min)
        is_coming = thread.due is not None and day <= thread.due <= day + timedelta(AHEAD)
        is_faded = day - since > _LISTED and thread.kind is not Kind.LOAN
        if not is_coming and not is_faded and (not listing or life.threads.meant(thread) >= MEANT):
            weight = Weight.LISTED if listing else Weight.REMINDER
            yield open_line(life, thread, day, weight)


def open_line(life: Life, thread: Thread, day: date, weight: Weight, beside: str = "") -> Candidate:
    due = next_day(thread, day)
    if thread.kind is Kind.DATE and due:
        status = life.threads.status(thread, day)
        return Candidate.of(thread, status, "coming" if due > day else "due", _reason(thread, day, due), weight)
    by = "" if due is None else f", {'for' if due >= day else 'which was for'} {spoken(due, day)}"
    reason = f"{matter(thread, day)}{beside}{by}; no later entry closes it"
    return Candidate.of(thread, life.threads.status(thread, day), "open", reason, weight)


def _remindable(life: Life, day: date) -> Iterator[Thread]:
    """What was given to someone, boxed as a task, or snoozed until today. A passing "I must" earns no reminder."""
    for entry in life.lookup(_snoozed_until)[day.isoformat()]:
        spans = [Span(start, end) for start, end, _, value in entry.corrections if value == day.isoformat()]
        matters = (thread for thread in life.threads.opened_by(entry) if may_be_open(thread, day))
        yield from (thread for thread in matters if any(map(thread.span.overlaps, spans)))
    for then in (day - timedelta(days) for days in _REMINDERS if day.toordinal() > days):
        undated = (one for entry in life.threads.written(then, then) for one in life.threads.opened_by(entry))
        for thread in (one for one in undated if one.when is None):
            is_owed = thread.kind in (Kind.PROMISE, Kind.LOAN) and life.threads.meant(thread) >= _REMINDED
            if is_owed or "☐" in thread.span.of(thread.entry.text):
                yield thread


def _snoozed_until(entry: ReadEntry) -> list[str]:
    return [correction.value for correction in entry.corrections if correction.kind == "snoozed"]


def _sort(thread: Thread) -> str:
    return "birthday" if thread.recurs == Timing.YEARLY else "deadline" if thread.is_deadline else "appointment"


def _reason(thread: Thread, day: date, due: date) -> str:
    lead = (due - day).days
    when = ("today", "tomorrow")[lead] if lead < 2 else f"on {due:%A} {spoken(due, day)}, in {lead} days"
    if thread.recurs == Timing.WEEKLY:
        when = f"every {due:%A}"
    elif thread.recurs == Timing.YEARLY and thread.due != due:
        when = f"on {due.day} {due:%B}, which comes round {when}"
    return f"this is {'due ' * thread.is_deadline}{when}, by your entry of {spoken(thread.entry.day, day)}"
