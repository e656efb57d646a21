"""Following `life.people`: a person under all their names, and not their namesake."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from reverie.life import Life, ReadEntry
from reverie.life.entries import form
from reverie.life.people import Person
from reverie.reading.marks import Kind
from reverie.reading.ownership import is_own_relation
from reverie.reading.relations import FORMER_PARTNERS, gender_of, is_kin, words_for
from reverie.text import Span
from reverie.text.given_names import is_listed
from reverie.topics.finding import Clue
from reverie.topics.mentions import Target

Clues = Iterable[tuple[int, Clue]]

_GUESSED_UP_TO = 12  # entries; a relative who is in more would have been introduced by now


def people_meant(target: Target, life: Life) -> list[Person]:
    """Plain "Dan" is the Dan who has no longer name, if there is one, and else every Dan."""
    topic, people = target.topic, life.people
    if target.kind == "relation":
        if len(topic.words) > 1 and "-" not in topic.written:
            return []  # "my best friend" is not every friend
        relations = FORMER_PARTNERS if topic.relation == "ex" else {topic.relation}
        return list(
            dict.fromkeys(one for relation in sorted(map(str, relations)) for one in people.called(f"my {relation}"))
        )
    titled = form(f"{topic.title or ''} {topic.written}")
    key = titled if people.called(titled) else form(topic.written)
    everyone = people.called(key) or [one for one in people.all if any(key in name.parts for name in one.names)]
    if len(everyone) > 1 and topic.relation:
        everyone = [one for one in everyone if one.relation == topic.relation] or everyone
    return [one for one in everyone if any(name.form == key for name in one.names)] or everyone


def under_every_name(people: Iterable[Person], asked: str, life: Life) -> Clues:
    for person in people:
        for name in person.names:
            if name.form != form(asked):
                for entry in set(name.entries) - person.parted:
                    for mark in name.marks_in(entry):
                        yield life.positions[entry.id], Clue(mark.span, f"“{name.written}” is another name for {asked}")
        for entry, name in person.claimed:
            for mark in name.marks_in(entry):
                yield life.positions[entry.id], Clue(mark.span, f"“{name.written}” seems to be {asked} here")


def namesake(people: Collection[Person], entry: ReadEntry, span: Span, life: Life) -> Person | None:
    """Whom a name stands for here, if that is someone other than these `people`."""
    for mark in entry.marks(Kind.NAME, span) if people else ():
        key = form(mark.span.of(entry.text))
        is_ambiguous = mark.span != span or len(key) == 1 or len(life.people.called(key)) > 1
        if is_ambiguous and (meant := life.people.meant(entry, key)) and meant not in people:
            return meant
    return None


def named_beside(relation: str, life: Life) -> Person | None:
    """Who a relative may be who is never introduced, as in "Nacho rang. My brother never listens." """
    if not is_kin(relation) or relation == "friend":
        return None
    votes: dict[Person, float] = defaultdict(float)
    places = list(_places_of(relation, life))
    for entry, span in places if len(places) <= _GUESSED_UP_TO else ():
        sentence = entry.sentences_over(span)
        named = dict.fromkeys(meant[0] for _, meant in life.people.in_entry(entry) if _could_be(meant[0], relation))
        for person in named:
            is_beside = any(entry.sentences_over(mark.span) == sentence for mark in person.marks_in(entry))
            votes[person] += -2 * len(named) if is_beside else 1 / len(named)
    ranked = sorted(votes, key=lambda person: -votes[person] / len(person.entries) ** 0.25)
    return ranked[0] if ranked and votes[ranked[0]] >= 0.5 and len(ranked[0].entries) > 1 else None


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
