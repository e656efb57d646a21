"""People whom the life keeps apart from the topic, though they may be the same. A wrong guess is only a suggestion."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from rapidfuzz.distance import Prefix

from reverie.life import Life, ReadEntry
from reverie.life.names import Name
from reverie.life.people import Person
from reverie.reading.ownership import is_own_relation
from reverie.reading.relations import gender_of, is_kin, words_for
from reverie.text import Span
from reverie.text.given_names import is_listed
from reverie.text.languages import ENGLISH

_SMALL = 1_000  # entries; among the names of more, a few letters in common are chance
_GUESSED_UP_TO = 12  # mentions; a relative who has more would have been introduced by now
_LETTERS = ENGLISH.words("spelled_letters")
_PET_ENDINGS = ("", "s", "es", "y", "ie", "i", "o", "z")


def by_another_name(people: Sequence[Person], life: Life) -> list[Person]:
    """Those whose name may be a pet form of theirs, such as Kyles for Kylie or Zee for Zanele, or the reverse."""
    given = {name.parts[0] for person in people for name in person.names if _is_plain(name)}
    entries = {entry for person in people for entry in person.entries}
    found = []
    for other in life.people.all if len(life.entries) <= _SMALL else ():
        names = [name for name in other.names if len(name.form) > 1]
        if other not in people and not other.relation and len(names) == 1 and _is_plain(names[0]):
            is_like = any(_may_stand_for(names[0], one) for one in given)
            if is_like and len(entries.intersection(other.entries)) <= len(other.entries) // 4:
                found.append(other)
    return found


def unintroduced(relation: str, life: Life) -> Person | None:
    """Who a relative may be whom no entry introduces."""
    if not is_kin(relation) or relation == "friend":
        return None
    return _called_so(relation, life) or _named_nearby(relation, life)


def _is_plain(name: Name) -> bool:
    return not (name.is_relation or name.title)


def _may_stand_for(name: Name, given: str) -> bool:
    first, *rest = name.form.split()
    if rest:
        return rest == [given] and not is_listed(first, "given")  # an epithet, as in "Drummer Sam"
    return _may_shorten(first, given) or _may_shorten(given, first)


def _may_shorten(short: str, full: str) -> bool:
    common = Prefix.similarity(short, full)
    is_clipped = (common > 2 and short[common:] in _PET_ENDINGS) or (common == 2 and len(short) == 3)
    return full.isalpha() and len(full) > 4 and (is_clipped or (short in _LETTERS and common > 0))


def _called_so(relation: str, life: Life) -> Person | None:
    """Someone who goes by a clipped word for the relation, as Abue does by "abuela"."""
    clipped = (word[:end] for word in words_for(relation) for end in range(4, len(word)))
    called = (person for key in clipped if not is_listed(key, "given") for person in life.people.called(key))
    return next((person for person in called if not person.relation), None)


def _named_nearby(relation: str, life: Life) -> Person | None:
    """As in "Nacho rang. My brother never listens." Within one clause, as in "my brother met Nacho", they are two."""
    votes: dict[Person, float] = defaultdict(float)
    places = list(islice(_places_of(relation, life), _GUESSED_UP_TO + 1))
    for entry, span in places if len(places) <= _GUESSED_UP_TO else ():
        nearest = sorted(life.people.in_entry(entry), key=lambda one: abs(one[0].start - span.start))
        named = dict.fromkeys(meant[0] for _, meant in nearest if _could_be(meant[0], relation))
        for rank, person in enumerate(named, 1):
            is_another = any(_in_one_clause(entry, mark.span, span) for mark in person.marks_in(entry))
            votes[person] += -2 * len(named) if is_another else 1 / rank
    best = max(votes, key=lambda person: votes[person] / len(person.entries) ** 0.25, default=None)
    return best if best and votes[best] >= 0.5 and len(best.entries) > 1 else None


def _in_one_clause(entry: ReadEntry, one: Span, other: Span) -> bool:
    """A comma alone, as in "my wife, Inés and Tom", makes a list and no new clause."""
    between = entry.text[min(one.end, other.end) : max(one.start, other.start)]
    is_parted = "," in between and len(between.split()) > 2
    return entry.sentences_over(one) == entry.sentences_over(other) and not is_parted


def _places_of(relation: str, life: Life) -> Iterator[tuple[ReadEntry, Span]]:
    for word in sorted(one + ending for one in words_for(relation) for ending in ("", "s")):
        for position, span in life.uses(word):
            entry = life.entries[position]
            if not entry.stored.author and is_own_relation(entry.text, span) is not False:
                yield entry, span


def _could_be(person: Person, relation: str) -> bool:
    other = {"she": "he", "he": "she"}.get(gender_of(relation) or "")
    is_other = other and any(is_listed(name.parts[0], other) for name in person.names)
    is_formal = any(name.title and not is_kin(name.title) for name in person.names)
    return not (person.relation or is_other or is_formal)
