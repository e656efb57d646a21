"""How a later entry bears on a thread, as named features. Their weights are fitted, in `model/fit/threads.py`."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from math import log, log1p
from operator import itemgetter, or_
from typing import NamedTuple

import numpy as np

from reverie.life.entries import ReadEntry, Vector
from reverie.life.journal import Journal
from reverie.life.lookup import IN_TIME
from reverie.life.matters import KIND_OF_INTENT, MAY_OPEN, OPENINGS, Thread, context_of
from reverie.life.people import People, Person
from reverie.reading.marks import Intent, Kind, Mood, Timing
from reverie.text import Span
from reverie.text.grammar import WRITER
from reverie.text.languages import in_any_language
from reverie.text.words import content_terms, stems, term, words

Features = dict[str, float]

_CANDIDATES = 6
_FULL_MATCH = 2.5  # rare words that two entries share, beyond which more says nothing more
_READ_WHOLE = 300  # characters
_RIVALS = 60  # entries
_MOST_MEANT = 20  # a mention such as "my friend" that may stand for more people than this points to nobody
_USUAL_FIT = 0.4  # of the likest among entries that have nothing to do with each other
_DATE_LISTS = ("months", "short_months", "weekdays", "units")
_DATE_WORDS = frozenset(map(term, stems([word for name in _DATE_LISTS for word in in_any_language(name, "dates")])))
_OF_A_LOAN = (
    *("weeks between", "shared words", "rarest shared word", "without the person"),
    *("done", "still", "negated", "sounds returned", "a smaller amount"),
)
_ENDINGS = (Intent.CLOSED, Intent.RETURNED, Intent.OFF, Intent.MOVED)
_CLEAR_LEAD = 0.05
_USUAL_MOVE = 28  # days
_NO_PLAN = Timing.YEARLY | Timing.WEEKLY | Timing.ROUGH
_CALLS_OFF = frozenset((Kind.CANCELLED, Kind.MOVED))
_STATEMENTS = _CALLS_OFF | {*OPENINGS, Kind.DONE, Kind.PENDING}


@dataclass(frozen=True, slots=True)
class Link:
    """The part of a later entry that may be about a thread."""

    entry: ReadEntry
    span: Span
    features: Features


class _Trail(NamedTuple):
    """What a thread is known by in later entries."""

    people: set[Person]
    telling: frozenset[int]  # its terms, less those of names and dates
    meetings: list[ReadEntry]  # the later entries that name one of its people, oldest first
    likest: list[ReadEntry]  # the best first


class _Rarities(dict[int, float]):
    """From 1 for a term of two entries, to 0 for one of all. A small journal is taken for one of a hundred."""

    def __init__(self, entries: Sequence[ReadEntry]) -> None:
        self._found_in = Counter(chain.from_iterable([entry.terms for entry in entries]))
        self._size = max(len(entries), 100)

    def __missing__(self, one: int) -> float:
        return self.setdefault(one, log(self._size / max(self._found_in[one], 2)) / log(self._size / 2))

    def total(self, terms: frozenset[int]) -> float:
        return sum(map(self.__getitem__, terms))


class Linker:
    def __init__(self, journal: Journal, people: People) -> None:
        self._journal, self._people = journal, people
        self._rarity = _Rarities(journal.entries)
        self._mentions: dict[ReadEntry, list[tuple[Span, list[Person]]]] = {}
        self._rivalries: dict[ReadEntry, list[tuple[float, ReadEntry]]] = {}
        self._trails: dict[tuple[Thread, int], _Trail] = {}
        self._links: dict[tuple[Thread, ReadEntry], Link] = {}

    def links(self, thread: Thread, later: Sequence[ReadEntry], most: int | None = None) -> list[Link]:
        """The few of the `later` entries that are most like the thread, oldest first. `later` starts right after it."""
        if (thread, len(later)) not in self._trails:
            self._trails[thread, len(later)] = self._trail(thread, later)
        trail = self._trails[thread, len(later)]
        chosen = sorted(trail.likest[:most], key=IN_TIME)
        for entry in chosen:
            if (thread, entry) not in self._links:
                self._links[thread, entry] = self._link(thread, trail, entry)
        return [self._links[thread, entry] for entry in chosen]

    def opening(self, thread: Thread) -> Features:
        """Of the thread's own words."""
        entry, span = thread.entry, thread.span
        cues = [(kind, mark) for kind in OPENINGS for mark in entry.marks(kind, span)]
        moods, intents = _moods(entry, span), entry.intents(span)
        leads = [words(entry.text[max(span.start, mark.start - 24) : mark.start])[-2:] for _, mark in cues]
        return {
            "bias": 1,
            **{f"a {kind.name.lower()}": 1 for kind, _ in cues},
            **{f"cue: {(words(mark.of(entry.text)) or ['box'])[0]}": 1 for _, mark in cues},
            **{mood.name.lower(): bool(moods & mood) for mood in Mood},
            "after I": any(not lead or not WRITER.isdisjoint(lead) for lead in leads),
            "cues": log1p(len(cues)),
            "no cue": not cues,
            "its intent": log(0.05 + min(sum(intents.get(one, 0) for one in KIND_OF_INTENT), 1)),
            **{f"sounds {one.name.lower()}": intents.get(one, 0) for one in Intent if one},
            "dated": thread.when is not None,
            "someone in it": bool(self.people_in(entry, span)),
            "someone near": bool(self.people_in(entry, thread.context)),
            "an amount": bool(entry.marks(Kind.AMOUNT, thread.context)),
            "done in the same breath": bool(entry.marks(Kind.DONE, span)),
            "long entry": len(entry.text) > _READ_WHOLE,
        }

    def people_in(self, entry: ReadEntry, span: Span) -> set[Person]:
        if entry not in self._mentions:
            mentions = self._people.in_entry(entry)
            self._mentions[entry] = [(mark.span, meant) for mark, meant in mentions if len(meant) <= _MOST_MEANT]
        return {one for at, meant in self._mentions[entry] if at.overlaps(span) for one in meant}

    def _trail(self, thread: Thread, later: Sequence[ReadEntry]) -> _Trail:
        people = self.people_in(thread.entry, thread.context)
        names = content_terms(" ".join(name.form for person in people for name in person.names))
        its_day = content_terms(thread.when.of(thread.entry.text) if thread.when else "")
        telling = frozenset(thread.context_stems) - names - _DATE_WORDS - its_day
        meetings = {entry for person in people for entry in _during(later, person.entries)}
        vector = thread.entry.vector_at(thread.span)
        calls_off = _CALLS_OFF if thread.when else frozenset()
        fits = {}
        for entry, cosine in zip(later, self._cosines(later, vector), strict=True):
            fits[entry] = 3 * cosine + (entry in meetings) + (not calls_off.isdisjoint(entry.kinds))
            if shared := telling.intersection(entry.terms):
                fits[entry] += self._rarity.total(shared) / (1 + len(entry.text) / _READ_WHOLE / 2)
        likest = sorted(fits, key=fits.__getitem__, reverse=True)[:_CANDIDATES]
        return _Trail(people, telling, sorted(meetings, key=IN_TIME), likest)

    def _cosines(self, entries: Sequence[ReadEntry], vector: Vector | None) -> list[float]:
        if vector is None:
            return [0] * len(entries)
        rows = self._journal.vectors[[self._journal.positions[entry.id] for entry in entries]]
        cosines: list[float] = np.einsum("ij,j->i", rows, vector).tolist()  # BLAS would wake threads for so little
        return cosines

    def _link(self, thread: Thread, trail: _Trail, entry: ReadEntry) -> Link:
        people, met = trail.people, bisect_left(trail.meetings, entry.order, key=IN_TIME)
        span = self._part(entry, thread, trail)
        said = entry.terms if len(entry.text) <= _READ_WHOLE else content_terms(span.of(entry.text))
        shared = trail.telling.intersection(said)
        cosine = _cosine(thread.entry.vector_at(thread.span), entry.vector_at(span))
        kinds = {kind for kind in _STATEMENTS if kind in entry.kinds and entry.marks(kind, span)}
        present = self.people_in(entry, span)
        moods = _moods(entry, span)
        own_amounts, amounts = _amounts(thread.entry, thread.context), _amounts(entry, span)
        features: Features = {
            "bias": 1,
            "cosine": cosine,
            "shared words": min(self._rarity.total(shared), _FULL_MATCH),
            "rarest shared word": max((self._rarity[one] for one in shared), default=0),
            "words of its sentence": min(self._rarity.total(shared & thread.terms), 2),
            "same person": bool(people & present),
            "without the person": bool(people) and not people & present,
            "only other people": bool(people and present and not people & present),
            "next with the person": bool(people & present) and not met,
            "meetings between": log1p(met),
            "same amount": not own_amounts.isdisjoint(amounts),
            "a smaller amount": bool(amounts) and max(amounts) < max(own_amounts, default=0),
            "weeks between": log1p((entry.day - thread.entry.day).days / 7),
            "past": bool(moods & Mood.PAST),
            "ahead": bool(moods & Mood.AHEAD),
            "negated": bool(moods & Mood.NEGATED),
            "opens again": not kinds.isdisjoint(OPENINGS),
            "done": Kind.DONE in kinds,
            "cancelled": Kind.CANCELLED in kinds,
            "moved": Kind.MOVED in kinds,
            "still": Kind.PENDING in kinds,
            "opens the same again": thread.kind in kinds,
            "awaits something": Kind.AWAITED in kinds,
            "all its people": bool(people) and people <= present,
            f"a {thread.kind.name.lower()}": 1,
        }
        features |= self._wording(thread, entry, span, shared)
        features["likeness"] = cosine + features["shared words"] / 4 + features["same person"] / 4
        features["done, and alike"] = features["done"] * features["likeness"]
        if len(entry.text) <= _READ_WHOLE * 2:
            features["ahead of its rivals"] = self._lead(thread, entry, self._rivals(entry))
            features["behind a rival"] = features["ahead of its rivals"] < 0
        features["cosine above 0.4"] = max(cosine - 0.4, 0)
        features["nothing shared"] = not features["same person"] and features["rarest shared word"] < 0.6
        features["the person and a word"] = features["same person"] * features["rarest shared word"]
        features["raised with the person"] = features["same person"] * (thread.kind is Kind.RAISE)
        if thread.kind is Kind.LOAN:  # it may be out for months, and come back with no word of who had it
            features |= {f"of a loan: {name}": features[name] for name in _OF_A_LOAN}
        return Link(entry, span, features | self._dates(thread, entry, span, features))

    def _wording(self, thread: Thread, entry: ReadEntry, span: Span, shared: frozenset[int]) -> Features:
        """How much of the two is the same, and how the sentence with the most of that is meant."""
        both = frozenset(entry.terms).intersection(thread.entry.terms) - _DATE_WORDS
        sizes = (1 + len(entry.terms)) * (1 + len(thread.context_stems))
        sentences, intents = entry.sentences_over(span) or [span], entry.intents(span)
        if shared and len(sentences) > 1:
            span = max(sentences, key=lambda one: self._rarity.total(shared & content_terms(one.of(entry.text))))
        moods = _moods(entry, span)
        return {
            **{f"sounds {one.name.lower()}": intents.get(one, 0) for one in _ENDINGS},
            "sounds still open": sum(
                intents.get(one, 0) for one, kind in KIND_OF_INTENT.items() if kind is thread.kind
            ),
            "overlap": 3 * self._rarity.total(both) / sizes**0.5,
            "a word of these two alone": any(self._rarity[one] >= 1 for one in shared),
            "its sentence is negated": bool(moods & Mood.NEGATED),
            "its sentence looks ahead": bool(moods & (Mood.AHEAD | Mood.UNREAL)),
            "its sentence says done": bool(entry.marks(Kind.DONE, span)),
        }

    def _dates(self, thread: Thread, entry: ReadEntry, span: Span, features: Features) -> Features:
        if (when := thread.when) is None or thread.due is None:
            return {}
        dates = self._journal.dates(entry, span)
        same = [mark for mark in dates if mark.first <= when.first <= mark.last and mark.last - mark.first < 7]
        others = [mark for mark in dates if mark not in same and mark.first > entry.day.toordinal()]
        has_other = any(not mark.flags & _NO_PLAN for mark in others)
        names_it = bool(same) or re.search(rf"\b{thread.due.day}(?:st|nd|rd|th)\b", span.of(entry.text)) is not None
        is_called_off = features["cancelled"] or features["moved"]
        off = features["cancelled"] / 2 + features["sounds off"]
        moved = has_other * (features["moved"] / 2 + features["sounds moved"])
        lead = self._lead(thread, entry, self._likest_plans(entry)) if is_called_off or has_other or off else 0
        shifts = [mark.first - when.first for mark in others if abs(mark.first - when.first) <= _USUAL_MOVE]
        return {
            "another day": has_other,
            "called off": is_called_off,
            "another day, and alike": has_other * features["likeness"],
            "another day, and moved": has_other * features["moved"],
            "a near day": bool(shifts),
            "moved to a near day": moved * bool(shifts),
            "put back a little": moved * any(shift > 0 for shift in shifts),
            "the same weekday": any(shift % 7 == 0 for shift in shifts),
            "ahead of other plans": 2 * lead,
            "about another plan": lead < -_CLEAR_LEAD and features["nothing shared"] and not names_it,
            "ahead of other plans, and off": 2 * lead * off,
            "ahead of other plans, and moved": 2 * lead * moved,
            "the likest plan, and called off": (lead > 0) * is_called_off,
            "the likest plan, and off": (lead > 0) * off,
            "names the day": names_it,
            "voids the day": names_it and bool(has_other or is_called_off or features["negated"]),
            "called off, and alike": is_called_off * features["likeness"],
            "before its day": entry.day < thread.due,
            "near its day": -7 <= (entry.day - thread.due).days <= 3,
            "on the day": 0 <= (entry.day - thread.due).days <= 2,
        }

    def _lead(self, thread: Thread, entry: ReadEntry, rivals: list[tuple[float, ReadEntry]]) -> float:
        """How much better `entry` fits the thread than the best of its rivals."""
        [(own_fit, _)] = self._likest([thread.entry], entry)
        best = next((fit for fit, other in rivals if other is not thread.entry), _USUAL_FIT)
        return max(min(own_fit - best, 0.5), -0.5)

    def _rivals(self, entry: ReadEntry) -> list[tuple[float, ReadEntry]]:
        """The two earlier entries with a matter or a plan that this one is most like. It seldom ends any other."""
        if entry not in self._rivalries:
            position = self._journal.positions[entry.id]
            earlier = self._journal.entries[max(position - _RIVALS, 0) : position]
            opening = [other for other in earlier if not MAY_OPEN.isdisjoint(other.kinds)]
            self._rivalries[entry] = self._likest(opening, entry)[:2]
        return self._rivalries[entry]

    def _likest_plans(self, entry: ReadEntry) -> list[tuple[float, ReadEntry]]:
        """The earlier entries that name a day still to come, as nearly all that is called off does."""
        position, today = self._journal.positions[entry.id], entry.day.toordinal()
        pending = [
            other
            for other in self._journal.entries[max(position - 2 * _RIVALS, 0) : position]
            if any(one.last >= today and not one.flags & _NO_PLAN for one in other.marks(Kind.DATE))
        ]
        return self._likest(pending, entry)

    def _likest(self, earlier: Sequence[ReadEntry], entry: ReadEntry) -> list[tuple[float, ReadEntry]]:
        """Each of the `earlier` entries with how well this one fits it, the best first."""
        telling, fits = frozenset(entry.terms) - _DATE_WORDS, []
        cosines = self._cosines(earlier, self._journal.vectors[self._journal.positions[entry.id]])
        for other, cosine in zip(earlier, cosines, strict=True):
            shared = telling.intersection(other.terms)
            rare = min(self._rarity.total(shared), _FULL_MATCH) if shared else 0
            fits.append((cosine + rare / 4, other))
        return sorted(fits, key=itemgetter(0), reverse=True)

    def _part(self, entry: ReadEntry, thread: Thread, trail: _Trail) -> Span:
        """A short entry whole, and of a long one what stands around the rarest word or the name that it shares."""
        start = 0
        if len(entry.text) > _READ_WHOLE:
            shared = trail.telling.intersection(entry.terms)
            rare = sorted(thread.context_stems[one] for one in shared if self._rarity[one] > 0.5)
            rarest = max(rare, key=lambda stem: self._rarity[term(stem)], default="")
            named = (mark.start for person in trail.people for mark in person.marks_in(entry))
            found = entry.folded.plain.find(rarest[:5]) if rarest else -1
            start = entry.folded.original(found, found + 1).start if found >= 0 else min(named, default=0)
        at = Span(start, start + 1)
        return context_of(entry, next(iter(entry.sentences_over(at)), entry.sentences[0]), at)


def _during(period: Sequence[ReadEntry], entries: Sequence[ReadEntry]) -> Sequence[ReadEntry]:
    if not period:
        return ()
    first = bisect_left(entries, period[0].order, key=IN_TIME)
    return entries[first : bisect_right(entries, period[-1].order, key=IN_TIME)]


def _cosine(one: Vector | None, other: Vector | None) -> float:
    return 0 if one is None or other is None else float(one.dot(other))


def _moods(entry: ReadEntry, span: Span) -> int:
    """The flags of all its sentences there."""
    return reduce(or_, (mark.flags for mark in entry.marks(Kind.SENTENCE, span)), 0)


def _amounts(entry: ReadEntry, span: Span) -> set[int]:
    return {mark.first for mark in entry.marks(Kind.AMOUNT, span)}
