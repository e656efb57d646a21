"""What one entry opens: plans for a day, promises, to-dos, things to raise, loans and replies awaited."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from reverie.life.entries import ReadEntry
from reverie.life.journal import Journal
from reverie.life.once import lazy
from reverie.reading.marks import Intent, Kind, Mark, Mood, Timing
from reverie.text import Span, overlapping
from reverie.text.words import content_stems, content_terms, term

OPENINGS = (Kind.LOAN, Kind.PROMISE, Kind.RAISE, Kind.AWAITED, Kind.TODO)
"""A matter with several of these goes by the first."""

MAY_OPEN = frozenset((*OPENINGS, Kind.DATE))
KIND_OF_INTENT: dict[int, Kind] = {
    Intent.PROMISED: Kind.PROMISE,
    Intent.TODO: Kind.TODO,
    Intent.RAISE: Kind.RAISE,
    Intent.LENT: Kind.LOAN,
    Intent.BORROWED: Kind.LOAN,
    Intent.AWAITED: Kind.AWAITED,
}

_OVERRULES_A_CUE, _NEEDS_NO_CUE = 0.6, 0.8
_SHORT = 300  # characters of an entry that is read, and shown, as a whole
_LONGEST_STAY = 14  # days; a longer stretch, such as "in June", is no day to be told of
_SHOWN_AT_MOST = 420


@dataclass(frozen=True, eq=False)
class Thread:
    """One matter, from the words that open it. Its kind is DATE for a plan that is nothing else.

    `span` is its sentence, and `context` the sentences around it that are needed to understand it.
    """

    entry: ReadEntry
    kind: Kind
    span: Span
    context: Span
    when: Mark | None = None

    @lazy
    def due(self) -> date | None:
        """The first day of an event, and the last of a deadline."""
        if self.when is None:
            return None
        return date.fromordinal(self.when.last if self.is_deadline else self.when.first)

    @property
    def is_deadline(self) -> bool:
        return self.when is not None and bool(self.when.flags & Timing.DEADLINE) and not self.recurs

    @lazy
    def recurs(self) -> int:
        """Timing.YEARLY, Timing.WEEKLY or nothing."""
        return self.when.flags & (Timing.YEARLY | Timing.WEEKLY) if self.when else 0

    @lazy
    def terms(self) -> frozenset[int]:
        return content_terms(self.span.of(self.entry.text))

    @lazy
    def context_stems(self) -> dict[int, str]:
        """By their terms."""
        return {term(stem): stem for stem in content_stems(self.context.of(self.entry.text))}


def opened_by(entry: ReadEntry, journal: Journal) -> list[Thread]:
    """In prose, neighbouring sentences are one matter. In a list, each line is its own."""
    if MAY_OPEN.isdisjoint(entry.kinds) and Kind.INTENT not in entry.kinds:
        return []
    found: list[Thread] = []
    for sentence in entry.marks(Kind.SENTENCE):
        span = sentence.span
        kind, cue = _opening(entry, span) or (None, None)
        days = list(_days_ahead(entry, sentence, journal))
        if kind is None and not days:
            continue
        context = context_of(entry, span, cue or days[0].span)
        last = found[-1] if found else None
        is_same = last and last.context.overlaps(span) and "\n" not in entry.text[last.span.start : span.start]
        if last and is_same and not (days and last.when) and len(days) < 2:
            kinds = [one for one in OPENINGS if one in (kind, last.kind)]
            joined, around = Span(last.span.start, span.end), Span(last.context.start, context.end)
            around = around if around.end - around.start <= _SHOWN_AT_MOST else last.context
            found[-1] = Thread(
                entry, kinds[0] if kinds else Kind.DATE, joined, around, last.when or next(iter(days), None)
            )
        else:
            found += [Thread(entry, kind or Kind.DATE, span, context, when) for when in days] or [
                Thread(entry, kind or Kind.DATE, span, context)
            ]
    return found


def context_of(entry: ReadEntry, span: Span, at: Span | None = None) -> Span:
    """A short entry whole. Of a longer one, the sentence at `span` with those before and after it that fit.

    Of a sentence that is itself too long, the words around `at`.
    """
    if span.end - span.start > _SHOWN_AT_MOST:
        start = max(span.start, min((at or span).start - _SHOWN_AT_MOST // 3, span.end - _SHOWN_AT_MOST))
        end = (
            entry.text.rfind(" ", start + _SHORT, start + _SHOWN_AT_MOST)
            if start + _SHOWN_AT_MOST < span.end
            else span.end
        )
        start = start if start == span.start else entry.text.find(" ", start, start + 40) + 1 or start
        return Span(start, end if end > 0 else start + _SHORT)
    sentences: Sequence[Span] = entry.sentences
    if len(entry.text) <= _SHORT and entry.text.count("☐") + entry.text.count("☑") < 3:
        return Span(sentences[0].start, sentences[-1].end)
    room = max(_SHORT - (span.end - span.start), 0)
    near = overlapping(sentences, Span(span.start - room * 2 // 3, span.end + room // 3))
    whole = [one for one in near if one.start >= span.start - room * 2 // 3 and one.end <= span.end + room // 3]
    kept = [one for one in whole if one.overlaps(span) or entry.text[one.start] not in "☐☑"] or [span]
    return Span(min(kept[0].start, span.start), max(kept[-1].end, span.end))


def _opening(entry: ReadEntry, sentence: Span) -> tuple[Kind, Span] | None:
    """The kind of matter, and the words that open it. A cue is enough, and without one it takes a sure intent."""
    if entry.text[sentence.start] == "☑" or entry.stored.author:  # another's "I must" is not the owner's
        return None
    cue = next((mark for kind in OPENINGS if kind in entry.kinds for mark in entry.marks(kind, sentence)), None)
    chances = dict.fromkeys(OPENINGS, 0.0)
    for intent, chance in entry.intents(sentence).items():
        if intent in KIND_OF_INTENT:
            chances[KIND_OF_INTENT[intent]] += chance
    kind = max(chances, key=chances.__getitem__)
    if cue:
        return kind if chances[kind] >= _OVERRULES_A_CUE else Kind(cue.kind), cue.span
    return (kind, sentence) if sum(chances.values()) >= _NEEDS_NO_CUE else None


def _days_ahead(entry: ReadEntry, sentence: Mark, journal: Journal) -> Iterator[Mark]:
    today = entry.day.toordinal()
    dates = journal.dates(entry, sentence.span)
    gives_way = entry.marks(Kind.MOVED, sentence.span) or any(mark.flags & Timing.VOID for mark in dates)
    for mark in () if entry.marks(Kind.CANCELLED, sentence.span) and not gives_way else dates:
        is_ahead = mark.first > today or (mark.last > today and mark.flags & Timing.DEADLINE)
        is_later_today = mark.first == mark.last == today and sentence.flags & (Mood.AHEAD | Mood.PAST) == Mood.AHEAD
        is_exact = mark.last - mark.first <= _LONGEST_STAY and not mark.flags & Timing.ROUGH
        if mark.flags & Timing.VOID or not (
            is_exact or (mark.flags & Timing.DEADLINE and mark.last - mark.first <= 31)
        ):
            continue
        is_routine = mark.flags & Timing.WEEKLY and not sentence.flags & (Mood.PAST | Mood.NEGATED)
        if mark.flags & Timing.WEEKLY and not is_routine:
            continue
        if is_ahead or is_later_today or is_routine or mark.flags & Timing.YEARLY:
            yield mark
