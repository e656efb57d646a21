"""What ranking needs to know of one passage, worked out once and stored beside it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from reverie.reading.marks import SHAPES, Kind, Mark, Timing
from reverie.reading.traits import COUNT, PERIODS, SKETCH_BITS, TRAITS
from reverie.recall import terms
from reverie.text.grammar import WRITER
from reverie.text.identifiers import identifiers, is_iban, spellings
from reverie.text.languages import ENGLISH
from reverie.text.words import IRREGULAR_VERBS, capitalized_words, content_words, stems, term, words

ANALYSIS_VERSION = 9
"""Raise this with any change to what `read` or `analyze` returns: each memory then reads its entries again."""

_SUBJECT = WRITER - {"me", "myself", "mij"}


def analyze(text: str, marks: Sequence[Mark]) -> bytes:
    """From a passage and the marks that start in it. Needs no model, and holds no readable word."""
    found = words(text)
    content = content_words(found)
    shapes = {SHAPES[mark.flags] for mark in marks if mark.kind == Kind.IDENTIFIER}
    if "account" in shapes and not any(is_iban(span.of(text)) for _, span in identifiers(text)):
        shapes.remove("account")
    counts = Counter(map(term, stems(content)))
    own = set(counts)
    counts.update(map(term, stems([word for shape in shapes for word in ENGLISH.words(shape, "shapes")])))
    sketch = np.zeros(SKETCH_BITS, bool)
    sketch[[one % SKETCH_BITS for one in counts]] = True

    counts.update(map(terms.name_term, stems(content_words(capitalized_words(text)))))
    counts.update(terms.code_term(spelling) for spelling, _ in spellings(text))
    for language in terms.OWN_STEMS:
        counts.update(terms.terms_in(language, content) if terms.may_be_in(language, found) else ())

    dates = [mark for mark in marks if mark.kind == Kind.DATE and not mark.flags & Timing.WEEKLY][:PERIODS]
    unused = PERIODS - len(dates)
    changes = [mark for mark in marks if mark.kind == Kind.CHANGE]
    traits = (
        len(own),
        min(len(content), 0xFFFF),
        any(mark in text for mark in "?？؟"),
        bool(changes),
        _is_own(found),
        [(mark.first, mark.last) for mark in dates] + [(0, 0)] * unused,
        [mark.flags for mark in dates] + [0] * unused,
        np.packbits(sketch).view("<u8"),
    )
    records = [(one, min(counts[one], 0xFF)) for one in sorted(own) + sorted(counts.keys() - own)]
    return np.array(traits, TRAITS).tobytes() + np.array(records, COUNT).tobytes()


def _is_own(found: list[str]) -> bool:
    """A diary says "we moved", or just "moved"."""
    opens_with_verb = any(word in IRREGULAR_VERBS or word.endswith("ed") or word == "quit" for word in found[:1])
    return opens_with_verb or not _SUBJECT.isdisjoint(found)
