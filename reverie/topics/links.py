"""Following `life.people`: a person under all their names, and not their namesake."""

from collections.abc import Collection, Iterable

from reverie.life import Life, ReadEntry
from reverie.life.entries import form
from reverie.life.people import Person
from reverie.reading.marks import Kind
from reverie.reading.relations import FORMER_PARTNERS
from reverie.text import Span
from reverie.topics.finding import Clue, Clues
from reverie.topics.mentions import Target


def people_meant(target: Target, life: Life) -> list[Person]:
    """Plain "Dan" is the Dan who has no longer name, if there is one, and else every Dan."""
    topic, people = target.topic, life.people
    if target.kind == "relation":
        if topic.is_one_of_many:
            return []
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


def under_every_name(people: Iterable[Person], asked: str, life: Life, verb: str = "is") -> Clues:
    for person in people:
        for name in person.names:
            if name.form != form(asked):
                reason = f"“{name.written}” {verb} another name for {asked}"
                for entry in set(name.entries) - person.parted:
                    for mark in name.marks_in(entry):
                        yield life.positions[entry.id], Clue(mark.span, reason)
        for entry, name in person.claimed:
            for mark in name.marks_in(entry):
                yield life.positions[entry.id], Clue(mark.span, f"“{name.written}” seems to be {asked} here")


def namesake(people: Collection[Person], entry: ReadEntry, span: Span, life: Life) -> Person | None:
    """Whom a name stands for here, if that is someone other than these `people`."""
    for mark in entry.marks(Kind.NAME, span) if people else ():
        key = form(mark.of(entry.text))
        is_ambiguous = mark.span != span or len(key) == 1 or len(life.people.called(key)) > 1
        if is_ambiguous and (meant := life.people.meant(entry, key)) and meant not in people:
            return meant
    return None
