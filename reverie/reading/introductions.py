"""Who someone is, as the writer's own text says: "my wife Marieke", "Sam, our plumber", "Robert (Bob)"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from reverie.reading.context import opens_sentence
from reverie.reading.marks import Kind, Mark, Tie
from reverie.reading.relations import CLOSE_RELATIONS, could_be_name, gender_of, is_personal, relation_of, role_words
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.grammar import CAPITALISED, FUNCTION_WORDS, MINE, NAME_PARTICLES, TITLES, WORDS_THAT_ARE_NAMES, any_of
from reverie.text.languages import in_any_language
from reverie.text.lexicon import NOT_NOUNS, lexicon
from reverie.text.words import written_words

_TITLE = rf"(?i:{any_of(TITLES)})\.?[ ]"
_FULL_NAME = rf"{CAPITALISED}(?:[ ](?:{any_of(NAME_PARTICLES)}[ ])*{CAPITALISED})*"
_NAME = rf"(?P<title>{_TITLE})?(?:\p{{Lu}}\.[ ])*(?P<name>{_FULL_NAME})"
_ROLE = r"(?P<role>(?:[\p{L}\d-]+[ ]){0,2}?[\p{L}-]+)"
_LINK = (
    r"(?:['’]s[ ]name[ ]is|,?[ ](?:is[ ](?:an?[ ](?:[\p{Ll}-]+[ ]){1,3})?)?(?:called|named)|[ ](?:is|heet|heißt))[ ]"
)
# Opening with a set of letters lets `re` skip ahead, which a word boundary would not.
_OWNED = re.compile(rf"[mMoO](?<!\w.)(?:{'|'.join(f'(?<=(?i:{word[0]})){word[1:]}' for word in sorted(MINE))}) ")
_ROLE_THEN_NAME = regex.compile(rf"{_ROLE}(?:{_LINK}|(?P<comma>,)?[ ]|[ ][(–—-][ ]?|:[ ])(?P<and>and[ ])?{_NAME}")
_NAME_BEFORE = regex.compile(rf"(?r)\b{_NAME}(?:(?P<comma>,)[ ]|[ ]\(|[ ](?:is|was|became)[ ](?:now[ ])?|['’]s[ ])")
_ROLE_ALONE = regex.compile(r"(?:[\p{L}\d-]+[ ]){0,2}[\p{L}-]+(?![\p{L}'’])")
_LIST_GOES_ON = regex.compile(r"\.?,?[ ](?:and|or)[ ](?:\p{Lu}|my\b|me\b|myself|the\b)|\.?,[ ]\p{Lu}|\.?['’]s")
_NAMING_VERB = re.compile("named |call")
_NAMING = regex.compile(rf"(?:named|called|call)[ ](?P<pronoun>him[ ]|her[ ])?{_NAME}")
_WEDDING = regex.compile(
    rf"\b[Ii](?:['’](?:m|ve)|[ ]am|[ ]was|[ ]got|[ ]have)?(?:[ ]been)?[ ]married[ ](?:to[ ])?{_NAME}"
    rf"|\b{_NAME}(?:[ ]and[ ]I|(?:[ ]\p{{Ll}}+){{0,6}}\.[ ]We)[ ](?:got|are|were|have[ ]been)[ ]married"
)
_BARE_ROLE = re.compile(rf"{any_of(map(str.title, in_any_language('bare_roles')))} ")
_THE_ROLE = regex.compile(r"(?<=\p{Ll}) the (?P<role>(?:\p{Ll}+ )?\p{Ll}+)\b(?!['’])")
_DONE_TO_SOMEONE = in_any_language("done_to_someone")
_NAME_ENDING = regex.compile(rf"(?r)\b{_NAME}")

_NICKNAME = (
    r"""["“'‘]?(?P<name>\p{Lu}[\p{L}\p{M}]+|[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Arabic}]{2,6})["”'’]?"""
)
_KNOWN_AS = (
    r"[,(]?[ ]?\(?(?:(?i:aka)|a\.k\.a\.|alias|nicknamed|short[ ]for|(?:also[ ]|better[ ])?known[ ]as"
    r"|(?:who[ ])?goes[ ]by"
    r"|(?:whom?[ ]|but[ ]|and[ ])?(?:I|we|everyone|everybody|they)[ ](?:all[ ]|just[ ])?calls?(?:[ ]him|[ ]her)?)[ ]"
)
_MAY_HAVE_ALIAS = re.compile(r"[(（]|[aA]ka|a\.k|alias|nickn|short for|known as|goes by|call")
_ALIAS = regex.compile(
    rf"(?<!\p{{Latin}}){_NICKNAME}(?:{_KNOWN_AS}{_NICKNAME}|[ ]?[(（]{_NICKNAME}(?:[ ]for[ ]short|[ ]to[ ]\w+)?[)）])"
)
_AS_WE_CALL = regex.compile(
    rf"\b{_NICKNAME},[ ]as[ ](?:I|we|everyone|they)(?:[ ]\p{{Ll}}+){{0,2}}[ ]call(?:s|ed)?[ ](?:him|her)\b"
)
_CAPITALISED = regex.compile(CAPITALISED)


