"""Whether a passage has the sort of thing that a question wants: an amount, a date, a name, a number."""

import re

from reverie.answers.candidates import Candidate
from reverie.answers.inquiry import Inquiry
from reverie.answers.ties import names_in
from reverie.life import Life, ReadEntry
from reverie.reading.marks import Kind
from reverie.text import Span
from reverie.text.languages import question_pattern

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_FEWEST_DIGITS = {"number": 1, "money": 2, "code": 3}


def sorts_in(candidate: Candidate, sentence: Span, inquiry: Inquiry, life: Life) -> dict[str, float]:
    """The same features for every candidate of one question. `sentence` is the one that fits best."""
    wanted, entry = inquiry.wanted, candidate.entry
    if wanted in ("reason", "yes"):
        return {}
    anywhere, there = (_holds(entry, span, inquiry, life) for span in (candidate.span, sentence))
    found: dict[str, float] = {f"lacks a {wanted}": not anywhere}
    if wanted != "thing":
        found |= {"lacks what is wanted": not anywhere, "its sentence lacks what is wanted": not there}
    if wanted == "money":
        found["has a currency"] = bool(candidate.marks(Kind.AMOUNT))
    if wanted in ("name", "place", "thing"):
        names = names_in(entry, candidate.span, inquiry, life).values()
        found[f"a person for a {wanted}"] = any(name.is_person for name in names)
        found[f"another name for a {wanted}"] = any(not name.is_person for name in names)
        found["a new name"] = any(name.entries[0] is entry for name in names)
    return found


def _holds(entry: ReadEntry, span: Span, inquiry: Inquiry, life: Life) -> bool:
    wanted = inquiry.wanted
    if wanted == "time":
        return bool(entry.marks(Kind.DATE, span))
    if wanted not in _FEWEST_DIGITS:
        return bool(names_in(entry, span, inquiry, life))
    if entry.marks(Kind.IDENTIFIER if wanted == "code" else Kind.AMOUNT, span):
        return True
    numbers = (Span(*found.span()) for found in _NUMBER.finditer(entry.text, *span))
    bare = (one for one in numbers if not entry.marks(Kind.DATE, one) and not entry.marks(Kind.AMOUNT, one))
    if any(end - start >= _FEWEST_DIGITS[wanted] for start, end in bare):
        return True
    return wanted != "code" and question_pattern(f"spelt_{wanted}").search(entry.text, *span) is not None
