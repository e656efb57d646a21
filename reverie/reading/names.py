"""Where a text names someone or something, and what each place says of the name. `life.people` weighs that."""

import re
from collections.abc import Iterator
from dataclasses import replace

import regex

from reverie.reading.context import Context, context, opens_sentence
from reverie.reading.cues import Scan
from reverie.reading.facts import is_medical
from reverie.reading.marks import Kind, Mark, Sign
from reverie.reading.ownership import is_own_relation
from reverie.reading.relations import CLOSE_RELATIONS, FORMS_OF_ADDRESS, QUALIFIERS, could_be_name, relation_of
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
from reverie.text.lexicon import NOT_NOUNS, lexicon

_SHORTENED = any_of(word.title() for word in in_any_language("abbreviations") if word in TITLES or word in ("st", "mt"))
_SEAT = any_of(map(str.title, in_any_language("seats")))
_INITIAL = r"\p{Lu}(?![\w&/-]|\.\w)"
_NAME = regex.compile(
    rf"(?=\p{{Lu}})(?<![\w@#'’-]|\w\.)"
    rf"(?:(?:{CAPITALISED}[ ])?{_SHORTENED}\.[ ](?![IA]\b){_INITIAL}(?!\.?[ ]\p{{Lu}}\p{{Ll}})"
    rf"|(?:{_SHORTENED}\.[ ]|\p{{Lu}}\.[ ]|{_SEAT}[ ]of[ ]"
    rf"|{CAPITALISED}[ ](?:(?:{any_of(NAME_PARTICLES)}|&)[ ]){{0,3}}){{0,6}}{CAPITALISED}(?![-_]?\d)"
    rf"(?:[ ](?![IA]\b){_INITIAL}(?!\.?[ ]\p{{Lu}}\p{{Ll}})|[ ](?!I\b){_INITIAL}(?=\.(?:[ ]|$)))?|(?![IA]\b){_INITIAL})"
)
_GAP = regex.compile(r"(?:(?<=\b\p{Lu})\.[ ]|(?<=\p{Lu}{2})(?P<shouted>[ ])(?=\p{Lu}{2}))(?P<next>\p{L}+)")
_LOWER_CASE = regex.compile(r"(?<![\w@#'’./-])\p{Ll}[\p{Ll}\p{M}]*+(?![\w@/-]|\.\w|['’](?!s\b))")
_RELATION = re.compile(
    rf"\b(?:{any_of(MINE)} (?:(?:dear|little|big|old|new|best|older|younger|baby) )?({any_of(CLOSE_RELATIONS)})"
    rf"|({any_of(FORMS_OF_ADDRESS).replace('a', '[aáà]')})s?)(?![\w-])"
)
_OWN_NAME = re.compile(r"(?:\bI['’]m|\bI am|\b[Mm]y name(?:['’]s| is)) $")
_LIKE_A_PERSON = Sign.PERSON | Sign.PERSONAL
_NOBODY = FORMS_OF_ADDRESS | in_any_language("nobody")
_DATE_WORDS = frozenset().union(
    *(in_any_language(name, "dates") for name in ("weekdays", "recurring_weekdays")),
    *(ENGLISH.words(name, "dates") for name in ("months", "short_months", "short_weekdays", "days", "units")),
)
_WITH, _GOING, _SPEAKING = (in_any_language(name) for name in ("with", "going", "speaking"))
_OFTEN_DONE, _AFTER_A_SUBJECT = ENGLISH.words("often_done_to_someone"), ENGLISH.words("after_a_subject")
_WHERE, _SITES = ENGLISH.words("before_a_place"), in_any_language("sites")
_DONE_TO = ENGLISH.words("done_to_someone")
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
    for run in _runs(cased):
        if span := _without_opening_words(scan, cased, run):
            around = context(cased, span)
            if _is_qualified(span.of(cased), around):
                span = Span(cased.rfind(around.before, 0, span.start), span.end)
                yield Mark(Kind.NAME, *span, Sign.PERSONAL)
                continue
            is_lower = scan.text[span.start].islower()
            proves_nothing = is_lower or around.opens or scan.language.has("capital_nouns")
            flags = Sign.UNPROVEN * proves_nothing | Sign.LOWER_CASE * is_lower | _signs(cased, span, around)
            if flags & _LIKE_A_PERSON or span.end - span.start > 1:  # a bare letter needs a sign
                yield Mark(Kind.NAME, *span, flags)


