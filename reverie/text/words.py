"""Words and their stems: what recall, cell search, topics and threads all compare."""

import re
from collections.abc import Sequence
from zlib import crc32

import regex
from Stemmer import Stemmer

from reverie.text.folding import fold
from reverie.text.grammar import IGNORED
from reverie.text.languages import ENGLISH, LANGUAGES
from reverie.text.tokens import UNSPACED

_BY_CHARACTER = rf"[{UNSPACED}\p{{Hangul}}]"  # Korean has spaces, but writes its particles onto the word
_SPACED = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{_BY_CHARACTER}]"
_WORD = regex.compile(rf"((?:(?!\p{{So}}){_BY_CHARACTER}\p{{M}}*)+)|((?!\p{{M}}){_SPACED}+|\p{{So}})", regex.V1)
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_PLAIN_MARKS = re.compile("[“”—–£€«»]")
_ONE_WORD = regex.compile(_SPACED * 2, regex.V1)
_RUN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
_CHARACTER = regex.compile(r".\p{M}*")
_CAPITALIZED = regex.compile(r"\b\p{Lu}[\p{L}\p{M}]+")

_SCRIPTS = {one.data["stemmer"]: one.data["letters"] for one in LANGUAGES.values() if "letters" in one.data}


def _bases(name: str) -> dict[str, str]:
    groups = [group.split("/") for group in ENGLISH.data["forms"][name].split()]
    return {form: base for base, *forms in groups for form in forms}


IRREGULAR_VERBS = _bases("irregular")
_BASE_FORMS = IRREGULAR_VERBS | _bases("plurals")


def words(text: str) -> list[str]:
    """The folded words of `text`. A script without spaces gives its characters and their pairs."""
    plain = fold(text)
    if plain.isascii() or _PLAIN_MARKS.sub("", plain).isascii():
        return _ASCII_WORD.findall(plain)
    found = []
    for run, word in _WORD.findall(plain):
        characters = _CHARACTER.findall(run)
        found += [word] if word else [*characters, *map(str.__add__, characters, characters[1:])]
    return found


def written_words(text: str) -> list[str]:
    """The runs of letters and digits in `text`, as they are written."""
    found: list[str] = _RUN.findall(text)
    return found


def are_one_word(one: str, other: str) -> bool:
    """Whether `words` would keep these two neighbouring characters together."""
    return _ONE_WORD.fullmatch(one + other) is not None


def capitalized_words(text: str) -> list[str]:
    return words(" ".join(_CAPITALIZED.findall(text)))


def content_words(found: Sequence[str]) -> list[str]:
    return [word for word in found if word not in IGNORED]


def stems(found: Sequence[str]) -> list[str]:
    """Each word's stem, by its script. Latin letters are stemmed as English."""
    english = stemmer("english")
    return [
        english.stemWord(_BASE_FORMS.get(word, word)) if word.isascii() else stemmer(_script(word)).stemWord(word)
        for word in found
    ]


def content_stems(text: str) -> list[str]:
    return stems(content_words(words(text)))


def term(stem: str) -> int:
    """A hash in place of a word, where words are only compared. It hides nothing from someone with a dictionary."""
    return crc32(stem.encode())


def content_terms(text: str) -> frozenset[int]:
    return frozenset(map(term, content_stems(text)))


def stemmer(name: str) -> Stemmer:
    """A new one with no cache: it would keep words, and is not safe to share between threads."""
    return Stemmer(name, 0)


def _script(word: str) -> str:
    return next((name for name, (low, high) in _SCRIPTS.items() if low <= word[0] <= high), "english")