class _Pair(NamedTuple):
    role: Span
    name: regex.Match[str]
    ties: int = 0


def roles(text: str) -> Iterator[Mark]:
    for role, match, ties in _pairs(text):
        parts, relation = match.groupdict(""), "partner" if ties & Tie.WEDDED else relation_in(role.of(text))
        if relation and _fits(relation, parts["name"], parts["title"]):
            ties |= Tie.BY_COMMA * bool(parts.get("comma")) | Tie.APART * bool(parts.get("and"))
            yield Mark(Kind.ROLE, *Span(*match.span("name")), ties, *role)


def aliases(text: str) -> Iterator[Mark]:
    for match in _ALIAS.finditer(text) if _MAY_HAVE_ALIAS.search(text) else ():
        name, other = (Span(*span) for span in match.spans("name"))
        if is_personal(name.of(text)) and is_personal(other.of(text)):
            yield Mark(Kind.ALIAS, *name, 0, *other)
    for match in _AS_WE_CALL.finditer(text) if ", as " in text and " call" in text else ():
        before = _CAPITALISED.finditer(text, max(0, match.start() - 80), match.start())
        if earlier := [word.span() for word in before if is_personal(word[0])]:
            yield Mark(Kind.ALIAS, *Span(*earlier[-1]), 0, *Span(*match.span("name")))


def relation_in(role: str) -> str | None:
    """The relation that the words of a role name, such as "Mum" or "ex wife"."""
    return relation_of(fold(role).replace(" ", "-"))


def _fits(relation: str, name: str, title: str) -> bool:
    """A title such as Mr. rules out a female relation, and only a pet has a bare title for its name."""
    is_pet = lexicon().kind(relation) in ("dog", "cat", "animal")
    genders = {gender_of(relation), TITLES.get(fold(title).rstrip(". "))} - {None}
    if not is_pet and name.isupper() and fold(name) in lexicon() and fold(name) not in WORDS_THAT_ARE_NAMES:
        return False  # "My sister is PREGNANT"
    return could_be_name(name.split()[0]) and len(genders) < 2 and (is_pet or fold(name) not in TITLES)


def _pairs(text: str) -> Iterator[_Pair]:
    for owned in _OWNED.finditer(text):
        ahead = text[owned.end() : owned.end() + 45].split(" ", 3)[:3]
        if not role_words().isdisjoint(written_words(fold(" ".join(ahead)))):
            yield from _name_after(text, owned.end())
            yield from _name_before(text, *owned.span())
    for bare in _BARE_ROLE.finditer(text):
        if opens_sentence(text, bare.start()) and (match := _ROLE_THEN_NAME.match(text, bare.start(), bare.end() + 60)):
            yield _Pair(Span(*match.span("role")), match)
    for naming in _NAMING_VERB.finditer(text):
        if (match := _NAMING.match(text, naming.start(), naming.start() + 100)) and (role := _role_named(text, match)):
            start = text.rfind(role, 0, naming.start())
            yield _Pair(Span(start, start + len(role)), match)
    for wedding in re.finditer(" married", text):
        if match := _WEDDING.search(text, max(0, wedding.start() - 70), wedding.end() + 50):
            yield _Pair(Span(wedding.start() + 1, wedding.end()), match, Tie.WEDDED)
    for trade in _THE_ROLE.finditer(text):
        yield from _name_with_trade(text, trade)


