"""The closed classes of words that rules lean on, gathered from every language that has them."""

import re
from collections.abc import Iterable
from typing import Literal

from reverie.text.languages import ENGLISH, in_any_language

Gender = Literal["she", "he"]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of `words`, longest first. Without any, it matches nothing."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) or '(?!)'})"


IGNORED = in_any_language("ignored")
"""Words that say nothing of a subject. Recall passes over them, and they name no topic."""

FUNCTION_WORDS = IGNORED | ENGLISH.function_words
WRITER = in_any_language("writer")
MINE = in_any_language("mine")
THEIRS = in_any_language("theirs")
ARTICLES = in_any_language("articles")
DETERMINERS = ARTICLES | MINE | THEIRS | in_any_language("determiners")
PRONOUNS: dict[Gender, frozenset[str]] = {"she": in_any_language("she"), "he": in_any_language("he")}
SUBJECTS = in_any_language("subjects")
PREPOSITIONS = in_any_language("prepositions")
AUXILIARIES = in_any_language("auxiliaries")
AGENDA_WORDS = in_any_language("agenda")
MONTHS = ENGLISH.words("months", "dates")

TITLES: dict[str, Gender | None] = {
    **dict.fromkeys(in_any_language("titles")),
    **dict.fromkeys(in_any_language("his_titles"), "he"),
    **dict.fromkeys(in_any_language("her_titles"), "she"),
}
CAPITALISED = r"(?:[OD]['’])?\p{Lu}[\p{L}\p{M}]+(?:-\p{Lu}[\p{L}\p{M}]+)*\b"
NAME_PARTICLES = in_any_language("name_particles")
WORDS_THAT_ARE_NAMES = in_any_language("words_that_are_names")
