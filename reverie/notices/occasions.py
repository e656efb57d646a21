"""What bears on an event or a mail: what is open with its people, what is new of them, and its subject."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import islice

from reverie.life import Life, ReadEntry
from reverie.life.matters import Thread, context_of
from reverie.life.people import Person
from reverie.life.threads import MEANT, may_be_open
from reverie.notices.attendees import ROUTINE, name_in, people_of
from reverie.notices.calendar import open_line
from reverie.notices.candidates import Candidate, Weight, spoken
from reverie.reading.marks import Kind, Sign, Timing
from reverie.records import Occasion
from reverie.text import Span
from reverie.text.grammar import AGENDA_WORDS
from reverie.text.languages import in_any_language
from reverie.text.words import content_terms, words

Search = Callable[[str], list[tuple[ReadEntry, Span]]]
"""The passages that recall finds worth telling before an agenda item, best first."""

_RECENT_ENTRIES = 40  # of one person, that are looked through
_TRIED = 6  # threads of one person whose status is worked out
_FRESH = timedelta(14)
_NEAR = timedelta(30)
_MIDDLING = 700  # characters
_OLDER_A_WEEK = 2
_LAST_WORDS = 2  # entries that are tried, where there is nothing else to say of someone
_MEALS = in_any_language("meals")


def for_occasion(
    occasion: Occasion, life: Life, day: date, due: Sequence[Candidate], search: Search
) -> list[Candidate]:
    """`due` holds the day's plans. One of them may be the entry that announced this occasion."""
    people = people_of(occasion, life)
    announced = [line for line in due if _announces(line, occasion, people, life)]
    if not people and not occasion.people:  # "Dr. appt" is with whoever that entry names
        named = (one for line in announced for one in life.threads.linker.people_in(line.entry, line.anchor))
        people = sorted((one for one in named if not one.muted and not one.relation), key=lambda one: one.key)[:1]
    lines = list(announced)
    for person in people:
        matters = list(_open_with(person, life, day))
        lines += [
            *matters,
            *_standing(person, occasion, day),
            *_news(person, life, day, alone=not (matters or announced)),
        ]
    if not lines:
        lines += islice(_on_the_subject(occasion, people, life, day, search), 2 if _subject_of(occasion) else 1)
    return lines


def open_threads(person: Person, life: Life, day: date) -> Iterator[Thread]:
    """The matters that concern them, and the plans that still lie ahead. Newest first."""
    theirs = (
        thread
        for entry in _recent(person, day)
        for thread in life.threads.opened_by(entry)
        if _concerns(thread, person, life) and _is_live(thread, life, day)
    )
    return (thread for thread in islice(theirs, _TRIED) if life.threads.is_open(thread, day))


def _concerns(thread: Thread, person: Person, life: Life) -> bool:
    """Whether they are named beside it. Where nobody is, a "him" may be anyone whom a middling entry names."""
    if any(mark.span.overlaps(thread.context) for mark in person.marks_in(thread.entry)):
        return True
    return len(thread.entry.text) <= _MIDDLING and not life.threads.linker.people_in(thread.entry, thread.context)


def _is_live(thread: Thread, life: Life, day: date) -> bool:
    is_ahead = not thread.recurs and thread.due is not None and timedelta() <= thread.due - day <= _NEAR
    return is_ahead or (may_be_open(thread, day) and life.threads.meant(thread) >= MEANT)


def _announces(line: Candidate, occasion: Occasion, people: list[Person], life: Life) -> bool:
    said = content_terms(line.span.of(line.entry.text))
    title = content_terms(occasion.title)
    is_telling = not said.isdisjoint(_subject_of(occasion) or title)
    return is_telling or not life.threads.linker.people_in(line.entry, line.span).isdisjoint(people)


def _open_with(person: Person, life: Life, day: date) -> Iterator[Candidate]:
    """Those of the last fortnight, and older ones in turns, so that a weekly meeting does not get the same again."""
    threads = list(open_threads(person, life, day))
    older = [thread for thread in threads if day - thread.entry.day > _FRESH]
    turn = day.toordinal() // 7 * _OLDER_A_WEEK
    chosen = {older[(turn + step) % len(older)] for step in range(_OLDER_A_WEEK) if older}
    for thread in threads:
        if thread not in older or thread in chosen or len(older) < 2 * _OLDER_A_WEEK:
            yield open_line(life, thread, day, Weight.WITH_SOMEONE, f" that concerns {person.name}")


