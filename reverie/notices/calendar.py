"""What falls due, what is coming and what is still open, whatever the agenda holds."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from reverie.life import Life
from reverie.life.matters import Thread
from reverie.life.threads import next_day
from reverie.notices.candidates import Candidate, Weight, matter, spoken
from reverie.reading.marks import Kind, Timing

AHEAD = 7  # days that the owner's list looks ahead

# Days of warning. Each comes once, so that nothing nags.
_WARNINGS = {"birthday": (7, 1), "deadline": (3, 1), "appointment": (1,)}
_REMINDERS = (7, 21, 60)  # days after an open matter was written, or fell due
_WEEKLY_HOLDS = timedelta(120)  # "every Tuesday" is not said for life
_LISTED = timedelta(120)
_MOST_LISTED = 60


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
                yield replace(line, due=due)


def open_matters(life: Life, day: date, *, listing: bool) -> Iterator[Candidate]:
    """A brief reminder, at longer and longer gaps, until it fades."""
    for number, thread in enumerate(life.threads.matters(day) if listing else _remindable(life, day)):
        since = max(thread.entry.day, thread.due or date.min)
        is_coming = thread.due is not None and day <= thread.due <= day + timedelta(AHEAD)
        is_faded = day - since > _LISTED and thread.kind is not Kind.LOAN
        if number < _MOST_LISTED and not is_coming and not is_faded:
            weight = Weight.LISTED if listing else Weight.REMINDER
            yield open_line(life, thread, day, weight)


def open_line(life: Life, thread: Thread, day: date, weight: Weight, beside: str = "") -> Candidate:
    due = next_day(thread, day)
    by = "" if due is None else f", {'for' if due >= day else 'which was for'} {spoken(due, day)}"
    reason = f"{matter(thread, day)}{beside}{by}; no later entry closes it"
    return Candidate.of(thread, life.threads.status(thread, day), "open", reason, weight)


def _remindable(life: Life, day: date) -> Iterator[Thread]:
    """What was given to someone, or boxed as a task. A passing "I must" earns no reminder."""
    for then in (day - timedelta(days) for days in _REMINDERS if day.toordinal() > days):
        undated = (one for entry in life.threads.written(then, then) for one in life.threads.opened_by(entry))
        for thread in (one for one in undated if one.when is None):
            if thread.kind in (Kind.PROMISE, Kind.LOAN) or "☐" in thread.span.of(thread.entry.text):
                yield thread


def _sort(thread: Thread) -> str:
    return "birthday" if thread.recurs == Timing.YEARLY else "deadline" if thread.is_deadline else "appointment"


def _reason(thread: Thread, day: date, due: date) -> str:
    lead = (due - day).days
    when = ("today", "tomorrow")[lead] if lead < 2 else f"on {due:%A}, in {lead} days"
    if thread.recurs == Timing.WEEKLY:
        when = f"every {due:%A}"
    elif thread.recurs == Timing.YEARLY and thread.due != due:
        when = f"on {due.day} {due:%B}, which comes round {when}"
    return f"you wrote on {spoken(thread.entry.day, day)} that this is {'due ' * thread.is_deadline}{when}"
