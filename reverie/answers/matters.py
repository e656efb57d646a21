"""Which open matters a question asks for: "what have I promised", "who owes me"."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice
from math import log1p

from reverie.answers.evidence import Features, columns
from reverie.answers.inquiry import Inquiry
from reverie.answers.wording import Array
from reverie.life import Life
from reverie.life.links import Link
from reverie.life.matters import Thread
from reverie.reading.marks import Intent, Kind
from reverie.text.words import content_terms

_SIDES = (Intent.PROMISED, Intent.TODO, Intent.LENT, Intent.BORROWED, Intent.AWAITED)
_PLAIN = 0.6  # the chance from which a reading of the words is trusted
_LIKELY = 0.55
_RECENT = timedelta(30)
_WEIGHED = 100  # the newest matters


def matters(inquiry: Inquiry, life: Life) -> list[Thread]:
    """Those with the question's people that the owner has not closed, oldest first."""
    day, asked = inquiry.today, _asked(inquiry)
    theirs = (
        thread
        for thread in life.threads.matters(day)
        if inquiry.covers(thread.entry.day) or (thread.due and inquiry.covers(thread.due))
        if all(who.is_in(thread.entry, thread.context) for who in inquiry.subjects)
        if not _goes_the_other_way(thread, asked)
    )
    weighed = list(islice(theirs, _WEIGHED))
    return [thread for thread in reversed(weighed) if life.threads.status(thread, day).owners_word in (None, "open")]


def features(threads: list[Thread], inquiry: Inquiry, life: Life) -> Features:
    asked, words = _asked(inquiry), content_terms(inquiry.gist)
    return columns(_features(thread, asked, words, inquiry, life) for thread in threads)


def beside_the_likeliest(chance: Array) -> Array:
    """Where one matter is plainly open, a doubtful one is less likely to be what is asked for than where none is."""
    shares: Array = chance / max(chance.max(), _LIKELY)
    return shares


def is_plainly_meant(thread: Thread, inquiry: Inquiry, life: Life) -> bool:
    """A recent matter of the very kind that is asked for is listed whatever the model makes of it."""
    is_recent = inquiry.today - thread.entry.day <= _RECENT
    return is_recent and _side(thread) in _asked(inquiry) and life.threads.meant(thread) >= _PLAIN


def latest_balance(thread: Thread, additions: Iterable[Link]) -> Link | None:
    """The last word on what is still owed, without which a loan's first sum would be out of date."""
    sums = (link for link in additions if thread.kind is Kind.LOAN and link.entry.marks(Kind.AMOUNT))
    return max(sums, key=lambda link: link.entry.order, default=None)


def _asked(inquiry: Inquiry) -> set[Intent]:
    return {side for side in _SIDES if inquiry.says(side.name.lower())} or set(_SIDES)


def _goes_the_other_way(thread: Thread, asked: set[Intent]) -> bool:
    """What the writer plainly borrowed is no answer to what they lent, nor the reverse."""
    side, loans = _side(thread), {Intent.LENT, Intent.BORROWED}
    is_plain = thread.entry.intents(thread.span).get(side, 0) >= _PLAIN
    return is_plain and side in loans and asked & loans == loans - {side}


def _features(
    thread: Thread, asked: set[Intent], words: frozenset[int], inquiry: Inquiry, life: Life
) -> dict[str, float]:
    entry, status = thread.entry, life.threads.status(thread, inquiry.today)
    side, intents = _side(thread), entry.intents(thread.context)
    again, ended = life.threads.steps(thread, inquiry.today, "adding"), (status.ending or thread).entry.day
    return {
        "bias": 1,
        "as asked": side in asked,
        "sounds as asked": max(intents.get(one, 0) for one in asked),
        "sounds like another kind": max(intents.get(one, 0) * (one not in asked) for one in _SIDES),
        "sounds closed": intents.get(Intent.CLOSED, 0) + intents.get(Intent.RETURNED, 0),
        f"{side.name.lower()}, for a promise": Intent.PROMISED in asked,
        f"{side.name.lower()}, for what is awaited": Intent.AWAITED in asked,
        "a word of the question": not words.isdisjoint(entry.terms),
        "meant": life.threads.meant(thread),
        "says still": bool(entry.marks(Kind.PENDING, thread.context)),
        "brought up again": max((chance for chance, _ in again), default=0),
        "brought up since": max((chance for chance, link in again if link.entry.day >= ended), default=0) * status.odds,
        "likely ended": status.odds,
        "surely ended": max(status.odds - 0.6, 0) * 4,
        "ended by a like entry": status.odds * bool(status.ending and not status.ending.features["nothing shared"]),
        "weeks old": log1p(max((inquiry.today - entry.day).days, 0) / 7) * (thread.kind is not Kind.LOAN),
        "overdue": bool(thread.due and thread.due < inquiry.today),
        "still due": bool(thread.due and thread.due >= inquiry.today),
        "names someone": any(mark.span.overlaps(thread.context) for mark, _ in life.people.in_entry(entry)),
        "with the question's people": bool(inquiry.subjects),
        "no money, though asked": inquiry.says("of_money") and not entry.marks(Kind.AMOUNT, thread.context),
    }


def _side(thread: Thread) -> Intent:
    """Whose move it is."""
    if thread.kind is Kind.LOAN:
        intents = thread.entry.intents(thread.span)
        return max((Intent.LENT, Intent.BORROWED), key=lambda side: intents.get(side, 0))
    return {Kind.PROMISE: Intent.PROMISED, Kind.AWAITED: Intent.AWAITED}.get(thread.kind, Intent.TODO)
