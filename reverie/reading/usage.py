"""Whether an everyday word, such as Will or May, is used as a name in one place."""

from typing import Literal

import regex

from reverie.reading.context import Context, context
from reverie.reading.relations import is_close, relation_of
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.grammar import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    MINE,
    MONTHS,
    PREPOSITIONS,
    SUBJECTS,
    THEIRS,
    TITLES,
    WORDS_THAT_ARE_NAMES,
    word_set,
)
from reverie.text.languages import in_any_language
from reverie.text.lexicon import lexicon

Usage = Literal["name", "unsure", "word"]

_MODALS = word_set("will may")
_FINITE = AUXILIARIES - word_set("am are were be been being have having do shall may") | {"cannot"}
_SUBJECTS_ANYWAY = MONTHS | in_any_language("names_that_are_subjects")
_BEFORE_A_MONTH = in_any_language("before_a_month")
_DONE_TO_SOMEONE, _DONE_BY_SOMEONE = in_any_language("done_to_someone"), in_any_language("done_by_someone")
_SAME_IN_THE_PAST, _SPEAKING, _ADVERBS = map(in_any_language, ("same_in_the_past", "speaking", "adverbs"))
_SITES = word_set("site plant time")
_DATE = regex.compile(r"\d{1,2}(?:st|nd|rd|th)?|\d{4}")
_QUESTION = regex.compile(r"[^.!?\n]{0,300}\?")


def usage(text: str, span: Span) -> Usage:
    written, around = span.of(text), context(text, span)
    word = fold(written)
    if text[span.start - 1 : span.start] in ("@", "#") or text.startswith("@", span.end):
        return "name"
    if word in MONTHS and _in_a_date(text, span, around):
        return "word"
    if written.islower() or written.isupper():
        return _without_capital(word, around, careless=written.isupper() or shuns_capitals(text, span))
    if around.opens:
        if word in _MODALS and not around.possessive and _QUESTION.match(text, span.end) and around.after[:1].isupper():
            return "unsure"  # Will Sam come?
        return _opening(word, around, text[span.end : span.end + 2])
    return _mid_sentence(word, around)


def acts_as_person(around: Context) -> bool:
    """Whether the words around could only stand around a person."""
    before, after = fold(around.before), fold(around.after)
    is_role = (relation := relation_of(before)) is not None and is_close(relation)
    return (
        before in _DONE_TO_SOMEONE
        or (around.before.istitle() and before in TITLES)
        or (is_role and fold(around.earlier) in MINE and after not in AUXILIARIES and not _is_bare_verb(after))
        or (before == "to" and fold(around.earlier) in _SPEAKING)
        or (around.opens and after in ("is", "was") and fold(around.later) in ("my", "our") and not around.possessive)
        or (around.opens and around.later in ("his", "her") and (_is_finite(after) or after in _SAME_IN_THE_PAST))
        or (after == "and" and fold(around.later) in ("i", "me") and not around.before)
        or (_verb_after(around) in _DONE_BY_SOMEONE and before not in SUBJECTS and not around.possessive)
    )


def _mid_sentence(word: str, around: Context) -> Usage:
    before = fold(around.before)
    if word not in WORDS_THAT_ARE_NAMES or acts_as_person(around):
        return "name"
    if word in MONTHS and not around.possessive:
        is_object = before in ("with", "and") or (lexicon().kind(before) == "verb" and before not in AUXILIARIES)
        is_subject = before not in PREPOSITIONS and _is_finite(around.after) and around.after not in AUXILIARIES
        is_surname = around.before.istitle() and before not in lexicon() and lexicon().kind(around.before) is None
        return "name" if is_object or is_subject or is_surname else "unsure"
    is_place = around.after.istitle() and not around.possessive and lexicon().kind(fold(around.after)) in _SITES
    in_heading = _is_capitalised_word(around.before) and (around.earlier != "" or _is_capitalised_word(around.after))
    is_thing = before in DETERMINERS - {"her", "this", "our"}
    return "unsure" if is_place or is_thing or (in_heading and relation_of(before) is None) else "name"