def _name_after(text: str, start: int) -> Iterator[_Pair]:
    match = None if text[start : start + 60].islower() else _ROLE_THEN_NAME.match(text, start, start + 100)
    if match and (role := _head(match["role"])) and (role.islower() or role.isupper()):
        is_list = match["comma"] and _LIST_GOES_ON.match(text, match.end())
        if not is_list:
            yield _Pair(Span(match.end("role") - len(role), match.end("role")), match)


def _name_before(text: str, start: int, end: int) -> Iterator[_Pair]:
    lead = text[max(0, start - 30) : start]
    if lead.islower() or not lead.endswith((", ", "(", "s ", " now ", " became ")):
        return
    match, alone = _NAME_BEFORE.match(text, max(0, start - 60), start), _ROLE_ALONE.match(text, end, end + 100)
    leading = alone[0].split() if match and alone else []
    for length in range(len(leading), 0, -1):
        phrase = " ".join(leading[:length])
        if (role := _head(phrase)) and role.islower() and relation_in(role):
            if _is_apposition(text, match, role_end := end + len(phrase)):
                yield _Pair(Span(role_end - len(role), role_end), match)
            return


def _name_with_trade(text: str, trade: regex.Match[str]) -> Iterator[_Pair]:
    """ "Hywel the accountant", but not "told Hywel the plumber had left"."""
    role = trade["role"].partition(" ")[0]
    if lexicon().kind(role) in ("job", "care", "dog", "cat") or role in CLOSE_RELATIONS:
        match = _NAME_ENDING.match(text, max(0, trade.start() - 60), trade.start())
        if match and opens_sentence(text, match.start()) and _is_a_subject(fold(match["name"].split()[0])):
            yield _Pair(Span(trade.start("role"), trade.start("role") + len(role)), match)


def _is_a_subject(word: str) -> bool:
    return word not in _DONE_TO_SOMEONE and (word in WORDS_THAT_ARE_NAMES or lexicon().kind(word) not in NOT_NOUNS)


def _role_named(text: str, naming: regex.Match[str]) -> str | None:
    """The role in "a friend called Sam" and "got a beagle and named him Rex", but not in "my friend called Sam"."""
    lead = [word for word in written_words(text[max(0, naming.start() - 80) : naming.start()]) if word.islower()]
    lead = lead[-10 if naming["pronoun"] else -4 :]
    role = next((word for word in reversed(lead) if relation_of(fold(word))), None)
    is_naming = naming["pronoun"] or naming[0].startswith("named") or lead[-2:] == [role, "is"]
    return role if is_naming or (lead[-1:] == [role] and "a" in lead) else None


def _is_apposition(text: str, name: regex.Match[str], role_end: int) -> bool:
    """ "Sam, my plumber, came" but not "After Sam, my plumber came" or "Sam, my plumber, and I"."""
    if name[0].endswith(("'s ", "’s ")):
        return opens_sentence(text, name.start())
    if not name["comma"]:
        return not name[0].endswith("(") or text.startswith((")", ","), role_end)
    is_word = fold(name["name"]) in lexicon() and not text[max(0, name.start() - 2) : name.start()][:1].islower()
    return not is_word and text[role_end : role_end + 1] in ",.;)!" and not _LIST_GOES_ON.match(text, role_end)


def _head(phrase: str) -> str:
    """The last word of "best friend", or "" if the words before it do not merely describe it."""
    *modifiers, head = phrase.split()
    for word in map(fold, modifiers):
        is_verb = lexicon().kind(word) == "verb" and lexicon().base(word) != word and not word.endswith("ing")
        if (
            word in FUNCTION_WORDS
            or is_verb
            or (word in CLOSE_RELATIONS and word not in ("baby", "kid", "ex", "eldest", "youngest", "firstborn"))
        ):
            return ""
    return f"ex {head}" if modifiers[-1:] == ["ex"] and f"ex-{head}" in CLOSE_RELATIONS else head
