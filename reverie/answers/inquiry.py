"""What a question asks: its kind, the sort of thing that would answer it, and about whom, what and when."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from reverie.life import Life, ReadEntry
from reverie.life.entries import form
from reverie.life.people import Person
from reverie.reading.relations import RELATIVES, is_kin, relation_of
from reverie.text import Span
from reverie.text.dates import Dated, asked_dates
from reverie.text.grammar import ARTICLES, MINE, MONTHS, any_of
from reverie.text.languages import ENGLISH, in_any_language, language_of, question_pattern
from reverie.text.lexicon import lexicon
from reverie.text.words import content_stems, content_words, stems, words

QuestionKind = Literal["count", "last", "first", "open", "state", "fact", "lookup"]
Wanted = Literal["code", "time", "money", "number", "name", "place", "reason", "yes", "thing"]

_SORTS: tuple[Wanted, ...] = get_args(Wanted)
_LONGEST = 300  # characters. A longer text is no single question, and is looked up as it stands.
_WORD = re.compile(r"\w+(?:-\w+)*")
_OWNER = re.compile(rf"\b{any_of(MINE | ARTICLES)} $", re.I)
_NAME_WORDS = 3


@dataclass(frozen=True, slots=True)
class Subject:
    """Someone whom a question names, by the words at `span`. Namesakes and "my parents" are several people."""

    span: Span
    people: list[Person]
    is_role: bool
    is_a_post: bool = False  # such as "my manager", which someone else may hold by now

    def is_in(self, entry: ReadEntry, within: Span) -> bool:
        marks = (mark for person in self.people for mark in person.marks_in(entry))
        return any(within.start <= mark.start < within.end for mark in marks)


@dataclass(frozen=True, slots=True)
class Inquiry:
    """`words` say what is asked about the `subjects`, by their stems, and `focus` names the sort of answer."""

    text: str
    today: date
    kind: QuestionKind
    wanted: Wanted
    subjects: list[Subject]
    words: dict[str, str]
    focus: list[str]
    periods: list[Dated]
    renamed: str  # the question with each subject's usual name

    @property
    def gist(self) -> str:
        return " ".join(self.words.values())

    @property
    def is_about_times(self) -> bool:
        """Whether it asks about the times that something happened, among which a plan is none."""
        return self.kind in ("count", "last", "first")

    def covers(self, day: date) -> bool:
        return not self.periods or any(period.first <= day <= period.last for period in self.periods)

    def says(self, pattern: str) -> bool:
        return question_pattern(pattern).search(self.text) is not None


def read_inquiry(question: str, today: date, life: Life) -> Inquiry:
    text = " ".join(question.replace("’", "'").split())
    if len(text) > _LONGEST or language_of(words(text)) is not ENGLISH:
        return Inquiry(text, today, "lookup", "thing", [], {}, [], [], text)
    subjects = _subjects(text, life)
    periods = [one for one in asked_dates(text, today, life.date_order) if not _is_a_name(one, text, subjects)]
    spans = [*(one.span for one in subjects if not one.is_a_post), *(Span(one.start, one.end) for one in periods)]
    rest = content_words(words(question_pattern("frame").sub(" ", _blanked(text, spans))))
    asked = dict(zip(stems(rest), rest, strict=True))
    found = question_pattern("focus").search(text)
    focus = [stem for stem in content_stems(found["sort"] or found["attribute"]) if stem in asked] if found else []
    wanted = next((one for one in _SORTS[:-1] if question_pattern(f"wants_{one}").search(text)), _SORTS[-1])
    kind = _kind(text, has_subject=bool(asked or subjects))
    return Inquiry(text, today, kind, wanted, subjects, asked, focus, periods, _renamed(text, subjects))


def _kind(text: str, *, has_subject: bool) -> QuestionKind:
    if not question_pattern("asks").search(text):
        return "lookup"
    kinds: tuple[QuestionKind, ...] = ("count", "last", "first", "open") if has_subject else ("open",)
    for kind in kinds:
        if question_pattern(kind).search(text):
            return kind
    if not has_subject:
        return "lookup"
    is_present = question_pattern("present").search(text) and in_any_language("past").isdisjoint(words(text))
    return "state" if is_present else "fact"


def _subjects(text: str, life: Life) -> list[Subject]:
    """The longest names first, so that "Priya Nair" is one person."""
    spans = [Span(*word.span()) for word in _WORD.finditer(text)]
    found: list[Subject] = []
    for length in range(_NAME_WORDS, 0, -1):
        for first, last in zip(spans, spans[length - 1 :], strict=False):
            span = Span(first.start, last.end)
            is_free = all(one.span.end <= span.start or span.end <= one.span.start for one in found)
            if is_free and (subject := _subject(text, span, life)):
                found.append(subject)
    return sorted(found, key=lambda subject: subject.span)


def _subject(text: str, span: Span, life: Life) -> Subject | None:
    written, before = span.of(text), text[: span.start]
    key = form(written)
    relations = RELATIVES.get(key) or list(filter(None, [relation_of(key)]))
    if relations and key != "family":
        if before.endswith(("'s ", "s' ")):  # "Ana's teacher" is not the writer's
            return None
        named = [person for relation in relations for person in life.people.called(f"my {relation}")]
        named += [person for person in life.people.all if person.relation and person.relation in relations]
        if named:
            return Subject(span, list(dict.fromkeys(named)), is_role=True, is_a_post=not is_kin(relations[0]))
    is_plain_word = (key in lexicon() or len(key) == 1) and (written.islower() or not before or key == "i")
    if key.startswith("my ") or is_plain_word or not (people := life.people.called(key)):
        return None
    return Subject(span, people, is_role=False)


def _is_a_name(period: Dated, text: str, subjects: list[Subject]) -> bool:
    is_month = text[period.start : period.end].lower() in MONTHS
    return is_month and any(subject.span.start == period.start for subject in subjects)


def _blanked(text: str, spans: list[Span]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _renamed(text: str, subjects: list[Subject]) -> str:
    for subject in reversed(subjects):
        names = " and ".join(person.name for person in subject.people[:2])
        before = text[: subject.span.start]
        text = (_OWNER.sub("", before) if subject.is_role else before) + names + text[subject.span.end :]
    return text
