"""Threads: each matter through time, until a later entry moves, cancels or closes it, or its owner does."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from math import exp, log, log1p

from reverie.fitted import weighed
from reverie.life.entries import ReadEntry
from reverie.life.journal import Journal
from reverie.life.links import Features, Link, Linker
from reverie.life.matters import OPENINGS, Thread, opened_by
from reverie.life.people import People
from reverie.reading.marks import Kind, Timing
from reverie.stored import CorrectionKind
from reverie.text import Span
from reverie.text.dates.days import Unit, shift

SURE, DOUBTFUL = 0.7, 0.5
"""How likely an ending must be to be taken, and to be shown beside what it may have ended."""

SURE_BEFORE_ITS_DAY = 0.85
"""It takes more to end what is still to come, since a day that goes untold can't be made up for."""

MEANT = 0.3
"""How likely words must be to open a matter, for it to be listed."""

WORTH_WEIGHING = 0.1
"""Without an entry that is this likely to have closed it, a matter stays open, however old."""

_FOLLOWED = 200  # entries after a thread in which its ending is looked for
_REMEMBERED = timedelta(365)  # an undated matter that is older is let go
_OVERDUE = timedelta(30)


@dataclass(frozen=True, slots=True)
class Status:
    """Where a thread stands on a day. `ending` is the later entry that is likeliest to have ended it."""

    odds: float = 0
    ending: Link | None = None
    owners_word: CorrectionKind | None = None
    sure: float = SURE

    @property
    def is_open(self) -> bool:
        return self.owners_word == "open" or (self.owners_word is None and self.odds < self.sure)

    @property
    def doubt(self) -> Link | None:
        is_doubtful = self.owners_word is None and DOUBTFUL <= self.odds < self.sure
        return self.ending if is_doubtful and self.ending and not self.ending.features["nothing shared"] else None


class Threads:
    """Links are worked out for the threads that are asked about, so a long journal costs no more than a short one."""

    def __init__(self, journal: Journal, people: People) -> None:
        self._journal = journal
        self.linker = Linker(journal, people)
        self._opened: dict[ReadEntry, list[Thread]] = {}

    def opened_by(self, entry: ReadEntry) -> list[Thread]:
        if entry not in self._opened:
            self._opened[entry] = opened_by(entry, self._journal)
        return self._opened[entry]

    def written(self, first: date, last: date) -> Sequence[ReadEntry]:
        """The entries of these days."""
        entries = self._journal.entries
        return entries[bisect_left(entries, first, key=_day) : bisect_right(entries, last, key=_day)]

    def falling_on(self, due: date, *, known_on: date) -> Iterator[Thread]:
        """The plans for a day, open or not, from the entries up to `known_on`."""
        by_day = self._journal.lookup(_days_named)
        keys: list[int | tuple[int, int]] = [due.toordinal(), (due.month, due.day), -1 - due.weekday()]
        leap = [(2, 29)] if (due.month, due.day) == (2, 28) and (due + timedelta(1)).month == 3 else []
        for entry in dict.fromkeys(entry for key in (*keys, *leap) for entry in by_day[key] if entry.day <= known_on):
            yield from (thread for thread in self.opened_by(entry) if next_day(thread, due) == due)

    def matters(self, day: date) -> Iterator[Thread]:
        """The promises, to-dos and the like that could still be open on `day`, newest first."""
        for entry in reversed(self.written(max(day, date.min + _REMEMBERED) - _REMEMBERED, day)):
            yield from (thread for thread in self.opened_by(entry) if may_be_open(thread, day))

    def open_on(self, day: date) -> list[Thread]:
        """Oldest first."""
        return [one for one in self.matters(day) if self.meant(one) >= MEANT and self.is_open(one, day)][::-1]

    def meant(self, thread: Thread) -> float:
        """How likely it is that the words open a matter, and are not just a turn of phrase."""
        return _odds("opening", self.linker.opening(thread))

    def links(self, thread: Thread, day: date, most: int | None = None) -> list[Link]:
        first = self._journal.positions[thread.entry.id] + 1
        last = min(bisect_right(self._journal.entries, day, key=_day), first + _FOLLOWED)
        return self.linker.links(thread, self._journal.entries[first:last], most)

    def is_open(self, thread: Thread, day: date) -> bool:
        """The likest entry alone ends most threads. Further links could only add to the odds, so they are spared."""
        return self.status(thread, day, most=1).is_open and self.status(thread, day).is_open

    def status(self, thread: Thread, day: date, most: int | None = None) -> Status:
        """With `most`, by only that many of the likest later entries."""
        if word := owners_word(thread.entry, thread.span, day, recurs=bool(thread.recurs)):
            return Status(owners_word=word)
        links = [] if thread.recurs == Timing.YEARLY else self.links(thread, day, most)
        closings, callings_off = (_steps(thread, links, model) for model in ("closing", "calling_off"))
        found = [Status(), *(Status(*ending) for ending in callings_off[:1])]
        if closings and closings[0][0] >= WORTH_WEIGHING:
            found.append(Status(_odds("settled", settling(thread, closings[0][0], day)), closings[0][1]))
        is_to_come = thread.due is not None and thread.due >= day
        return replace(max(found, key=lambda status: status.odds), sure=SURE_BEFORE_ITS_DAY if is_to_come else SURE)

    def steps(self, thread: Thread, day: date, model: str) -> list[tuple[float, Link]]:
        """The links that may close, call off or add to a thread, as `model` says, each with how likely that is."""
        return _steps(thread, self.links(thread, day), model)


