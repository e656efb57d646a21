"""A small English dictionary: which words are everyday words, and of what kind. Credits are in LEXICON-NOTICE."""

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("lexicon.tsv.gz")
NOT_NOUNS = frozenset({"verb", "adj", "adv", "other"})


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Everyday words in lower case. Places, brands of medicine and labels such as Tuesday have their capital."""

    kinds: dict[str, str]
    bases: dict[str, str]

    def __contains__(self, word: str) -> bool:
        return word in self.kinds

    def kind(self, word: str) -> str | None:
        return self.kinds.get(word)

    def base(self, word: str) -> str:
        """The singular of a noun, the infinitive of a verb."""
        return self.bases.get(word, word)

    def is_noun(self, word: str) -> bool:
        return self.kinds.get(word, "other") not in NOT_NOUNS


@cache
def lexicon() -> Lexicon:
    rows = [line.split("\t") for line in gzip.decompress(TABLE.read_bytes()).decode().splitlines()]
    return Lexicon({row[0]: row[1] for row in rows}, {row[0]: row[2] for row in rows if row[2:]})
