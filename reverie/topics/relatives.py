"""Who a relative may be whom no entry introduces, as in "Nacho rang. My brother never listens." It is only a guess."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import log, log1p

import numpy as np

from reverie.fitted import weighed
from reverie.life import Life, ReadEntry
from reverie.life.names import spread
from reverie.life.people import Person
from reverie.reading.ownership import is_own_relation
from reverie.reading.relations import PARTNERS, RELATIVES, gender_of, is_kin, words_for
from reverie.text import Span
from reverie.text.given_names import is_listed
from reverie.text.grammar import PRONOUNS, Gender
from reverie.text.words import words
from reverie.topics.nearness import Meaning, Nearness, candidates, is_small
from reverie.topics.ties import standing_out
from reverie.topics.wording import Topic

Features = dict[str, float]

_LIKELY = 0.4
_MOST_PLACES = 12  # a relative who has more would have been introduced by now
_MOST_ENTRIES = 1_000  # in a longer journal, only those who share an entry with the word are weighed
_SAMPLE = 20  # entries of one person
_OF_THE_FAMILY = ("brother", "sister", "cousin", "aunt", "uncle", "grandmother", "grandfather")
_ELDERS = ("mother", "father", "grandmother", "grandfather")
_RIVALS = sorted({"friend", "colleague", "neighbour", "ex", *RELATIVES["family"]} - {"child", "baby"})
_LEAD, _LEAST_LEAD = "lead over other relations", -0.5  # which someone needs where no entry has the relation's word


def guessed(topic: Topic, life: Life, meaning: Meaning | None) -> Person | None:
    return _called_so(topic.relation or "", life) or Guess(topic, life, meaning).likeliest()


class Guess:
    """The people who could be the relative. Without meaning, only where the journal has the word for the relation."""

    def __init__(self, topic: Topic, life: Life, meaning: Meaning | None) -> None:
        self._relation, self._life, meaning = topic.relation or "", life, meaning if is_small(life) else None
        self._places = list(islice(self._uses(), _MOST_PLACES + 1))
        self.model = "relatives_by_meaning" if meaning else "relatives"
        beside = (meant[0] for entry, _ in self._places for _, meant in life.people.in_entry(entry))
        everyone = life.people.all if len(life.entries) <= _MOST_ENTRIES else dict.fromkeys(beside)
        is_open = len(self._places) <= _MOST_PLACES and (self._places or meaning)
        self.people = [one for one in everyone if self._could_be(one)] if is_open else []
        self._impressions = _Impressions(topic, life, meaning) if meaning and self.people else None

    def likeliest(self) -> Person | None:
        if not self.people:
            return None
        rows = self.evidence()
        odds = np.exp([weighed(self.model, row) for row in rows])
        best = int(odds[:-1].argmax())
        has_a_sign = self._places or rows[best][_LEAD] >= _LEAST_LEAD
        return self.people[best] if has_a_sign and odds[best] >= _LIKELY * odds.sum() else None

    def evidence(self) -> list[Features]:
        """A row for each of the people, and a last one for nobody."""
        nobody = {"nobody": 1, "nobody, by the word's uses": log1p(len(self._places))}
        nobody["nobody, for an elder"] = self._relation in _ELDERS and bool(self._places)
        return [*(self._signs(one) | self._by_meaning(one) for one in self.people), nobody]

    def _uses(self) -> Iterator[tuple[ReadEntry, Span]]:
        for word in sorted(one + ending for one in words_for(self._relation) for ending in ("", "s")):
            for position, span in self._life.uses(word):
                entry = self._life.entries[position]
                if not entry.stored.author and is_own_relation(entry.text, span) is not False:
                    yield entry, span

    def _could_be(self, person: Person) -> bool:
        """Within one clause, as in "my brother met Nacho", they are two people."""
        other = _other_gender(self._relation)
        is_other = other and any(is_listed(name.parts[0], other) for name in person.names)
        is_formal = any(name.title and not is_kin(name.title) for name in person.names)
        marks = ((entry, mark.span, span) for entry, span in self._places for mark in person.marks_in(entry))
        is_beside = any(_in_one_clause(*each) for each in marks)
        return len(person.entries) > 1 and not (person.relation or is_other or is_formal or is_beside)

    def _signs(self, person: Person) -> Features:
        relation, life = self._relation, self._life
        gender, entries = gender_of(relation), spread(person.entries, _SAMPLE)
        said = Counter(word for entry in entries for word in words(entry.text))
        own, other = (
            sum(said[word] for word in PRONOUNS[one]) if one else 0 for one in (gender, _other_gender(relation))
        )
        parents = {entry for key in ("my mother", "my father") for entry in life.by_name[key]}
        with_a_parent = len(parents.intersection(entries)) if relation in _OF_THE_FAMILY else 0
        is_given = any(is_listed(name.parts[0], "given") for name in person.names)
        return {
            "name fits the gender": any(is_listed(name.parts[0], gender) for name in person.names) if gender else 0,
            "pronouns fit the gender": (own - other) / (own + other + 2),
            "surname": any(name.is_full or name.has_initial for name in person.names),
            "an elder by a given name": relation in _ELDERS and is_given,
            "entries": log(len(entries)),
            "entries, of a partner": log(len(entries) / 4) * (relation in PARTNERS),
            "in an entry with the word": max((_nearness(person, *place, life) for place in self._places), default=0),
            "named with a parent": min(2, with_a_parent),
            "share with a parent": with_a_parent / len(entries),
        }

    def _by_meaning(self, person: Person) -> Features:
        return self._impressions.of(person) if self._impressions else {}


class _Impressions:
    """What the entries that name someone sound like, to the model that is tuned for topics."""

    def __init__(self, topic: Topic, life: Life, meaning: Meaning) -> None:
        passages = candidates(topic.asked, life, meaning, ())
        self._nearness = Nearness(topic, passages, life, meaning)
        self._others = self._nearness.of([f"my {one}" for one in _RIVALS if one != topic.relation])
        self._standing = standing_out(self._nearness.to_topic)
        self._nearest = {life.entries[passages[at].position]: at for at in np.argsort(self._standing).tolist()}

    def of(self, person: Person) -> Features:
        own = [self._nearest[entry] for entry in person.entries]
        theirs = self._nearness.passages[own].mean(axis=0)
        return {
            "their nearest entry": self._standing[own].max(),
            "their entries' nearness": self._standing[own].sum() / (len(own) + 1),
            _LEAD: 10 * float(self._nearness.topic @ theirs - (self._others @ theirs).max()),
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
