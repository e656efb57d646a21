"""The passages that may answer a question. There are never more than a few dozen, however large the memory."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Protocol

from reverie.answers.inquiry import Inquiry
from reverie.answers.wording import Wording
from reverie.life import Life, ReadEntry
from reverie.life.entries import form
from reverie.life.links import Link
from reverie.life.threads import WORTH_WEIGHING
from reverie.reading.marks import Kind, Mark
from reverie.recall.embedders import Vectors
from reverie.records import Hit
from reverie.text import Span
from reverie.text.passages import PASSAGE_BYTES
from reverie.text.words import content_terms

Recalled = list[tuple[ReadEntry, Span, Hit]]

RECALLED, _RECALLED_AGAIN = 30, 15
_SEEDS, _LIKE_A_SEED = 3, 8
_FOLLOWED, _OF_A_NAME, _RARE_NAME = 5, 4, 12
_OF_A_PERSON, _OF_A_WORD, _WORDS = 12, 6, 3
_THREADS = 2  # of one passage


class Search(Protocol):
    """An answer's view of recall. It names only entries of the life that it was given."""

    def recall(self, text: str, limit: int) -> Recalled: ...

    def read(self, texts: Sequence[str]) -> Sequence[Vectors]: ...


@dataclass(eq=False)
class Candidate:
    """A passage of an entry. It has a `hit` if recall found it for the question itself."""

    entry: ReadEntry
    span: Span
    why: tuple[str, ...]
    hit: Hit | None = None

    @property
    def text(self) -> str:
        return self.span.of(self.entry.text)

    @cached_property
    def terms(self) -> frozenset[int]:
        return content_terms(self.text)

    @cached_property
    def sentences(self) -> list[Span]:
        """Cut to the passage."""
        whole = self.entry.sentences_over(self.span) or [self.span]
        return [Span(max(start, self.span.start), min(end, self.span.end)) for start, end in whole]

    def marks(self, kind: Kind) -> Sequence[Mark]:
        return self.entry.marks(kind, self.span)


def candidates(inquiry: Inquiry, recalled: Recalled, wording: Wording, life: Life, search: Search) -> list[Candidate]:
    """One passage an entry, oldest first."""
    found: dict[ReadEntry, Candidate] = {}
    for candidate in _proposed(inquiry, recalled, wording, life, search):
        if inquiry.covers(candidate.entry.day) or (not inquiry.is_about_times and "date" in candidate.why):
            found.setdefault(candidate.entry, candidate)
    return sorted(found.values(), key=lambda candidate: candidate.entry.order)


def around(entry: ReadEntry, span: Span) -> Span:
    """The sentences at `span`, with as many of their neighbours as make a passage."""
    reach = Span(max(0, span.start - PASSAGE_BYTES), span.start + PASSAGE_BYTES)
    start, end = span.start, min(span.end, reach.end)
    for one in sorted(entry.sentences_over(reach), key=lambda one: max(one.start - span.start, span.start - one.end)):
        if max(end, one.end) - min(start, one.start) <= PASSAGE_BYTES:
            start, end = min(start, one.start), max(end, one.end)
    return Span(start, end) if end - start > span.end - span.start else Span(start, min(reach.end, len(entry.text)))


def endings(entry: ReadEntry, span: Span, inquiry: Inquiry, life: Life) -> Iterator[tuple[float, Link]]:
    """The later entries that may have ended what a passage opens, each with how likely that is."""
    threads = (thread for thread in life.threads.opened_by(entry) if thread.span.overlaps(span))
    for thread in islice(threads, _THREADS):
        for model in ("closing", "calling_off"):
            yield from (one for one in life.threads.steps(thread, inquiry.today, model) if one[0] >= WORTH_WEIGHING)


def _proposed(
    inquiry: Inquiry, recalled: Recalled, wording: Wording, life: Life, search: Search
) -> Iterator[Candidate]:
    yield from (Candidate(entry, span, hit.why, hit) for entry, span, hit in recalled)
    for text in dict.fromkeys((inquiry.renamed, inquiry.gist)):
        if text and text != inquiry.text:
            yield from (Candidate(entry, span, hit.why) for entry, span, hit in search.recall(text, _RECALLED_AGAIN))
    for *_, seed in recalled[:_SEEDS]:
        like = search.recall(seed.text, _LIKE_A_SEED)
        yield from (Candidate(entry, span, ("same subject",)) for entry, span, _ in like)
    for entry, span, _ in recalled[:_FOLLOWED]:
        yield from _sequels(entry, span, life)
        for _, link in endings(entry, span, inquiry, life):
            yield Candidate(link.entry, around(link.entry, link.span), ("same subject",))

    # Recall takes the best matches, and these may all lie in the middle of a long story.
    for person in [person for subject in inquiry.subjects for person in subject.people][:_WORDS]:
        for entry in _outermost(person.entries, _OF_A_PERSON, inquiry):
            for mark in person.marks_in(entry)[:1]:
                yield Candidate(entry, around(entry, mark.span), ("person",))
    held = [one for one in wording.terms if one in life.by_term]
    for one in sorted(held, key=lambda one: len(life.by_term[one]))[:_WORDS]:
        for entry in _outermost(life.by_term[one], _OF_A_WORD, inquiry):
            sentence = next((span for span in entry.sentences if one in content_terms(span.of(entry.text))), None)
            if sentence:
                yield Candidate(entry, around(entry, sentence), ("words",))


def _outermost(entries: Sequence[ReadEntry], count: int, inquiry: Inquiry) -> Iterator[ReadEntry]:
    """The last within the question's dates, or the first if it asks for that."""
    ordered = entries if inquiry.kind == "first" else reversed(entries)
    return islice((entry for entry in ordered if inquiry.covers(entry.day)), count)


def _sequels(entry: ReadEntry, span: Span, life: Life) -> Iterator[Candidate]:
    """What was written on a day that a passage looks ahead to, or later about one of its rare names."""
    for mark in life.dates(entry, span)[:_WORDS]:
        if mark.first > entry.day.toordinal():
            at = bisect_left(life.entries, mark.first, key=lambda one: one.day.toordinal())
            for later in life.entries[at : at + 1]:
                yield Candidate(later, around(later, Span(0, 0)), ("on that day",))
    for mark in entry.marks(Kind.NAME, span)[:_OF_A_NAME]:
        key = form(mark.of(entry.text))
        if len(life.by_name[key]) <= _RARE_NAME:
            for later in life.by_name[key][-_OF_A_NAME:]:
                for named in later.names.get(key, [])[:1]:
                    yield Candidate(later, around(later, named.span), ("same subject",))
