"""A line that may be told, and the words that say why."""

from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum
from typing import Literal

from reverie.life import ReadEntry
from reverie.life.matters import Thread, context_of
from reverie.life.threads import Status, owners_word
from reverie.reading.marks import Kind
from reverie.text import Span

NoticeKind = Literal["due", "coming", "open", "person", "subject", "pattern"]

_MATTERS = {
    Kind.LOAN: "a loan",
    Kind.PROMISE: "a promise",
    Kind.RAISE: "something to raise",
    Kind.AWAITED: "a reply awaited",
    Kind.TODO: "something to do",
}


class Weight(IntEnum):
    """The one ranking across the kinds: what comes first when the budget is short."""

    DUE = 0
    WITH_SOMEONE = 1  # open with a person of the day
    STANDING = 2
    COMING = 3
    NEWS = 4
    SUBJECT = 5
    REMINDER = 6
    PATTERN = 7
    LISTED = 8  # on the owner's list, and not worth a line in this day's briefing


@dataclass(frozen=True, slots=True)
class Candidate:
    """`span` is what is shown, and `anchor` the sentence in it that the owner's word is kept on."""

    entry: ReadEntry
    span: Span
    anchor: Span
    kind: NoticeKind
    reason: str
    weight: Weight
    due: date | None = None
    status: Status = Status()  # noqa: RUF009 (it is frozen)
    occasion: int | None = None  # its place in the agenda
    also_for: tuple[int, ...] = ()  # the places of those that have no line, because no words are told twice
    sequel: "Candidate | None" = None  # the latest word on what is due

    @classmethod
    def of(cls, thread: Thread, status: Status, kind: NoticeKind, reason: str, weight: Weight) -> "Candidate":
        return cls(thread.entry, thread.context, thread.span, kind, reason, weight, thread.due, status)

    @classmethod
    def at(cls, entry: ReadEntry, words: Span, kind: NoticeKind, reason: str, weight: Weight, day: date) -> "Candidate":
        """For words that open no thread."""
        sentence = entry.sentences_over(words)[0]
        status = Status(owners_word=owners_word(entry, sentence, day))
        return cls(entry, context_of(entry, sentence, words), sentence, kind, reason, weight, status=status)

    def shows(self, other: "Candidate") -> bool:
        return other.entry is self.entry and self.span.overlaps(other.anchor)

    def with_doubt(self) -> list["Candidate"]:
        """Where a later entry may have ended the matter, both lines are told, and nothing is claimed."""
        if (doubt := self.status.doubt) is None:
            return [self]
        reason = f"may have settled or changed what you wrote on {spoken(self.entry.day, doubt.entry.day)}"
        return [self, replace(self, entry=doubt.entry, span=doubt.span, anchor=doubt.span, reason=reason, due=None)]


def spoken(day: date, today: date) -> str:
    """ "24 June", with its year if that is another."""
    return f"{day.day} {day:%B}" + ("" if day.year == today.year else f" {day.year}")


def matter(thread: Thread, today: date) -> str:
    return f"{_MATTERS[thread.kind]} from {spoken(thread.entry.day, today)}"
