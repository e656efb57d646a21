"""Text as keyword terms. A term is a hash: the index and the store need to compare words, never to read them."""

import re
import unicodedata
from collections.abc import Sequence
from zlib import crc32

import regex
from Stemmer import Stemmer

from reverie.recall.grammar import BASE_FORMS, DUTCH, ENGLISH, FUNCTION_WORDS

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_WORD = regex.compile(rf"({_UNSPACED}+)|([[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]+|\p{{So}})", regex.V1)
_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u065f\u0670\u0640\u00ad\u200c\u200d\ufe0f]")
_CAPITALIZED = regex.compile(r"\b\p{Lu}[\p{L}\p{M}]+")
_SCRIPTS = {"arabic": ("\u0600", "\u06ff"), "russian": ("\u0400", "\u04ff"), "greek": ("\u0370", "\u03ff")}


def term(stem: str) -> int:
    return crc32(stem.encode())


def name_term(stem: str) -> int:
    """Stands beside a word's own term where the word has a capital."""
    return term(f"^{stem}")


def author_term(stem: str) -> int:
    return term(f"@{stem}")


def words(text: str) -> list[str]:
    """The words of `text` without case or accents. A script without spaces gives its characters and their pairs."""
    if text.isascii():
        return re.findall(r"[a-z0-9]+", text.lower())
    found = []
    for run, word in _WORD.findall(folded(text)):
        found += [word] if word else [*run, *(run[index : index + 2] for index in range(len(run) - 1))]
    return found


def capitalized_words(text: str) -> list[str]:
    return words(" ".join(_CAPITALIZED.findall(text)))


def content_words(found: Sequence[str]) -> list[str]:
    return [word for word in found if word not in FUNCTION_WORDS]


def stems(found: Sequence[str]) -> list[str]:
    """Each word's stem, by its script. Latin letters are stemmed as English."""
    english = _stemmer("english")
    return [
        english.stemWord(BASE_FORMS.get(word, word)) if word.isascii() else _stemmer(_language(word)).stemWord(word)
        for word in found
    ]


def dutch_terms(found: Sequence[str]) -> list[int]:
    """Marked, so that they meet only the terms of Dutch passages."""
    dutch = _stemmer("dutch")
    # Twice, since one pass takes "fietsen" to "fiets" but "fiets" to "fiet".
    return [term(f"nl:{stem}") for stem in dutch.stemWords(dutch.stemWords(found))]


def is_dutch(found: Sequence[str]) -> bool:
    return sum(word in DUTCH for word in found) > sum(word in ENGLISH for word in found) / 2


def folded(text: str) -> str:
    """Without case or accents, and with every digit in ASCII."""
    if text.isascii():
        return text.lower()
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), bare)


def _language(word: str) -> str:
    return next((name for name, (low, high) in _SCRIPTS.items() if low <= word[0] <= high), "english")


def _stemmer(language: str) -> Stemmer:
    """A new one with no cache: it would keep words, and is not safe to share between threads."""
    return Stemmer(language, 0)
