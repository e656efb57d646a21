"""What ranking needs to know of one passage, worked out once and stored beside it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reverie.reading.marks import SHAPES, Kind, Mark, Timing
from reverie.recall import terms
from reverie.text.grammar import WRITER
from reverie.text.identifiers import identifiers, spellings
from reverie.text.languages import ENGLISH
from reverie.text.words import IRREGULAR_VERBS, capitalized_words, content_words, stems, term, words

ANALYSIS_VERSION = 4
"""Raise this with any change to what `read` or `analyze` returns: each memory then reads its entries again."""

_SKETCH_BITS = 512
_PERIODS = 6
_SUBJECT = WRITER - {"me", "myself", "mij"}

# An analysis is one TRAITS record, and then a COUNT record for each term.
TRAITS = np.dtype(
    [
        ("length", "<u2"),  # in content words
        ("asks", "?"),  # it holds a question
        ("changes", "?"),  # it says that something changed
        ("own", "?"),  # it is about its writer
        ("periods", "<i4", (_PERIODS, 2)),  # the first and last ordinal day of each that it speaks of, else zeros
        ("timings", "u1", (_PERIODS,)),  # the flags of their marks
        ("sketch", "<u8", (_SKETCH_BITS // 64,)),  # a bit for each term, to compare passages in a few instructions
    ]
)
COUNT = np.dtype([("term", "<u4"), ("count", "u1")])


class Analyses(NamedTuple):
    """Of several passages. `owners` gives, for each of `counts`, the position of its passage."""

    traits: NDArray[np.void]
    counts: NDArray[np.void]
    owners: NDArray[np.intp]


def analyze(text: str, marks: Sequence[Mark]) -> bytes:
    """From a passage and the marks that start in it. Needs no model, and holds no readable word."""
    found = words(text)
    content = content_words(found)
    shapes = {SHAPES[mark.flags] for mark in marks if mark.kind == Kind.IDENTIFIER}
    if "account" in shapes and not any(_is_iban(span.of(text)) for _, span in identifiers(text)):
        shapes.remove("account")
    counts = Counter(map(term, stems(content + [word for shape in shapes for word in ENGLISH.words(shape, "shapes")])))
    sketch = np.zeros(_SKETCH_BITS, bool)
    sketch[[one % _SKETCH_BITS for one in counts]] = True

    counts.update(map(terms.name_term, stems(content_words(capitalized_words(text)))))
    counts.update(terms.code_term(spelling) for spelling, _ in spellings(text))
    for language in terms.OWN_STEMS:
        counts.update(terms.terms_in(language, content) if terms.may_be_in(language, found) else ())

    dates = [mark for mark in marks if mark.kind == Kind.DATE and not mark.flags & Timing.WEEKLY][:_PERIODS]
    unused = _PERIODS - len(dates)
    changes = [mark for mark in marks if mark.kind == Kind.CHANGE]
    traits = (
        min(len(content), 0xFFFF),
        any(mark in text for mark in "?？؟"),
        bool(changes),
        _is_own(found),
        [(mark.first, mark.last) for mark in dates] + [(0, 0)] * unused,
        [mark.flags for mark in dates] + [0] * unused,
        np.packbits(sketch).view("<u8"),
    )
    records = sorted((one, min(count, 0xFF)) for one, count in counts.items())
    return np.array(traits, TRAITS).tobytes() + np.array(records, COUNT).tobytes()


def _is_iban(code: str) -> bool:
    """A parcel number can have the same shape, but not the check digits (ISO 7064, modulo 97)."""
    plain = code.replace(" ", "")
    if not (plain.isascii() and plain.isalnum()):
        return False
    return int("".join(str(int(character, 36)) for character in plain[4:34] + plain[:4])) % 97 == 1


def _is_own(found: list[str]) -> bool:
    """A diary says "we moved", or just "moved"."""
    opens_with_verb = any(word in IRREGULAR_VERBS or word.endswith("ed") or word == "quit" for word in found[:1])
    return opens_with_verb or not _SUBJECT.isdisjoint(found)


def decode(analyses: Sequence[bytes]) -> Analyses:
    split = TRAITS.itemsize
    sizes = np.array([(len(analysis) - split) // COUNT.itemsize for analysis in analyses], np.intp)
    return Analyses(
        np.frombuffer(b"".join(analysis[:split] for analysis in analyses), TRAITS),
        np.frombuffer(b"".join(analysis[split:] for analysis in analyses), COUNT),
        np.repeat(np.arange(len(analyses)), sizes),
    )