def _opening(word: str, around: Context, following: str) -> Usage:
    after, verb = fold(around.after), _verb_after(around)
    is_ongoing = after in ("is", "was") and around.later.endswith("ing") and word not in MONTHS
    if word in _MODALS and around.possessive:
        return "name"
    if acts_as_person(around) or (after == "and" and (around.later.istitle() or fold(around.later) in MINE | THEIRS)):
        return "name"
    if after in SUBJECTS - {"who"} or after in DETERMINERS or (word in _MODALS and _is_bare_verb(verb)):
        return "unsure" if around.possessive or verb in _SAME_IN_THE_PAST else "word"
    if word in _SUBJECTS_ANYWAY:
        return "name" if (is_ongoing and word != "summer") or (around.possessive and _owns(around)) else "unsure"
    is_addressed = following.startswith((",", ":", " (", ".,", ".;"))
    has_surname = around.after.istitle() and (_is_finite(around.later) or around.later == "and")
    is_doing = _is_finite(verb) or (word in _MODALS and _cannot_follow_a_modal(around, following))
    return "name" if around.possessive or is_addressed or has_surname or is_doing else "unsure"


def _without_capital(word: str, around: Context, *, careless: bool) -> Usage:
    before, after = fold(around.before), fold(around.after)
    if before in DETERMINERS or (word in _MODALS and not around.possessive and _is_modal(around)):
        return "word"
    if word in _MODALS:
        is_named = around.possessive or acts_as_person(around) or _is_finite(after) or before == "with"
        if is_named and (careless or around.possessive) and lexicon().kind(before) != "adj" and after != "power":
            return "name"
        return "unsure" if careless or is_named else "word"
    if fold(around.earlier) in DETERMINERS and relation_of(before) is None and before not in PREPOSITIONS:
        return "unsure" if careless else "word"
    if acts_as_person(around) or (around.possessive and word not in _SUBJECTS_ANYWAY):
        return "name" if careless else "unsure"
    if careless:
        return "word" if before in SUBJECTS or after in SUBJECTS - {"who"} else "unsure"
    is_object = before in ("with", "saw", "and") and word in WORDS_THAT_ARE_NAMES
    return "unsure" if is_object else "word"


def _cannot_follow_a_modal(around: Context, following: str) -> bool:
    """As in "Will being gone", "Will lives here" and "Will!"."""
    is_inflected = around.after.endswith(("ing", "s")) and not around.after.endswith("thing")
    return following.startswith(("!", ".")) or (is_inflected and not _is_bare_verb(around.later))


def _is_modal(around: Context) -> bool:
    after = fold(around.after)
    asks = around.opens and (after in SUBJECTS or after in DETERMINERS)
    return asks or fold(around.before) in SUBJECTS or after == "not" or _is_bare_verb(_verb_after(around))


def _in_a_date(text: str, span: Span, around: Context) -> bool:
    before, earlier = fold(around.before), fold(around.earlier)
    return bool(
        before in _BEFORE_A_MONTH
        or text.endswith("mid-", 0, span.start)
        or (
            text.startswith("-", span.end)
            and span.of(text).istitle()
            and not text[span.end + 1 : span.end + 2].isupper()
        )
        or _DATE.fullmatch(before)
        or (_DATE.fullmatch(around.after) and not around.possessive)
        or (
            before == "of" and (_DATE.fullmatch(earlier) or earlier in ("end", "start", "beginning", "month", "middle"))
        )
        or (before in ("and", "or", "to") and earlier in MONTHS)
        or (around.after in ("and", "or", "to") and fold(around.later) in MONTHS)
    )


def shuns_capitals(text: str, span: Span) -> bool:
    """Whether the writer leaves out capitals here, so that their absence says nothing."""
    nearby = text[max(0, span.start - 200) : span.end + 200]
    return text[:20].lstrip("-*•☐☑ \n")[:1].islower() or nearby.islower() or " i " in nearby


def _verb_after(around: Context) -> str:
    return fold(around.later if _is_adverb(fold(around.after)) else around.after)


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and not lexicon().is_noun(word))


def _is_bare_verb(word: str) -> bool:
    is_verb = lexicon().kind(word) == "verb" and lexicon().base(word) == word
    return word in ("be", "have", "do") or (is_verb and word not in FUNCTION_WORDS)


def _is_finite(word: str) -> bool:
    is_inflected = lexicon().kind(word) == "verb" and lexicon().base(word) != word and not word.endswith("ing")
    return word in _FINITE or is_inflected or word.endswith("n't")


def _owns(around: Context) -> bool:
    return lexicon().is_noun(fold(around.after)) and fold(around.after) not in FUNCTION_WORDS


def _is_capitalised_word(word: str) -> bool:
    return word.istitle() and len(word) > 1 and fold(word) in lexicon() and fold(word) not in TITLES
