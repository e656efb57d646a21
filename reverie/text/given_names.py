"""English given names and their nicknames, from the `nicknames` package."""

from functools import cache

from reverie.text.lexicon import lexicon


def is_given_name(plain: str) -> bool:
    return plain in _given_names()


def nicknames_of(plain: str) -> set[str]:
    return _nicknames().get(plain, set())


@cache
def _nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer  # slow to import, and a recall needs none

    return NickNamer.default_lookup()


@cache
def _given_names() -> frozenset[str]:
    """Without those that are also words, such as the nicknames "Link" and "Boo"."""
    return frozenset(name for name in set(_nicknames()).union(*_nicknames().values()) if name not in lexicon())
