"""The terms of the index: hashes of stems, each marked with the way in which its word was used."""

from collections.abc import Sequence

from reverie.text.languages import ENGLISH, LANGUAGES, Language
from reverie.text.words import stemmer, term

OWN_STEMS = [language for language in LANGUAGES.values() if language.has("own_stems")]
"""The languages that share English's letters, and are stemmed apart from it."""


def name_term(stem: str) -> int:
    """Stands beside a word's own term where the word has a capital."""
    return term(f"^{stem}")


def author_term(stem: str) -> int:
    return term(f"@{stem}")


def code_term(spelling: str) -> int:
    return term(f"#{spelling}")


def terms_in(language: Language, found: Sequence[str]) -> list[int]:
    """Marked, so that they meet only the terms of passages in that language."""
    own = stemmer(language.data["stemmer"])
    # Twice, since one pass takes "fietsen" to "fiets" but "fiets" to "fiet".
    return [term(f"{language.code}:{stem}") for stem in own.stemWords(own.stemWords(found))]


def may_be_in(language: Language, found: Sequence[str]) -> bool:
    own, english = language.words("ignored"), ENGLISH.words("ignored")
    return sum(word in own for word in found) > sum(word in english for word in found) / 2
