"""The words for what someone is to the writer: wife, plumber, dog."""

from functools import cache

from reverie.text.folding import fold
from reverie.text.grammar import FUNCTION_WORDS, WORDS_THAT_ARE_NAMES, Gender, word_set
from reverie.text.languages import ENGLISH, LANGUAGES, in_any_language
from reverie.text.lexicon import lexicon

_TABLES: dict[str, Gender | None] = {"she": "she", "he": "he", "either": None}
_GROUPS = [
    (group.split("/"), gender)
    for language in (ENGLISH, *LANGUAGES.values())
    for table, gender in _TABLES.items()
    for group in fold(language.data.get("relations", {}).get(table, "")).split()
]
CLOSE_RELATIONS = {word: group[0] for group, _ in _GROUPS for word in group}
"""Each word for kin and the other people of daily life, with the usual word for that relation."""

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
FORMS_OF_ADDRESS = in_any_language("forms_of_address")
QUALIFIERS = in_any_language("qualifiers")
_NOT_ROLES = in_any_language("not_roles")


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
def role_words() -> frozenset[str]:
    """Every word that names a relation, or ends one that has a hyphen."""
    return frozenset(word.split("-")[-1] for word in (*CLOSE_RELATIONS, *lexicon().kinds) if relation_of(word))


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


def is_personal(name: str) -> bool:
    """Whether a word can only be a personal name: it is no everyday word, acronym or place."""
    is_word = fold(name) in lexicon() and fold(name) not in WORDS_THAT_ARE_NAMES
    return name.isalpha() and could_be_name(name) and not (is_word or name.isupper() or lexicon().kind(name))