def settling(thread: Thread, likeliest: float, day: date) -> Features:
    """Whether a matter has ended at all, given its likeliest ending. An old one may have ended in other words."""
    best, weeks = min(max(likeliest, 0.01), 0.99), log1p((day - thread.entry.day).days / 7)
    return {
        "bias": 1,
        "the likeliest": log(best / (1 - best)),
        "weeks old": weeks,
        "overdue": thread.due is not None and thread.due < day,
        "not yet due": thread.due is not None and thread.due >= day,
        f"a {thread.kind.name.lower()}": 1,
        f"weeks old, of a {thread.kind.name.lower()}": weeks,
    }


def models_for(thread: Thread, link: Link) -> list[str]:
    """A plan can be called off until its day, and a matter closed at any time. Nothing ends a birthday.

    Likeness alone ends nothing: another appointment is like this one, and so is another promise. Nor does an entry
    call off a plan that it shares nothing with, if it fits another one better.
    """
    has = link.features
    is_pending = thread.due is not None and (link.entry.day <= thread.due or thread.recurs == Timing.WEEKLY)
    signs = ("cancelled", "moved", "sounds off", "negated", "names the day", "another day", "a word of these two alone")
    says_so = any(map(has.get, signs)) or (thread.kind is Kind.DATE and not has["nothing shared"])
    can_close = (thread.kind in OPENINGS and not thread.recurs) or thread.is_deadline
    only_opens = has["opens the same again"] and not (has["past"] or has["done"] or has["cancelled"])
    is_called_off = is_pending and says_so and not has.get("about another plan") and thread.recurs != Timing.YEARLY
    return ["calling_off"] * bool(is_called_off) + ["closing"] * (can_close and not only_opens) + ["adding"] * can_close


def may_be_open(thread: Thread, day: date) -> bool:
    """A loan outlives its date. Anything else lapses a while after it."""
    is_late = thread.due is not None and day - thread.due > _OVERDUE and thread.kind is not Kind.LOAN
    return thread.kind in OPENINGS and not thread.recurs and not is_late


def next_day(thread: Thread, day: date) -> date | None:
    """When a thread is due; for one that recurs, the first time from `day` on."""
    if (due := thread.due) is None or not thread.recurs:
        return due
    if thread.recurs == Timing.WEEKLY:
        return max(due, day + timedelta((due.weekday() - day.weekday()) % 7))
    years = (shift(due, Unit.YEAR, year - due.year) for year in (day.year, min(day.year + 1, date.max.year)))
    return next((one for one in years if one >= day), None)


def owners_word(entry: ReadEntry, span: Span, day: date, *, recurs: bool = False) -> CorrectionKind | None:
    """Done with a birthday means done for this year."""
    own = {kind: value for start, end, kind, value in entry.corrections if span.overlaps(Span(start, end))}
    if "done" in own and (not recurs or abs(day - date.fromisoformat(own["done"])).days < 7):
        return "done"
    if "dismissed" in own:
        return "dismissed"
    if "snoozed" in own and day < date.fromisoformat(own["snoozed"]):
        return "snoozed"
    return "open" if "open" in own else None


def _steps(thread: Thread, links: Sequence[Link], model: str) -> list[tuple[float, Link]]:
    """The likeliest first."""
    fitting = (link for link in links if model in models_for(thread, link))
    return sorted(((_odds(model, link.features), link) for link in fitting), key=lambda step: -step[0])


def _odds(model: str, features: Features) -> float:
    return 1 / (1 + exp(-weighed(model, features)))


def _day(entry: ReadEntry) -> date:
    return entry.day


def _days_named(entry: ReadEntry) -> Iterator[int | tuple[int, int]]:
    """An ordinal for a day, a month and day for a yearly one, and a negative number for a weekday."""
    for mark in entry.marks(Kind.DATE):
        first = date.fromordinal(mark.first)
        if mark.flags & Timing.WEEKLY:
            yield -1 - first.weekday()
        elif mark.flags & Timing.YEARLY:
            yield first.month, first.day
        elif mark.last >= entry.day.toordinal():
            yield from (mark.first, mark.last)
