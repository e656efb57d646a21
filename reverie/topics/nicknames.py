"""Pet names and epithets that the life keeps apart from a person, though they may be theirs."""

from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from reverie.life import Life
from reverie.life.names import Name
from reverie.life.people import Person
from reverie.text.given_names import is_listed
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon

_SMALL = 1_000  # entries; among the names of more, a few letters in common are chance
_LETTERS = ENGLISH.words("spelled_letters")
_PET_ENDINGS = ("", "s", "es", "y", "ie", "i", "o", "z")


def by_another_name(people: Sequence[Person], life: Life) -> list[Person]:
    """Those who may be the same: Kyles for Kylie, Zee for Zanele, Mrs G for Mrs Grey."""
    given = {name.parts[0] for person in people for name in person.names if _is_plain(name)}
    initialled = {f"{name.title} {name.parts[-1][0]}" for person in people for name in person.names if name.title}
    entries = {entry for person in people for entry in person.entries}
    found = []
    for other in _candidates(given, life) if len(life.entries) <= _SMALL else ():
        names = [name for name in other.names if len(name.form) > 1]
        if other not in people and not other.relation and len(names) == 1:
            is_like = names[0].form in initialled or any(_may_stand_for(names[0], one) for one in given)
            if is_like and len(entries.intersection(other.entries)) <= len(other.entries) // 4:
                found.append(other)
    return found


def _candidates(given: set[str], life: Life) -> list[Person]:
    """Everyone, and the strange words that start like a given name: a pet name is in no list of names."""
    starts = {one[:4] for one in given if len(one) > 4}
    alike = (name for key, name in life.people.names.items() if key[:4] in starts and not life.people.called(key))
    strange = (name for name in alike if name.sort != "place" and name.form not in lexicon())
    return [*life.people.all, *(Person([name]) for name in strange)]


def _is_plain(name: Name) -> bool:
    return not (name.is_relation or name.title)


def _may_stand_for(name: Name, given: str) -> bool:
    first, *rest = name.form.split()
    if not _is_plain(name):
        return False
    if rest:
        return rest == [given] and not is_listed(first, "given")  # an epithet, as in "Tall Sam"
    return _may_shorten(first, given) or _may_shorten(given, first)


def _may_shorten(short: str, full: str) -> bool:
    common = Prefix.similarity(short, full)
    is_clipped = (common > 2 and short[common:] in _PET_ENDINGS) or (common == 2 and len(short) == 3)
    return full.isalpha() and len(full) > 4 and (is_clipped or (short in _LETTERS and common > 0))
