"""What kind of statement a sentence is: how it is meant, and what it opens, moves or closes."""

import re
from collections.abc import Iterator

from reverie.reading.cues import Scan
from reverie.reading.marks import Kind, Mark, Mood
from reverie.reading.timing import Tenses
from reverie.reading.voice import Voice
from reverie.text import Span, overlapping
from reverie.text.grammar import any_of
from reverie.text.languages import in_any_language

_OPENING = (Kind.PROMISE, Kind.TODO, Kind.RAISE, Kind.LOAN, Kind.AWAITED)
_CLOSING = (Kind.DONE, Kind.CANCELLED, Kind.MOVED)
_BOXES = {"☐": Kind.TODO, "☑": Kind.DONE, "✅": Kind.DONE, "✔": Kind.DONE}
_BOX = re.compile(f"[{''.join(_BOXES)}]")
_NUMBER = r"(?<![\d.,])(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:\.\d\d?)?(k\b)?"
_AMOUNT = re.compile(rf"[$€£₦₹¥] ?{_NUMBER}|{_NUMBER} ?(?:€|{any_of(in_any_language('currencies'))}\b)")
_DENIAL_REACH = 14  # characters: "has not yet paid"


def moods(scan: Scan, voice: Voice, tenses: Tenses) -> Iterator[Mark]:
    """A mark for each sentence."""
    signs = {Mood.PAST: tenses.past, Mood.AHEAD: tenses.ahead, Mood.NEGATED: voice.denials, Mood.UNREAL: voice.unreal}
    for sentence in scan.sentences:
        flags: int = sum(mood for mood, spans in signs.items() if overlapping(spans, sentence))
        flags |= Mood.ASKS * voice.asks(sentence) | Mood.OWN * voice.includes_the_writer(sentence)
        yield Mark(Kind.SENTENCE, *sentence, flags)


def statements(scan: Scan, voice: Voice) -> Iterator[Mark]:
    for box in _BOX.finditer(scan.text):
        yield Mark(_BOXES[box[0]], *box.span())
    for kind in (*_OPENING, *_CLOSING):
        for span in scan.spans(kind.name.lower()):
            is_denied = kind in _CLOSING and voice.is_denied(span, _DENIAL_REACH)
            if not is_denied and not (kind in _CLOSING and voice.is_unreal(span)):
                yield Mark(kind, *span)
    for kind in (Kind.PENDING, Kind.CHANGE, Kind.STANDING):
        yield from (Mark(kind, *span) for span in scan.spans(kind.name.lower()))


def amounts(scan: Scan) -> Iterator[Mark]:
    for match in _AMOUNT.finditer(scan.lower) if re.search(r"\d", scan.lower) else ():
        whole = int((match[1] or match[3]).replace(",", "")) * (1000 if match[2] or match[4] else 1)
        yield Mark(Kind.AMOUNT, *Span(*match.span()), 0, min(whole, 2**32 - 1))