def _standing(person: Person, occasion: Occasion, day: date) -> Iterator[Candidate]:
    """The latest word on what they can't eat or drink, before a meal."""
    if _MEALS.isdisjoint(words(f"{occasion.title} {occasion.details}")):
        return
    for entry in (entry for entry in reversed(person.entries) if entry.day <= day):
        for mark in entry.marks(Kind.STANDING):
            sentence = entry.sentences_over(mark.span)[0]
            if any(one.span.overlaps(sentence) and one.start < mark.start for one in person.marks_in(entry)):
                reason = f"to know before eating with {person.name}"
                yield Candidate.at(entry, sentence, "person", reason, Weight.STANDING, day)
                return


def _news(person: Person, life: Life, day: date, *, alone: bool) -> Iterator[Candidate]:
    """The latest that was written of them: this fortnight's, or an older line where there is nothing else to say."""
    recent = _recent(person, day)
    for entry in recent[: _LAST_WORDS if alone else 1]:
        marks = person.marks_in(entry)
        if marks and (alone or day - entry.day <= _FRESH) and not _is_outdated(entry, marks[0].span, life, day):
            reason = f"{'the last that' if entry is recent[0] else 'what'} you wrote of {person.name}"
            reason += f", on {spoken(entry.day, day)}"
            yield Candidate.at(entry, marks[0].span, "person", reason, Weight.NEWS, day)
            return


def _on_the_subject(
    occasion: Occasion, people: list[Person], life: Life, day: date, search: Search
) -> Iterator[Candidate]:
    names = " ".join(" ".join(name_in(one)).title() for one in occasion.people[:3] if len(name_in(one)) > 0)
    wanted = content_terms(f"{occasion.title} {names} {occasion.details}")
    # What was written of the people who are known has been looked through already.
    known = content_terms(" ".join(part for person in people for part in person.parts))
    strangers = names if len(people) < len(occasion.people) else ""
    queries = [occasion.title if _subject_of(occasion) - known else "", f"{strangers}, {occasion.details}".strip(", ")]
    for entry, passage in (found for query in queries if query for found in search(query)):
        sentences = entry.sentences_over(passage)
        best = max(sentences, key=lambda one: len(wanted & content_terms(one.of(entry.text))), default=passage)
        shown = context_of(entry, best)
        if _is_about_another(entry, shown, wanted, people, life):
            continue
        shared = (wanted & content_terms(shown.of(entry.text))) - ROUTINE
        named = (mark for kind in (Kind.NAME, Kind.IDENTIFIER) for mark in entry.marks(kind, shown))
        is_named = any(
            not mark.flags & Sign.UNPROVEN and shared.issuperset(content_terms(mark.of(entry.text))) for mark in named
        )
        is_live = any(_is_live(one, life, day) for one in life.threads.opened_by(entry) if one.span.overlaps(shown))
        # One common word, such as "practice", makes no subject: it takes a name, two words or an open matter.
        if (is_named or len(shared) > 1 or is_live) and not _is_outdated(entry, best, life, day):
            reason = f"you wrote on this subject on {spoken(entry.day, day)}"
            yield Candidate.at(entry, best, "subject", reason, Weight.SUBJECT, day)


def _is_about_another(entry: ReadEntry, span: Span, wanted: frozenset[int], people: list[Person], life: Life) -> bool:
    """Whether it was found by the name of a namesake, or of someone who is muted."""
    return any(
        mark.span.overlaps(span) and set(meant).isdisjoint(people)
        for mark, meant in life.people.in_entry(entry)
        if not wanted.isdisjoint(content_terms(mark.of(entry.text)))
    )


def _is_outdated(entry: ReadEntry, span: Span, life: Life, day: date) -> bool:
    """Whether these words tell of a plan whose day has gone, or of a matter that has ended."""
    threads = [thread for thread in life.threads.opened_by(entry) if thread.context.overlaps(span)]
    return any(
        (thread.due and thread.due < day and thread.recurs != Timing.WEEKLY) or not life.threads.is_open(thread, day)
        for thread in threads
    )


def _recent(person: Person, day: date) -> list[ReadEntry]:
    """Newest first."""
    return list(islice((entry for entry in reversed(person.entries) if entry.day <= day), _RECENT_ENTRIES))


def _subject_of(occasion: Occasion) -> frozenset[int]:
    """Nothing for a vague title such as "1:1"."""
    telling = [word for word in words(occasion.title) if word not in AGENDA_WORDS and not word.isdigit()]
    return content_terms(" ".join(telling))
