"""Whose a thing or a relative is: "my wife" is the writer's, and "Joost's wife" is not."""

from typing import Literal

import regex

from reverie.reading.context import context
from reverie.reading.relations import FORMS_OF_ADDRESS, relation_of
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.grammar import DETERMINERS, FUNCTION_WORDS, MINE, THEIRS
from reverie.text.lexicon import lexicon

Owner = Literal["writer", "other", "unknown"]

_ANOTHER_RELATION = regex.compile(r"[- ]in[- ]law|-\p{L}+|[ ](?:wife|husband|boyfriend|girlfriend|partner)\b", regex.I)
_OTHER_GENERATION = regex.compile(r"(?r)\b(?:ex|step|half|great|god)[- ]", regex.I)


def owner(text: str, span: Span) -> Owner:
    """Whose wife, or whose diagnosis, the words at `span` are."""
    around = context(text, span)
    for word in (fold(around.before), fold(around.earlier)):
        if word in MINE:
            return "writer"
        if word in THEIRS or (word.endswith("'s") and word[:-2] not in FUNCTION_WORDS):
            return "other"
        if word in FUNCTION_WORDS or (lexicon().kind(word) == "verb" and word.endswith(("ed", "s"))):
            break
    return "unknown"


def is_own_relation(text: str, span: Span) -> bool | None:
    """Whether "wife" here is the writer's wife: None if the text does not say."""
    runs_on = _ANOTHER_RELATION.match(text, span.end) or _OTHER_GENERATION.match(text, 0, span.start)
    whose, around = owner(text, span), context(text, span)
    before = fold(around.before)
    if (
        runs_on
        or whose == "other"
        or before in DETERMINERS - MINE - {"the"}
        or (whose != "writer" and around.after == "of")
    ):
        return False
    if whose == "writer":
        return True if before in MINE or relation_of(before) is None or before == "baby" else None
    return True if fold(span.of(text)) in FORMS_OF_ADDRESS and span.of(text).istitle() and before != "the" else None
