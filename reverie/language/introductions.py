"""Who someone is to the writer, as the writer's own text says: "my wife Marieke", "Sam, our plumber"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import regex

from reverie.language.context import opens_sentence
from reverie.language.folding import fold, words
from reverie.language.grammar import CAPITALISED, FUNCTION_WORDS, MINE, NAME_PARTICLES, TITLES, any_of, word_set
from reverie.language.lexicon import lexicon
from reverie.language.notes import Note
from reverie.language.relations import CLOSE_RELATIONS, PARTNERS, could_be_name, gender_of, relation_of, roles
from reverie.substrate import Span

_TITLE = rf"(?i:{any_of(frozenset(TITLES))})\.?[ ]"
_FULL_NAME = rf"{CAPITALISED}(?:[ ](?:{any_of(NAME_PARTICLES)}[ ])*{CAPITALISED})*"
_NAME = rf"(?P<title>{_TITLE})?(?:\p{{Lu}}\.[ ])*(?P<name>{_FULL_NAME})"
_ROLE = r"(?P<role>(?:[\p{L}\d-]+[ ]){0,2}?[\p{L}-]+)"
_LINK = (
    r"(?:['’]s[ ]name[ ]is|,?[ ](?:is[ ](?:an?[ ](?:[\p{Ll}-]+[ ]){1,3})?)?(?:called|named)|[ ](?:is|heet|heißt))[ ]"
)
# Opening with a set of letters lets `re` skip ahead, which a word boundary would not.
_OWNED = re.compile(rf"[mMoO](?<!\w.)(?:{'|'.join(f'(?<=(?i:{word[0]})){word[1:]}' for word in sorted(MINE))}) ")
_ROLE_THEN_NAME = regex.compile(rf"{_ROLE}(?:{_LINK}|(?P<comma>,)?[ ]|[ ][(–—-][ ]?|:[ ])(?P<and>and[ ])?{_NAME}")
_LOWER_CASE_NAME = regex.compile(rf"{_ROLE}(?:{_LINK}|[ ]\(?)(?P<name>\p{{Ll}}{{3,}})\b(?!['’]t)")
_NAME_BEFORE = regex.compile(rf"(?r)\b{_NAME}(?:(?P<comma>,)[ ]|[ ]\(|[ ](?:is|was|became)[ ](?:now[ ])?|['’]s[ ])")
_ROLE_ALONE = regex.compile(r"(?:[\p{L}\d-]+[ ]){0,2}[\p{L}-]+(?![\p{L}'’])")
_LIST_GOES_ON = regex.compile(r"\.?,?[ ](?:and|or)[ ](?:\p{Lu}|my\b|me\b|myself|the\b)|\.?,[ ]\p{Lu}|\.?['’]s")
_NAMING_VERB = re.compile("named |call")
_NAMING = regex.compile(rf"(?:named|called|call)[ ](?P<pronoun>him[ ]|her[ ])?{_NAME}")
_WEDDING = regex.compile(
    rf"\b[Ii](?:['’](?:m|ve)|[ ]am|[ ]was|[ ]got|[ ]have)?(?:[ ]been)?[ ]married[ ](?:to[ ])?{_NAME}"
    rf"|\b{_NAME}(?:[ ]and[ ]I|(?:[ ]\p{{Ll}}+){{0,6}}\.[ ]We)[ ](?:got|are|were|have[ ]been)[ ]married"
)
# A diary drops its "my": "Grandson Teo came". Father and Sister are left out, being also clergy.
_BARE_ROLES = word_set("Wife Husband Hubby Son Daughter Grandson Granddaughter Niece Nephew Cousin Neighbour Neighbor")
_BARE_ROLE = re.compile(rf"{any_of(_BARE_ROLES)} ")
_ONLY_ONE = PARTNERS | {"mother", "father"}


@dataclass(frozen=True, slots=True)
class Introduction:
    """A place where the writer says that `name` is their `role`. `relation` is the usual word for that role."""

    relation: str
    role: str
    name: str
    note: int
    span: Span
    by_comma: bool


class _Pair(NamedTuple):
    role: str
    name: regex.Match[str]
    is_apart: bool = False


def introductions(notes: Sequence[Note]) -> list[Introduction]:
    """Every introduction, less those that the text itself belies by also saying "my wife and Deb"."""
    found = []
    apart: Counter[tuple[str, str]] = Counter()
    for index, note in enumerate(notes):
        for role, match, is_apart in _pairs(note.text):
            relation, parts = relation_of(fold(role)), match.groupdict("")
            if relation is None or not _fits(relation, parts["name"], parts.get("title", "")):
                continue
            if is_apart:
                apart[relation, match["name"]] += 1
            else:
                span = Span(*match.span("name"))
                found.append(Introduction(relation, role, match["name"], index, span, bool(parts.get("comma"))))
    together = Counter((each.relation, each.name) for each in found)
    kept = [each for each in found if together[each.relation, each.name] > apart[each.relation, each.name]]
    return _without_accidents(kept, notes)


def _fits(relation: str, name: str, title: str) -> bool:
    """No wife is Mr. Creed, and only a pet is called just Captain."""
    is_pet = lexicon().kind(relation) in ("dog", "cat", "animal")
    genders = {gender_of(relation), TITLES.get(fold(title).rstrip(". "))} - {None}
    return could_be_name(name.split()[0]) and len(genders) < 2 and (is_pet or fold(name) not in TITLES)


def _without_accidents(found: list[Introduction], notes: Sequence[Note]) -> list[Introduction]:
    """If the wife is on every page and Coleman hardly anywhere, "my wife, Coleman, …" was a list."""

    @cache  # local, so it goes when the call ends
    def entries_with(word: str) -> int:
        return sum(word in note.text for note in notes)

    def is_accident(each: Introduction) -> bool:
        odds = 50 if each.by_comma else 500
        return each.relation in _ONLY_ONE and entries_with(each.role) > odds * entries_with(each.name)

    return [each for each in found if not is_accident(each)]


def _pairs(text: str) -> Iterator[_Pair]:
    for owned in _OWNED.finditer(text):
        ahead = text[owned.end() : owned.end() + 45].split(" ", 3)[:3]
        if not roles().isdisjoint(words(fold(" ".join(ahead)))):
            yield from _name_after(text, owned.end())
            yield from _name_before(text, *owned.span())
    for bare in _BARE_ROLE.finditer(text):
        if opens_sentence(text, bare.start()) and (match := _ROLE_THEN_NAME.match(text, bare.start(), bare.end() + 60)):
            yield _Pair(match["role"].lower(), match, bool(match["and"]))
    for naming in _NAMING_VERB.finditer(text):
        if (match := _NAMING.match(text, naming.start())) and (role := _role_named(text, match)):
            yield _Pair(role, match)
    for wedding in re.finditer(" married", text):
        if match := _WEDDING.search(text, max(0, wedding.start() - 70), wedding.end() + 50):
            yield _Pair("spouse", match)


def _name_after(text: str, start: int) -> Iterator[_Pair]:
    match = None if text[start : start + 60].islower() else _ROLE_THEN_NAME.match(text, start, start + 100)
    if match and (role := _head(match["role"])) and (role.islower() or role.isupper()):
        if not (match["comma"] and _LIST_GOES_ON.match(text, match.end())):
            yield _Pair(role, match, bool(match["and"]))
    elif text[0].islower() and (match := _lower_case_name(text, start)):
        yield _Pair(_head(match["role"]), match)


def _name_before(text: str, start: int, end: int) -> Iterator[_Pair]:
    lead = text[max(0, start - 30) : start]
    if lead.islower() or not lead.endswith((", ", "(", "s ", " now ", " became ")):
        return
    match, alone = _NAME_BEFORE.match(text, max(0, start - 60), start), _ROLE_ALONE.match(text, end)
    leading = alone[0].split() if match and alone else []
    for length in range(len(leading), 0, -1):
        phrase = " ".join(leading[:length])
        if (role := _head(phrase)) and role.islower() and relation_of(fold(role)):
            if _is_apposition(text, match, end + len(phrase)):
                yield _Pair(role, match)
            return


def _role_named(text: str, naming: regex.Match[str]) -> str | None:
    """The role in "a friend called Sam" and "got a beagle and named him Rex", but not in "my friend called Sam"."""
    lead = [word for word in words(text[max(0, naming.start() - 80) : naming.start()]) if word.islower()]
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


def _lower_case_name(text: str, start: int) -> regex.Match[str] | None:
    """For those who write without capitals: the word after the role, if the dictionary lacks it."""
    for skipped in range(3):
        match = _LOWER_CASE_NAME.match(text, start, start + 100)
        if match is None or (skipped and not _head(match["role"])):
            break
        if relation_of(fold(match["role"])) and match["name"] not in lexicon():
            return match
        start = match.end("role") + 1
    return None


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
    return f"ex-{head}" if modifiers[-1:] == ["ex"] and f"ex-{head}" in CLOSE_RELATIONS else head
