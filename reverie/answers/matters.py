"""Which open matters a question asks for: "what have I promised", "who owes me"."""

from datetime import timedelta
from itertools import islice
from math import log1p

from reverie.answers.evidence import Features, columns
from reverie.answers.inquiry import Inquiry
from reverie.life import Life
from reverie.life.matters import Thread
from reverie.reading.marks import Kind
from reverie.text.languages import question_pattern

_SIDES = ("promised", "to_do", "lent", "borrowed", "awaited")
_RECENT = timedelta(30)
_WEIGHED = 100  # the newest matters


def matters(inquiry: Inquiry, life: Life) -> list[Thread]:
    """Those with the question's people that the owner has not closed, oldest first."""
    day = inquiry.today
    theirs = (
        thread
        for thread in life.threads.matters(day)
        if inquiry.covers(thread.entry.day) or (thread.due and inquiry.covers(thread.due))
        if all(who.is_in(thread.entry, thread.context) for who in inquiry.subjects)
    )
    weighed = list(islice(theirs, _WEIGHED))
    return [thread for thread in reversed(weighed) if life.threads.status(thread, day).owners_word in (None, "open")]


def features(threads: list[Thread], inquiry: Inquiry, life: Life) -> Features:
    return columns(_features(thread, inquiry, life) for thread in threads)


def is_plainly_meant(thread: Thread, inquiry: Inquiry) -> bool:
    """A recent matter of the very kind that is asked for is listed whatever the model makes of it."""
    return inquiry.today - thread.entry.day <= _RECENT and _side(thread) in _asked(inquiry)


def _asked(inquiry: Inquiry) -> set[str]:
    return {side for side in _SIDES if inquiry.says(side)} or set(_SIDES)


def _features(thread: Thread, inquiry: Inquiry, life: Life) -> dict[str, float]:
    entry, status = thread.entry, life.threads.status(thread, inquiry.today)
    asked = _asked(inquiry)
    return {
        "bias": 1,
        "as asked": _side(thread) in asked,
        "a to-do for a promise": thread.kind in (Kind.TODO, Kind.RAISE) and "promised" in asked,
        "likely ended": status.odds,
        "is open": status.is_open,
        "weeks old": log1p(max((inquiry.today - entry.day).days, 0) / 7) * (thread.kind is not Kind.LOAN),
        "a loan": thread.kind is Kind.LOAN,
        "overdue": bool(thread.due and thread.due < inquiry.today),
        "still due": bool(thread.due and thread.due >= inquiry.today),
        "names someone": any(mark.span.overlaps(thread.context) for mark, _ in life.people.in_entry(entry)),
        "with the question's people": bool(inquiry.subjects),
        "no money, though asked": inquiry.says("of_money") and not entry.marks(Kind.AMOUNT, thread.context),
    }


def _side(thread: Thread) -> str:
    """Whose move it is."""
    if thread.kind is Kind.LOAN:
        text = thread.span.of(thread.entry.text).replace("’", "'")
        return "borrowed" if question_pattern("my_debt").search(text) else "lent"
    return {Kind.PROMISE: "promised", Kind.AWAITED: "awaited"}.get(thread.kind, "to_do")
