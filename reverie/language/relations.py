"""Who someone is to the writer, as the writer's own text says: "my wife Marieke", "Sam, our plumber"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import regex

from reverie.language.context import opens_sentence
from reverie.language.folding import fold, words
from reverie.language.grammar import CAPITALISED, FUNCTION_WORDS, MINE, NAME_PARTICLES, TITLES, Gender, any_of, word_set
from reverie.language.lexicon import lexicon
from reverie.language.notes import Note
from reverie.substrate import Span

# Each group is one relation: its usual word first, then other words for it.
_KIN: dict[Gender | None, str] = {
    "she": "wife wifey vrouw frau femme esposa, girlfriend gf vriendin, fiancee, ex-wife, ex-girlfriend, "
    "mother mum mom mam mama mummy mommy moeder mutter mere madre, sister sis zus schwester soeur hermana, "
    "daughter dochter tochter hija, grandmother grandma granny gran nan nana oma abuela, aunt auntie aunty tante, "
    "niece, granddaughter, mother-in-law, sister-in-law, daughter-in-law, stepmother stepmum stepmom, stepdaughter",
    "he": "husband hubby echtgenoot mann esposo, boyfriend bf, fiance, ex-husband, ex-boyfriend, "
    "father dad daddy papa vader vater pere padre, brother bro broer bruder frere hermano, son zoon sohn hijo, "
    "grandfather grandpa grandad granddad opa abuelo, uncle oom, nephew, grandson, father-in-law, brother-in-law, "
    "son-in-law, stepfather stepdad, stepson",
    None: "partner spouse, ex, cousin, friend pal mate bestie vriend, neighbour neighbor buurman buurvrouw, "
    "colleague coworker co-worker collega, boss manager baas, flatmate roommate housemate, landlord landlady, "
    "doctor gp physician huisarts, therapist counsellor counselor, supervisor adviser advisor, baby, child kid, "
    "dog puppy pup hond, cat kitten kat",
}
_GROUPS = [(group.split(), gender) for gender, groups in _KIN.items() for group in groups.split(",")]
CLOSE_RELATIONS = {word: group[0] for group, _ in _GROUPS for word in group}
_GENDERS = {group[0]: gender for group, gender in _GROUPS}
PARTNERS = word_set("wife husband girlfriend boyfriend fiance fiancee partner")
FORMER_PARTNERS = word_set("ex ex-wife ex-husband ex-girlfriend ex-boyfriend")
_CHILDREN = ("son", "daughter", "child", "baby")
RELATIVES = {
    **dict.fromkeys(("children", "kids"), _CHILDREN),
    "parents": ("mother", "father"),
    "siblings": ("brother", "sister"),
    "grandparents": ("grandmother", "grandfather"),
    "marriage": ("wife", "husband"),
    "family": ("wife", "husband", "mother", "father", "brother", "sister", "grandmother", "grandfather", *_CHILDREN),
}
# These are used as names: "Mum rang".
FORMS_OF_ADDRESS = word_set("mum mom mam mama mummy mommy dad daddy papa grandma granny gran nan nana oma grandpa opa")
_NOT_ROLES = word_set("lord lady self man boy girl people guest dear love")

_TITLE = rf"(?i:{any_of(frozenset(TITLES))})\.?[ ]"
_FULL_NAME = rf"{CAPITALISED}(?:[ ](?:{any_of(NAME_PARTICLES)}[ ])*{CAPITALISED})*"
_NAME = rf"(?P<title>{_TITLE})?(?:\p{{Lu}}\.[ ])*(?P<name>{_FULL_NAME})"
_ROLE = r"(?P<role>(?:[\p{L}\d-]+[ ]){0,2}?[\p{L}-]+)"
_LINK = r"(?:['’]s[ ]name[ ]is|,?[ ](?:is[ ])?(?:called|named)|[ ](?:is|heet|heißt))[ ]"
# Opening with a set of letters lets `re` skip ahead, which makes this five times faster than a word boundary would.
_OWNED = re.compile(rf"[mMoO](?<!\w.)(?:{'|'.join(f'(?<=(?i:{word[0]})){word[1:]}' for word in sorted(MINE))}) ")
_ROLE_THEN_NAME = regex.compile(rf"{_ROLE}(?:{_LINK}|(?P<comma>,)?[ ]|[ ][(–—-][ ]?|:[ ])(?P<and>and[ ])?{_NAME}")
_LOWER_CASE_NAME = regex.compile(rf"{_ROLE}(?:{_LINK}|[ ]\(?)(?P<name>\p{{Ll}}{{3,}})\b(?!['’]t)")
_NAME_BEFORE = regex.compile(rf"(?r)\b{_NAME}(?:(?P<comma>,)[ ]|[ ]\(|[ ](?:is|was|became)[ ](?:now[ ])?|['’]s[ ])")
_ROLE_ALONE = regex.compile(r"(?:[\p{L}\d-]+[ ]){0,2}[\p{L}-]+(?![\p{L}'’])")
_NAMING_VERB = re.compile("named |call")
_NAMING = regex.compile(rf"(?:named|called|call)[ ](?P<pronoun>him[ ]|her[ ])?{_NAME}")
_WEDDING = regex.compile(rf"(?:I|i)[ ]married[ ]{_NAME}|\b{_NAME}[ ]and[ ]I[ ](?:got|are|were|have[ ]been)[ ]married")
_LIST_GOES_ON = regex.compile(r"\.?,?[ ](?:and|or)[ ](?:\p{Lu}|my\b|me\b|myself|the\b)|\.?,[ ]\p{Lu}|\.?['’]s")


@dataclass(frozen=True, slots=True)
class Introduction:
    """A place where the writer says that `name` is their `role`. `relation` is the usual word for that role."""

    relation: str
    role: str
    title: str
    name: str
    note: int
    span: Span
    by_comma: bool


def relation_of(word: str) -> str | None:
    """The usual word for a folded word that names a relation, a trade or a pet: "mum" gives "mother"."""
    if word in CLOSE_RELATIONS:
        return CLOSE_RELATIONS[word]
    kind = lexicon().kind(word)
    if kind in ("dog", "cat"):
        return kind
    is_role = kind in ("job", "person", "animal") or (kind == "care" and word.endswith(("ist", "ian", "eon", "rse")))
    return word if is_role and word not in _NOT_ROLES and lexicon().base(word) == word else None


@cache
def _roles() -> frozenset[str]:
    return frozenset(word for word in (*CLOSE_RELATIONS, *lexicon().kinds) if relation_of(word))


def is_close(relation: str) -> bool:
    """Whether this is kin, a friend, a pet or one of the other people of daily life."""
    return relation in _GENDERS


def is_kin(relation: str | None) -> bool:
    return _GENDERS.get(relation or "") is not None or relation in ("partner", "ex", "cousin", "friend")


def words_for(relation: str) -> list[str]:
    return [word for word, usual in CLOSE_RELATIONS.items() if usual == relation] or [relation]


def gender_of(relation: str) -> Gender | None:
    return _GENDERS.get(relation)


def could_be_name(word: str) -> bool:
    """False for the capitalised words that name nobody: I, Tuesday, Dutch."""
    is_label = lexicon().kind(word) == "label" and word not in ("April", "May", "June", "August")
    return len(word) > 1 and not is_label and (fold(word) not in FUNCTION_WORDS or word in ("Will", "May", "Don"))


def introductions(notes: Sequence[Note]) -> list[Introduction]:
    """Every introduction, less those that the text itself belies by also saying "my wife and Deb"."""
    found = []
    apart: Counter[tuple[str, str]] = Counter()
    for index, note in enumerate(notes):
        for role, match, is_apart in _pairs(note.text):
            relation, title = relation_of(fold(role)), (match.groupdict().get("title") or "").strip()
            if relation is None or not could_be_name(match["name"].split()[0]):
                continue
            if fold(match["name"]) in TITLES and lexicon().kind(role) not in ("dog", "cat", "animal"):
                continue
            if is_apart:
                apart[relation, match["name"]] += 1
            elif len({gender_of(relation), TITLES.get(fold(title).rstrip("."))} - {None}) < 2:
                span, by_comma = Span(*match.span("name")), bool(match.groupdict().get("comma"))
                found.append(Introduction(relation, role, title, match["name"], index, span, by_comma))
    together = Counter((each.relation, each.name) for each in found)
    kept = [each for each in found if together[each.relation, each.name] > apart[each.relation, each.name]]
    return _without_lists(kept, notes)


def _without_lists(found: list[Introduction], notes: Sequence[Note]) -> list[Introduction]:
    """ "My wife, Coleman, …" was a list if the wife is on every page and Coleman hardly anywhere."""

    @cache  # local, so it goes when the call ends
    def entries_with(word: str) -> int:
        return sum(word in note.text for note in notes)

    def is_list(each: Introduction) -> bool:
        is_single = each.relation in PARTNERS or each.relation in ("mother", "father")
        return is_single and entries_with(each.role) > (50 if each.by_comma else 500) * entries_with(each.name)

    return [each for each in found if not is_list(each)]


def _pairs(text: str) -> Iterator[tuple[str, regex.Match[str], bool]]:
    """A role, a match with a name in it, and whether the two stand side by side as different people."""
    for owned in _OWNED.finditer(text):
        ahead = fold(text[owned.end() : owned.end() + 45]).split()[:3]
        if any(word.partition("'")[0].rstrip(",.:;)!") in _roles() for word in ahead):
            yield from _around_role(text, *owned.span())
    for naming in _NAMING_VERB.finditer(text):
        if match := _NAMING.match(text, naming.start()):
            lead = words(text[max(0, match.start() - 80) : match.start()])
            lead = [word for word in lead if word.islower()][-10 if match["pronoun"] else -4 :]
            role = next((word for word in reversed(lead) if relation_of(fold(word))), None)
            is_naming = match["pronoun"] or match[0].startswith("named") or lead[-2:] == [role, "is"]
            if role and (is_naming or (lead[-1:] == [role] and "a" in lead)):
                yield role, match, False
    if " married" in text:
        yield from (("spouse", match, False) for match in _WEDDING.finditer(text))


def _around_role(text: str, start: int, end: int) -> Iterator[tuple[str, regex.Match[str], bool]]:
    match = _ROLE_THEN_NAME.match(text, end, end + 100)
    if match and (role := _head(match["role"])) and (role.islower() or role.isupper()):
        if not (match["comma"] and _LIST_GOES_ON.match(text, match.end())):
            yield role, match, bool(match["and"])
    elif text[0].islower() and (match := _lower_case_name(text, end)):
        yield _head(match["role"]), match, False
    if text[max(0, start - 3) : start].endswith((", ", "(", "s ", "w ", "e ")):
        alone = _ROLE_ALONE.match(text, end)
        leading = alone[0].split() if alone else []
        for length in range(len(leading), 0, -1):
            phrase = " ".join(leading[:length])
            if (role := _head(phrase)) and role.islower() and relation_of(fold(role)):
                match = _NAME_BEFORE.match(text, max(0, start - 60), start)
                if match and _is_apposition(text, match, end + len(phrase)):
                    yield role, match, False
                break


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
        if word in FUNCTION_WORDS or is_verb or (word in CLOSE_RELATIONS and word not in ("baby", "kid", "ex")):
            return ""
    return f"ex-{head}" if modifiers[-1:] == ["ex"] and f"ex-{head}" in CLOSE_RELATIONS else head
