"""Who a relative may be whom no entry introduces, as in "Nacho rang. My brother never listens." It is only a guess."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from reverie.fitted import weighed
from reverie.life import Life, ReadEntry
from reverie.life.names import spread
from reverie.life.people import Person
from reverie.reading.ownership import is_own_relation
from reverie.reading.relations import gender_of, is_kin, words_for
from reverie.text import Span
from reverie.text.given_names import is_listed
from reverie.text.grammar import PRONOUNS, Gender
from reverie.text.words import words

Places = Sequence[tuple[ReadEntry, Span]]
"""Where the word for the relation stands."""

_LIKELY_ODDS = -2.0  # log-odds, among a dozen people of whom at most one is right
_MOST_PLACES = 12  # a relative who has more would have been introduced by now
_MOST_ENTRIES = 1_000  # in a longer journal, only those who share an entry with the word are weighed
_SAMPLE = 20  # entries of one person
_OF_THE_FAMILY = ("brother", "sister", "cousin", "aunt", "uncle", "grandmother", "grandfather")


def unintroduced(relation: str, life: Life) -> Person | None:
    """Nobody, unless the journal shows that the writer has such a relative."""
    if not is_kin(relation) or relation == "friend":
        return None
    if called := _called_so(relation, life):
        return called
    places = list(islice(places_of(relation, life), _MOST_PLACES + 1))
    if not 0 < len(places) <= _MOST_PLACES:
        return None
    beside = (meant[0] for entry, _ in places for _, meant in life.people.in_entry(entry))
    everyone = life.people.all if len(life.entries) <= _MOST_ENTRIES else dict.fromkeys(beside)
    fitting = (one for one in everyone if not one.relation and could_be(one, relation, places))
    odds = {one: weighed("relatives", evidence(one, relation, places, life)) for one in fitting}
    best = max(odds, key=odds.__getitem__, default=None)
    return best if best and odds[best] >= _LIKELY_ODDS else None


def places_of(relation: str, life: Life) -> Iterator[tuple[ReadEntry, Span]]:
    for word in sorted(one + ending for one in words_for(relation) for ending in ("", "s")):
        for position, span in life.uses(word):
            entry = life.entries[position]
            if not entry.stored.author and is_own_relation(entry.text, span) is not False:
                yield entry, span


def could_be(person: Person, relation: str, places: Places) -> bool:
    """Within one clause, as in "my brother met Nacho", they are two people."""
    other = _other_gender(relation)
    is_other = other and any(is_listed(name.parts[0], other) for name in person.names)
    is_formal = any(name.title and not is_kin(name.title) for name in person.names)
    is_beside = any(_in_one_clause(entry, mark.span, span) for entry, span in places for mark in person.marks_in(entry))
    return len(person.entries) > 1 and not (is_other or is_formal or is_beside)


def evidence(person: Person, relation: str, places: Places, life: Life) -> dict[str, float]:
    gender, entries = gender_of(relation), spread(person.entries, _SAMPLE)
    said = Counter(word for entry in entries for word in words(entry.text))
    own, other = (sum(said[word] for word in PRONOUNS[one]) if one else 0 for one in (gender, _other_gender(relation)))
    parents = {entry for key in ("my mother", "my father") for entry in life.by_name[key]}
    with_a_parent = len(parents.intersection(entries)) if relation in _OF_THE_FAMILY else 0
    return {
        "anyone": 1,
        "name fits the gender": bool(gender) and any(is_listed(name.parts[0], gender or "") for name in person.names),
        "pronouns fit the gender": (own - other) / (own + other + 2),
        "surname": any(name.is_full or name.has_initial for name in person.names),
        "in an entry with the word": max((_nearness(person, *place, life) for place in places), default=0),
        "named with a parent": min(2, with_a_parent),
        "share with a parent": with_a_parent / len(entries),
    }


def _nearness(person: Person, entry: ReadEntry, span: Span, life: Life) -> float:
    """2 for the name nearest to the word, 1 for the next, and 0 for one that the entry lacks."""
    named = sorted(life.people.in_entry(entry), key=lambda one: abs(one[0].start - span.start))
    people = list(dict.fromkeys(meant[0] for _, meant in named if meant[0] is person or not meant[0].relation))
    return 2 / (people.index(person) + 1) if person in people else 0


def _other_gender(relation: str) -> Gender | None:
    gender = gender_of(relation)
    return next((one for one in PRONOUNS if one != gender), None) if gender else None


def _called_so(relation: str, life: Life) -> Person | None:
    """Someone who goes by a clipped word for the relation, as Abue does by "abuela"."""
    clipped = (word[:end] for word in words_for(relation) for end in range(4, len(word)))
    called = (person for key in clipped if not is_listed(key, "given") for person in life.people.called(key))
    return next((person for person in called if not person.relation), None)


def _in_one_clause(entry: ReadEntry, one: Span, other: Span) -> bool:
    """A comma alone, as in "my wife, Inés and Tom", makes a list and no new clause."""
    between = entry.text[min(one.end, other.end) : max(one.start, other.start)]
    is_parted = "," in between and len(between.split()) > 2
    return entry.sentences_over(one) == entry.sentences_over(other) and not is_parted
