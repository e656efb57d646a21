"""Whose a mail address is, where a sentence gives it beside one person."""

from reverie.life.journal import Journal
from reverie.life.people import People, Person
from reverie.reading.marks import SHAPES, Kind


def addresses(journal: Journal, people: People) -> dict[str, Person]:
    """By the address in lower case. The latest sentence counts."""
    found = {}
    for entry, mark in journal.marks(Kind.IDENTIFIER):
        if SHAPES[mark.flags] == "email":
            sentence = entry.sentences_over(mark.span)[0]
            beside = (one for one in people.in_entry(entry) if one[0].span.overlaps(sentence))
            if len(named := {person for _, meant in beside for person in meant}) == 1:
                found[mark.of(entry.text).lower()] = named.pop()
    return found
