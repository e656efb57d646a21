"""The words for what someone is to the writer: wife, plumber, dog."""

from functools import cache

from reverie.language.folding import fold
from reverie.language.grammar import FUNCTION_WORDS, Gender, word_set
from reverie.language.lexicon import lexicon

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
    "doctor gp physician huisarts, therapist counsellor counselor, supervisor adviser advisor, baby, "
    "sponsor, mentor, tutor, child kid eldest youngest firstborn, dog puppy pup hond, cat kitten kat",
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
def roles() -> frozenset[str]:
    """Every word that names a relation."""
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
