"""BERT's uncased WordPiece tokenizer.

The `tokenizers` library does this too, but since 1.0 it caches the words that it has seen, with no way to clear them,
and a forgotten word must be in no cache. A test holds the two against each other.
"""

import unicodedata
from collections.abc import Mapping

import regex

_LONGEST_WORD = 100
_MARK = r"\p{P}!-/:-@\[-`{-~"
_HAN = r"\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df\U0002a700-\U0002ceaf\U0002f800-\U0002fa1f"
_WORD = regex.compile(rf"[^\s{_MARK}{_HAN}]+|\S")
_DROPPED = regex.compile(r"[[\p{Mn}\p{Cc}\p{Cf}\p{Co}\p{Cs}\ufffd]--[\t\n\r]]", regex.V1)


class WordPieces:
    def __init__(self, vocabulary: Mapping[str, int]) -> None:
        self._ids = vocabulary
        self.opening, self.closing, self._unknown = vocabulary["[CLS]"], vocabulary["[SEP]"], vocabulary["[UNK]"]

    def encode(self, text: str) -> list[int]:
        """The ids of all of `text`, without the opening and closing marks."""
        found = []
        for word in _WORD.findall(_DROPPED.sub("", unicodedata.normalize("NFD", text)).lower()):
            if word in self._ids:
                found.append(self._ids[word])
            else:
                found += self._pieces(word)
        return found

    def _pieces(self, word: str) -> list[int]:
        """Spell `word` with the longest known piece at each step."""
        if len(word) > _LONGEST_WORD:
            return [self._unknown]
        found = []
        start = 0
        while start < len(word):
            prefix = "##" if start else ""
            for end in range(len(word), start, -1):
                if (piece := self._ids.get(prefix + word[start:end])) is not None:
                    break
            else:
                return [self._unknown]
            found.append(piece)
            start = end
        return found