def relations(scan: Scan) -> Iterator[Mark]:
    """Every "my wife" and "Mum"."""
    for match in _RELATION.finditer(scan.lower):
        span = Span(*match.span(match.lastindex or 0))
        is_everyday = lexicon().kind(match[2] or "") not in (None, "person", "noun")  # as "pop" is
        is_word = match[2] and span.of(scan.text).islower() and (is_everyday or not shuns_capitals(scan.text, span))
        is_acronym = len(match[0]) == 2 and span.of(scan.text).isupper() and not scan.text.isupper()  # PA, MA
        heads_a_name = match[2] and _is_followed_by_a_name(scan.text, span)
        if not (is_word or is_acronym or heads_a_name) and is_own_relation(scan.text, span) is not False:
            yield Mark(Kind.RELATION, *span)


def _is_followed_by_a_name(text: str, span: Span) -> bool:
    """As in "Mama Rosa", and not in "Told Mama I would"."""
    after = context(text, span).after
    return after.istitle() and after != "I" and text[span.end] == " "


def _runs(cased: str) -> Iterator[Span]:
    """Runs of capitalised words. One ends at an initial that closes a sentence, and a shouted one after each word."""
    for match in _NAME.finditer(cased):
        start = match.start()
        for gap in _GAP.finditer(cased, *match.span()) if " " in match[0] else ():
            following = fold(gap["next"])
            if gap["shouted"] or following in FUNCTION_WORDS or lexicon().kind(following) in NOT_NOUNS:
                yield Span(start, gap.start())
                start = gap.start("next")
        yield Span(start, match.end())


def _is_qualified(name: str, around: Context) -> bool:
    """ "Lunch with work Sam", but not "After work Sam came"."""
    if around.before.lower() not in QUALIFIERS or not name.isalpha():
        return False
    earlier = fold(around.earlier)
    is_free = not earlier or earlier in _WITH or earlier == "and" or earlier in _OFTEN_DONE or earlier in _DONE_TO
    return is_free and (is_given_name(fold(name)) or fold(name) in WORDS_THAT_ARE_NAMES - MONTHS)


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
        return is_given_name(plain) and len(plain) > 3
    around = context(scan.text, span)
    if not careless:
        return is_given_name(plain) and (around.opens or _stands_as_one(scan, span)) and not around.before.istitle()
    if is_given_name(plain):
        return True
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
        is_given = is_given_name(plain) and plain not in _DATE_WORDS  # as Noel is
        return span if is_given and _signs(cased, span, context(cased, span)) & _LIKE_A_PERSON else None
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
        is_word = opens and rest and plain in lexicon() and not is_given_name(plain) and plain not in _SITES
        is_name = could_be_name(first) and not is_plain and not (is_word and lexicon().kind(run) != "place")
    if is_name:
        last = fold(run.rpartition(" ")[2])
        is_dated = rest and last in _DATE_WORDS and last not in WORDS_THAT_ARE_NAMES  # "saw Noor Tuesday"
        return Span(span.start, span.end - len(last) - 1) if is_dated else span
    return _without_opening_words(scan, cased, Span(span.end - len(rest), span.end)) if rest[:1].isupper() else None


def _signs(text: str, span: Span, around: Context) -> int:
    if text.startswith(". ", span.end) and span.end - span.start == 1:
        around = replace(context(text, Span(span.start, span.end + 1)), possessive=False)  # "N. left"
    before, earlier, after = fold(around.before), fold(around.earlier), fold(around.after)
    if _OWN_NAME.search(text, max(0, span.start - 12), span.start):
        return Sign.WRITER
    if before in ARTICLES:
        return Sign.PLACE if earlier in ("in", "at", "on", "to", "into", "near") else Sign.THING
    if acts_as_person(around) or before in TITLES:
        return Sign.PERSON
    if before in _WHERE and not around.possessive:
        return Sign.PLACE
    if before in ("to", "from") and not around.possessive:
        lead = set(fold(text[max(0, span.start - 30) : span.start]).split())
        return Sign.PERSONAL if lead & _SPEAKING else Sign.PLACE if lead & _GOING else 0
    if around.possessive or before in _WITH or before in _OFTEN_DONE:
        return Sign.PERSONAL
    if earlier in ("i", "me") or (relation_of(before) and around.before.islower()):
        return Sign.PERSONAL
    if text.startswith((":", ".:"), span.end) and around.opens:
        return Sign.PERSONAL
    if around.opens and after in _WITH:
        return Sign.THING  # "Zumba with Noor"
    is_subject = around.opens or before in _OPENS_A_CLAUSE or not before
    return Sign.PERSONAL if is_subject and (lexicon().kind(after) == "verb" or after in _AFTER_A_SUBJECT) else 0
