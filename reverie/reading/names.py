"""Where a text names someone or something, and what each place says of the name. `life.people` weighs that."""

import re
from collections.abc import Iterator

import regex

from reverie.reading.context import Context, context, opens_sentence
from reverie.reading.cues import Scan
from reverie.reading.facts import is_medical
from reverie.reading.marks import Kind, Mark, Sign
from reverie.reading.ownership import is_own_relation
from reverie.reading.relations import CLOSE_RELATIONS, FORMS_OF_ADDRESS, could_be_name, relation_of
from reverie.reading.usage import acts_as_person, shuns_capitals, usage
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.given_names import is_given_name
from reverie.text.grammar import (
    ARTICLES,
    CAPITALISED,
    DETERMINERS,
    FUNCTION_WORDS,
    MINE,
    MONTHS,
    NAME_PARTICLES,
    TITLES,
    WORDS_THAT_ARE_NAMES,
    any_of,
)
from reverie.text.languages import ENGLISH, in_any_language
from reverie.text.lexicon import lexicon

_SHORTENED = any_of(word.title() for word in in_any_language("abbreviations") if word in TITLES or word in ("st", "mt"))
_SEAT = any_of(map(str.title, in_any_language("seats")))
_INITIAL = r"\p{Lu}(?![\w&/-]|\.\w)"
_NAME = regex.compile(
    rf"(?=\p{{Lu}})(?<![\w@#'’-]|\w\.)(?:(?:{_SHORTENED}\.[ ]|\p{{Lu}}\.[ ]|{_SEAT}[ ]of[ ]"
    rf"|{CAPITALISED}[ ](?:(?:{any_of(NAME_PARTICLES)}|&)[ ]){{0,3}}){{0,6}}{CAPITALISED}(?![-_]?\d)"
    rf"(?:[ ](?![IA]\b){_INITIAL}(?!\.?[ ]\p{{Lu}}\p{{Ll}})|[ ](?!I\b){_INITIAL}(?=\.(?:[ ]|$)))?|(?![IA]\b){_INITIAL})"
)
_LOWER_CASE = regex.compile(r"(?<![\w@#'’./-])\p{Ll}[\p{Ll}\p{M}]*+(?![\w@/-]|\.\w|['’](?!s\b))")
_RELATION = re.compile(
    rf"\b(?:{any_of(MINE)} (?:(?:dear|little|big|old|new|best|older|younger|baby) )?({any_of(CLOSE_RELATIONS)})"
    rf"|({any_of(FORMS_OF_ADDRESS)})s?)(?![\w-])"
)
_OWN_NAME = re.compile(r"(?:\bI['’]m|\bI am|\b[Mm]y name(?:['’]s| is)) $")
_NOBODY = FORMS_OF_ADDRESS | in_any_language("nobody")
_DATE_WORDS = frozenset().union(
    *(in_any_language(name, "dates") for name in ("weekdays", "recurring_weekdays")),
    *(ENGLISH.words(name, "dates") for name in ("months", "short_months", "short_weekdays", "days", "units")),
)
_WITH, _GOING, _SPEAKING = (in_any_language(name) for name in ("with", "going", "speaking"))
_OPENS_A_CLAUSE = ENGLISH.words("conjunctions")


def with_capitals(scan: Scan) -> str:
    """The text with a capital on each lower-case word that may be a name, so that one set of rules reads both."""
    text, letters = scan.text, list(scan.text)
    if scan.language is not ENGLISH and not text[:1].islower():
        return text
    careless, last_name = shuns_capitals(text, Span(0, 0)), -2
    for word in _LOWER_CASE.finditer(text):
        plain, span = fold(word[0]), Span(*word.span())
        is_word = plain in lexicon() and len(plain) > 1
        if is_word and not (careless and (plain in WORDS_THAT_ARE_NAMES or plain in TITLES)):
            continue
        follows_a_name = last_name + 1 == span.start
        if len(word[0][0].upper()) == 1 and _may_be_a_name(scan, plain, span, careless, follows_a_name):
            letters[span.start], last_name = word[0][0].upper(), span.end
    return "".join(letters)


def names(scan: Scan, cased: str) -> Iterator[Mark]:
    for match in _NAME.finditer(cased):
        if span := _without_opening_words(scan, cased, Span(*match.span())):
            around = context(cased, span)
            is_lower = scan.text[span.start].islower()
            proves_nothing = is_lower or around.opens or scan.language.has("capital_nouns")
            flags = Sign.UNPROVEN * proves_nothing | Sign.LOWER_CASE * is_lower | _signs(cased, span, around)
            if flags & (Sign.PERSON | Sign.PERSONAL) or span.end - span.start > 1:  # a bare letter needs a sign
                yield Mark(Kind.NAME, *span, flags)


