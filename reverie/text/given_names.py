"""Given names and surnames of many countries, and English nicknames. Credits are in LEXICON-NOTICE."""

import gzip
from functools import cache
from pathlib import Path

from reverie.text.lexicon import lexicon

TABLE = Path(__file__).with_name("names.tsv.gz")


def is_given_name(plain: str) -> bool:
    """False for those that are also everyday words, such as "Joy"."""
    return plain in _names()["given"] and plain not in lexicon()


def is_listed(plain: str, kind: str) -> bool:
    """Whether a folded word is somewhere a name of this kind: given, surname, or a given name for a she or a he."""
    return plain in _names()[kind]


def nicknames_of(plain: str) -> set[str]:
    return _nicknames().get(plain, set())


@cache
def _nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer  # slow to import, and a recall needs none

    return NickNamer.default_lookup()


@cache
def _names() -> dict[str, frozenset[str]]:
    rows = (line.split("\t") for line in gzip.decompress(TABLE.read_bytes()).decode().splitlines())
    return {kind: frozenset(names.split()) for kind, names in rows}
