"""Which day a date means, and how: behind or ahead, once or every year."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date

from reverie.reading.cues import Scan
from reverie.reading.marks import Kind, Mark, Timing
from reverie.text import Span, overlapping
from reverie.text.dates import Dated, dates
from reverie.text.dates.days import Unit
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon
from reverie.text.words import IRREGULAR_VERBS

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_PAST = ENGLISH.words("past_verbs") | IRREGULAR_VERBS.keys() - ENGLISH.words("present_verbs")
_PRESENT = ENGLISH.words("present_verbs")
_PASSIVE = re.compile(r"(?:\b(?:is|are|be|being|am|having|get|getting)|'re|'m) (?:\w+ )?$|e's $")
_POINTS_AHEAD = re.compile(r"\b(?:for|by|to|until|till|before) (?:the )?$")
_POINTS_BACK = re.compile(r"\bsince (?:the )?$")
_TO_DO = re.compile(r"\b(?:to|for|said|says|told)\b")  # "told to come back in two weeks"
# "Asked me to speak on", "they have given us", "Pip's at the vet".
_ARRANGED = re.compile(
    r"\b(?:asked|told)(?: me| us)? (?:to|can i)\b|\bgiven (?:me|us|as) $"
    r"|^\W*\w+'s (?:at (?:the|dr)|\w+ing (?:me|us))\b"
)
_NEXT_WORD = re.compile(r"(?:'s)? ([a-z]+)")
_CLAUSE_MARKS = ",;:(—–"
_REACH = 200  # characters in which a verb can still govern a date
_SOON = 90  # days
_JUST_GONE = {Unit.YEAR: 45, Unit.MONTH: 3, Unit.WEEK: 1}  # days within which a bare date is the one that just passed
_ORDERS = {"dmy": Timing.DAY_FIRST, "mdy": Timing.MONTH_FIRST, None: 0}


class Tenses:
    """Where the words stand that tell of the past, and those that tell of the present or what is to come."""

    def __init__(self, scan: Scan) -> None:
        self.ahead = scan.spans("ahead")
        cued = {span.start for span in self.ahead}
        words = list(_WORD.finditer(scan.lower)) if scan.language is ENGLISH else []
        past = [word for word in words if _is_past(word) and word.start() not in cued]
        self.past = [Span(*word.span()) for word in past] or scan.spans("behind")
        self._told = sorted(
            [(span.start, True) for span in self.past]
            + [(start, False) for start in cued]
            + [(word.start(), False) for word in words if _is_present(word[0])]
        )

    def has_present(self, within: Span) -> bool:
        first, last = (bisect_left(self._told, (offset, False)) for offset in within)
        return not all(past for _, past in self._told[first:last])

    def is_past(self, at: Span, within: Span) -> bool | None:
        """By the last verb before `at`, or else the first after it. None where there is no verb."""
        following = bisect_left(self._told, (at.start, False))
        nearest = self._told[max(following - 1, 0) : following + 1]
        return next((past for start, past in nearest if within.start <= start < within.end), None)


def dated(scan: Scan, tenses: Tenses, today: date) -> Iterator[Mark]:
    found = dates(scan.text, today)
    yearly, deadlines, moves = (scan.spans(name) if found else [] for name in ("yearly", "deadline", "moved"))
    for one in found:
        sentence = scan.sentence_at(one.start)
        near = Span(max(sentence.start, one.start - _REACH), min(sentence.end, one.end + _REACH))
        if _is_a_duration(one, scan, tenses, near, today):
            continue
        flags = _ORDERS[one.order] | Timing.AMBIGUOUS * one.ambiguous | Timing.WEEKLY * one.recurs
        is_yearly = one.first == one.last and one.cycle is not Unit.WEEK and bool(overlapping(yearly, near))
        flags |= Timing.YEARLY * is_yearly | Timing.DEADLINE * bool(overlapping(deadlines, near))
        flags |= Timing.ROUGH * one.rough | Timing.VOID * _is_void(scan, one, near)
        is_moved = bool(overlapping(moves, near)) and one.cycle is not Unit.WEEK
        ahead = one.recurs or _lies_ahead(one, scan, tenses, near, today, is_moved or is_yearly)
        meant = one.coming(today) if ahead else one
        yield Mark(Kind.DATE, one.start, one.end, flags, meant.first.toordinal(), meant.last.toordinal())


def _is_a_duration(one: Dated, scan: Scan, tenses: Tenses, sentence: Span, today: date) -> bool:
    """ "Built the shed in three days" names no day to come."""
    if one.first <= today or not scan.lower.startswith(("in ", "within "), one.start):
        return False
    lead = Span(_clause(scan.lower, Span(one.start, one.end), sentence).start, one.start)
    return bool(overlapping(tenses.past, lead)) and not (tenses.has_present(lead) or _TO_DO.search(scan.lower, *lead))


def _is_void(scan: Scan, one: Dated, sentence: Span) -> bool:
    """Whether the words right beside it say that this is no longer the day."""
    lead, rest = Span(max(sentence.start, one.start - 48), one.start), Span(one.end, min(sentence.end, one.end + 24))
    before = any(scan.lower[cue.end() : one.start] in (" ", " the ") for cue in scan.cues("void_before", lead))
    return before or any(cue.start() == one.end + 1 for cue in scan.cues("void_after", rest))


def _lies_ahead(one: Dated, scan: Scan, tenses: Tenses, sentence: Span, today: date, is_cued: bool) -> bool:
    """Whether "Friday" is the next one, and "5 May" the coming one."""
    if one.cycle is None:
        return False
    lead = (scan.lower, max(sentence.start, one.start - 16), one.start)
    just_gone = (today - one.last).days <= _JUST_GONE[one.cycle]
    if _POINTS_BACK.search(*lead) or (just_gone and one.cycle is Unit.YEAR):
        return False
    if is_cued or _POINTS_AHEAD.search(*lead):
        return True
    # A weekday is often behind, so the nearest verb counts. A calendar day is so only in a clause that is all past.
    at = Span(one.start, one.end)
    if one.cycle is not Unit.WEEK:
        clause = _clause(scan.lower, at, sentence)
        if _is_arranged(one, scan, tenses, clause, today):
            return True
        if tenses.has_present(clause) or overlapping(tenses.past, clause):
            return tenses.has_present(clause)
    elif (is_past := tenses.is_past(at, sentence)) is not None:
        return not is_past
    following = _NEXT_WORD.match(scan.lower, one.end)
    describes = following is not None and lexicon().is_noun(following[1]) and lexicon().kind(following[1]) != "time"
    return not (just_gone or (one.cycle is Unit.WEEK and describes))  # "Sunday roast"


def _is_arranged(one: Dated, scan: Scan, tenses: Tenses, clause: Span, today: date) -> bool:
    """One past verb may only tell of the arranging, where the day is soon to come, or else most of a year gone."""
    is_soon = one.cycle is Unit.YEAR and (one.coming(today).first - today).days <= _SOON
    is_told = _ARRANGED.search(scan.lower[clause.start : one.start]) is not None
    return is_soon and is_told and len(overlapping(tenses.past, clause)) < 2


def _clause(text: str, at: Span, sentence: Span) -> Span:
    start = max(sentence.start, *(text.rfind(mark, sentence.start, at.start) for mark in _CLAUSE_MARKS))
    ends = (text.find(mark, at.end, sentence.end) for mark in _CLAUSE_MARKS)
    return Span(start, min((end for end in ends if end >= 0), default=sentence.end))


def _is_present(word: str) -> bool:
    return word in _PRESENT or (word.endswith("s") and lexicon().kind(word) == "verb" and word not in _PAST)


def _is_past(word: re.Match[str]) -> bool:
    is_regular = word[0].endswith("ed") and lexicon().kind(word[0]) == "verb" and lexicon().base(word[0]) != word[0]
    return (is_regular or word[0] in _PAST) and not _PASSIVE.search(
        word.string, max(0, word.start() - 20), word.start()
    )