def relations(scan: Scan) -> Iterator[Mark]:
    """Every "my wife" and "Mum"."""
    for match in _RELATION.finditer(scan.lower):
        span = Span(*match.span(match.lastindex or 0))
        is_word = match[2] and span.of(scan.text).islower() and not shuns_capitals(scan.text, span)
        heads_a_name = match[2] and context(scan.text, span).after.istitle() and scan.text[span.end] == " "
        if not (is_word or heads_a_name) and is_own_relation(scan.text, span) is not False:
            yield Mark(Kind.RELATION, *span)


def _may_be_a_name(scan: Scan, plain: str, span: Span, careless: bool, follows_a_name: bool) -> bool:
    if plain in TITLES:
        following = fold(context(scan.text, span).after).removesuffix("'s")
        return following.isalpha() and following not in lexicon() and following not in FUNCTION_WORDS
    if plain in WORDS_THAT_ARE_NAMES:
        return usage(scan.text, span) == "name" or (careless and plain not in MONTHS and _stands_as_one(scan, span))
    if len(plain) == 1:
        return careless and plain not in "aiwux" and (follows_a_name or _stands_as_one(scan, span))
    is_known = plain in FUNCTION_WORDS or plain in _DATE_WORDS or plain in _NOBODY or plain in CLOSE_RELATIONS
    if is_known or plain in scan.language.function_words or not re.search("[aeiouy]", plain):
        return False
    if scan.language is not ENGLISH:
        return is_given_name(plain)
    around = context(scan.text, span)
    if is_given_name(plain) or not careless:
        return is_given_name(plain) and (careless or not around.before.istitle() or around.opens)
    is_word = fold(around.before) in DETERMINERS or plain.endswith(("ing", "ed", "ly")) or is_medical(plain)
    return not is_word or acts_as_person(around)


def _stands_as_one(scan: Scan, span: Span) -> bool:
    around = context(scan.text, span)
    return around.before in _WITH or around.possessive or acts_as_person(around)


def _without_opening_words(scan: Scan, cased: str, span: Span) -> Span | None:
    """ "Took Noor" names Noor, and "Tuesday" nobody."""
    run = span.of(cased)
    first, _, rest = run.partition(" ")
    plain = fold(first)
    if (lexicon().kind(run) or lexicon().kind(run.removesuffix("s"))) in ("label", "medicine") and (
        plain not in WORDS_THAT_ARE_NAMES
    ):
        return None
    opens = opens_sentence(cased, span.start)
    if plain in WORDS_THAT_ARE_NAMES:
        used = usage(cased, Span(span.start, span.start + len(first))) if plain in MONTHS or opens else "name"
        is_name = used == "name" or (used == "unsure" and plain not in MONTHS)
    elif len(first.rstrip(".")) == 1 or (rest and plain.rstrip(".") in TITLES):
        is_name = True
    elif plain in NAME_PARTICLES and rest:
        is_name = not opens
    else:
        is_plain = plain in _NOBODY and not (rest and plain in FORMS_OF_ADDRESS)
        is_plain = is_plain or plain in _DATE_WORDS or plain in scan.language.function_words
        is_word = opens and rest and plain in lexicon() and not is_given_name(plain) and len(rest) > 1
        is_name = could_be_name(first) and not is_plain and not (is_word and lexicon().kind(run) != "place")
    if is_name:
        last = fold(run.rpartition(" ")[2])
        is_dated = rest and last in _DATE_WORDS - WORDS_THAT_ARE_NAMES  # "saw Noor Tuesday"
        return Span(span.start, span.end - len(last) - 1) if is_dated else span
    return _without_opening_words(scan, cased, Span(span.end - len(rest), span.end)) if rest[:1].isupper() else None


def _signs(text: str, span: Span, around: Context) -> int:
    before, earlier, after = fold(around.before), fold(around.earlier), fold(around.after)
    if _OWN_NAME.search(text, max(0, span.start - 12), span.start):
        return Sign.WRITER
    if before in ARTICLES:
        return Sign.PLACE if earlier in ("in", "at", "on", "to", "into", "near") else Sign.THING
    if acts_as_person(around) or before in TITLES:
        return Sign.PERSON
    if before in ("in", "at", "near", "around") and not around.possessive:
        return Sign.PLACE
    if before in ("to", "from") and not around.possessive:
        lead = set(fold(text[max(0, span.start - 30) : span.start]).split())
        return Sign.PERSONAL if lead & _SPEAKING else Sign.PLACE if lead & _GOING else 0
    if around.possessive or before in _WITH or before in ("saw", "took", "miss", "gave", "helped"):
        return Sign.PERSONAL
    if earlier in ("i", "me") or (relation_of(before) and around.before.islower()):
        return Sign.PERSONAL
    if around.opens and after in _WITH:
        return Sign.THING  # "Zumba with Noor"
    is_subject = around.opens or before in _OPENS_A_CLAUSE or not before
    return Sign.PERSONAL if is_subject and (lexicon().kind(after) == "verb" or after in ("and", "from")) else 0
