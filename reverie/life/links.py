"""How a later entry bears on a thread, as named features. Their weights are fitted, in `model/fit/threads.py`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log1p

from reverie.life.entries import ReadEntry
from reverie.life.journal import Journal
from reverie.life.lookup import IN_TIME
from reverie.life.matters import OPENINGS, Thread, context_of
from reverie.life.people import People, Person
from reverie.reading.marks import Kind, Mark, Mood, Timing
from reverie.text import Span
from reverie.text.grammar import WRITER
from reverie.text.languages import in_any_language
from reverie.text.words import content_stems, stems, term, words

Features = dict[str, float]

_CANDIDATES = 6
_FULL_MATCH = 2.5  # rare words that two entries share, beyond which more says nothing more
_READ_WHOLE = 300  # characters
_RIVALS = 60  # entries
_MOST_MEANT = 20  # a mention such as "my friend" that may stand for more people than this points to nobody
_USUAL_FIT = 0.4  # of the likest among entries that have nothing to do with each other
_DATE_WORDS = frozenset(
    stems([word for name in ("months", "short_months", "weekdays", "units") for word in in_any_language(name, "dates")])
)
_NO_PLAN = Timing.YEARLY | Timing.WEEKLY | Timing.ROUGH
_MAY_OPEN = (*OPENINGS, Kind.DATE)


@dataclass(frozen=True, slots=True)
class Link:
    """The part of a later entry that may be about a thread."""

    entry: ReadEntry
    span: Span
    features: Features


class Linker:
    def __init__(self, journal: Journal, people: People) -> None:
        self._journal, self._people = journal, people
        self._by_term = journal.by_term
        self._mentions: dict[ReadEntry, dict[Mark, list[Person]]] = {}
        self._rivalries: dict[ReadEntry, list[tuple[float, ReadEntry]]] = {}

    def links(self, thread: Thread, later: Sequence[ReadEntry]) -> list[Link]:
        """The few of the `later` entries that are most like the thread, oldest first."""
        people = self.people_in(thread.entry, thread.context)
        names = {stem for person in people for name in person.names for stem in content_stems(name.form)}
        rarity = {stem: self._rarity(stem) for stem in thread.context_stems - names - _DATE_WORDS}
        theirs = {entry for person in people for entry in _during(later, person.entries)}
        vector = thread.entry.vector_at(thread.span)

        def likeness(entry: ReadEntry) -> float:
            shared = sum(map(rarity.__getitem__, entry.stems.intersection(rarity)))
            cosine = 0 if vector is None or entry.vector is None else float(vector @ entry.vector)
            ends = not entry.kinds.isdisjoint((Kind.CANCELLED, Kind.MOVED)) and thread.when is not None
            return shared / (1 + len(entry.text) / _READ_WHOLE / 2) + 3 * cosine + (entry in theirs) + ends

        best = set(sorted(later, key=likeness, reverse=True)[:_CANDIDATES])
        found: list[Link] = []
        met = 0
        for entry in later:
            if entry in best:
                found.append(self._link(thread, people, rarity, entry, met))
            met += entry in theirs
        return found

    def opening(self, thread: Thread) -> Features:
        """Of the thread's own words."""
        entry, span = thread.entry, thread.span
        cues = [(kind, mark) for kind in OPENINGS for mark in entry.marks(kind, span)]
        moods = [mark.flags for mark in entry.marks(Kind.SENTENCE, span)]
        leads = [words(entry.text[max(span.start, mark.start - 24) : mark.start])[-2:] for _, mark in cues]
        return {
            "bias": 1,
            **{f"a {kind.name.lower()}": 1 for kind, _ in cues},
            **{f"cue: {(words(mark.span.of(entry.text)) or ['box'])[0]}": 1 for _, mark in cues},
            **{mood.name.lower(): any(flags & mood for flags in moods) for mood in Mood},
            "after I": any(not lead or not WRITER.isdisjoint(lead) for lead in leads),
            "cues": log1p(len(cues)),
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
            self._mentions[entry] = {mark: meant for mark, meant in mentions if len(meant) <= _MOST_MEANT}
        marks = (*entry.marks(Kind.NAME, span), *entry.marks(Kind.RELATION, span))
        return {one for mark in marks for one in self._mentions[entry].get(mark, ())}

    def _link(self, thread: Thread, people: set[Person], rarity: dict[str, float], entry: ReadEntry, met: int) -> Link:
        span = self._part(entry, rarity, people)
        text = span.of(entry.text)
        said = entry.stems if len(entry.text) <= _READ_WHOLE else frozenset(content_stems(text))
        shared = {stem: rarity[stem] for stem in said.intersection(rarity)}
        own, other = thread.entry.vector_at(thread.span), entry.vector_at(span)
        cosine = 0 if own is None or other is None else float(own @ other)
        present = self.people_in(entry, span)
        moods = [mark.flags for mark in entry.marks(Kind.SENTENCE, span)]
        features: Features = {
            "bias": 1,
            "cosine": cosine,
            "shared words": min(sum(shared.values()), _FULL_MATCH),
            "rarest shared word": max(shared.values(), default=0),
            "words of its sentence": min(sum(weight for stem, weight in shared.items() if stem in thread.stems), 2),
            "same person": bool(people & present),
            "without the person": bool(people) and not people & present,
            "only other people": bool(people and present and not people & present),
            "next with the person": bool(people & present) and not met,
            "meetings between": log1p(met),
            "same amount": not _amounts(thread.entry, thread.context).isdisjoint(_amounts(entry, span)),
            "weeks between": log1p((entry.day - thread.entry.day).days / 7),
            "past": any(mood & Mood.PAST for mood in moods),
            "ahead": any(mood & Mood.AHEAD for mood in moods),
            "negated": any(mood & Mood.NEGATED for mood in moods),
            "opens again": any(entry.marks(kind, span) for kind in OPENINGS),
            **{kind.name.lower(): bool(entry.marks(kind, span)) for kind in (Kind.DONE, Kind.CANCELLED, Kind.MOVED)},
            "still": bool(entry.marks(Kind.PENDING, span)),
            f"a {thread.kind.name.lower()}": 1,
        }
        features["likeness"] = cosine + features["shared words"] / 4 + features["same person"] / 4
        features["done, and alike"] = features["done"] * features["likeness"]
        if len(entry.text) <= _READ_WHOLE * 2:
            own_fit = self._fit(thread.entry, entry)
            rivals = [fit for fit, other in self._rivals(entry) if other is not thread.entry][:1]
            features["ahead of its rivals"] = max(min(own_fit - max(rivals, default=_USUAL_FIT), 0.5), -0.5)
            features["behind a rival"] = features["ahead of its rivals"] < 0
        features["cosine above 0.4"] = max(cosine - 0.4, 0)
        features["nothing shared"] = not features["same person"] and features["rarest shared word"] < 0.6
        features["the person and a word"] = features["same person"] * features["rarest shared word"]
        features["raised with the person"] = features["same person"] * (thread.kind is Kind.RAISE)
        return Link(entry, span, features | self._dates(thread, entry, span, features))

    def _dates(self, thread: Thread, entry: ReadEntry, span: Span, features: Features) -> Features:
        if (when := thread.when) is None or thread.due is None:
            return {}
        dates = self._journal.dates(entry, span)
        same = [mark for mark in dates if mark.first <= when.first <= mark.last and mark.last - mark.first < 7]
        others = [mark for mark in dates if mark not in same and mark.first > entry.day.toordinal()]
        has_other = any(not mark.flags & _NO_PLAN for mark in others)
        names_it = bool(same) or re.search(rf"\b{thread.due.day}(?:st|nd|rd|th)\b", span.of(entry.text)) is not None
        is_called_off = features["cancelled"] or features["moved"]
        is_likest = bool(is_called_off or has_other) and self._likest_plan(entry) is thread.entry
        return {
            "another day": has_other,
            "called off": is_called_off,
            "another day, and alike": has_other * features["likeness"],
            "another day, and moved": has_other * features["moved"],
            "the likest plan": is_likest,
            "the likest plan, and called off": is_likest * is_called_off,
            "the likest plan, and cancelled": is_likest * features["cancelled"],
            "names the day": names_it,
            "voids the day": names_it and bool(has_other or is_called_off or features["negated"]),
            "called off, and alike": is_called_off * features["likeness"],
            "before its day": entry.day < thread.due,
            "on the day": 0 <= (entry.day - thread.due).days <= 2,
        }

    def _rivals(self, entry: ReadEntry) -> list[tuple[float, ReadEntry]]:
        """The two earlier entries with a matter or a plan that this one is most like. It ends one thing, if any."""
        if entry not in self._rivalries:
            position = self._journal.positions[entry.id]
            earlier = self._journal.entries[max(position - _RIVALS, 0) : position]
            fits = [(self._fit(other, entry), other) for other in earlier if not other.kinds.isdisjoint(_MAY_OPEN)]
            self._rivalries[entry] = sorted(fits, key=lambda each: -each[0])[:2]
        return self._rivalries[entry]

    def _likest_plan(self, entry: ReadEntry) -> ReadEntry | None:
        """Among the earlier entries that name a day still to come. What is called off is nearly always one of those."""
        position, today = self._journal.positions[entry.id], entry.day.toordinal()
        pending = (
            other
            for other in self._journal.entries[max(position - 2 * _RIVALS, 0) : position]
            if any(one.last >= today and not one.flags & _NO_PLAN for one in other.marks(Kind.DATE))
        )
        return max(pending, key=lambda other: self._fit(other, entry), default=None)

    def _fit(self, earlier: ReadEntry, later: ReadEntry) -> float:
        cosine = 0 if earlier.vector is None or later.vector is None else float(earlier.vector @ later.vector)
        return cosine + min(sum(map(self._rarity, earlier.stems & later.stems - _DATE_WORDS)), _FULL_MATCH) / 4

    def _part(self, entry: ReadEntry, rarity: dict[str, float], people: set[Person]) -> Span:
        """A short entry whole, and of a long one what stands around the rarest word or the name that it shares."""
        start = 0
        if len(entry.text) > _READ_WHOLE:
            rarest = max(sorted(entry.stems.intersection(rarity)), key=rarity.__getitem__, default="")
            named = (mark.start for person in people for mark in person.marks_in(entry))
            found = entry.folded.plain.find(rarest[:5]) if rarest and rarity[rarest] > 0.5 else -1
            start = entry.folded.original(found, found + 1).start if found >= 0 else min(named, default=0)
        at = Span(start, start + 1)
        return context_of(entry, next(iter(entry.sentences_over(at)), entry.sentences[0]), at)

    def _rarity(self, stem: str) -> float:
        """From 1 for a word of two entries, to 0 for one of all. A small journal is taken for one of a hundred."""
        size = max(len(self._journal.entries), 100)
        return log(size / max(len(self._by_term[term(stem)]), 2)) / log(size / 2)


def _during(period: Sequence[ReadEntry], entries: Sequence[ReadEntry]) -> Sequence[ReadEntry]:
    if not period:
        return ()
    first = bisect_left(entries, period[0].order, key=IN_TIME)
    return entries[first : bisect_right(entries, period[-1].order, key=IN_TIME)]


def _amounts(entry: ReadEntry, span: Span) -> set[int]:
    return {mark.first for mark in entry.marks(Kind.AMOUNT, span)}
