"""Who an event or a mail is with: by name, by address, and by the rest of what it says."""

import re
from collections.abc import Iterator, Sequence
from email.utils import parseaddr

from reverie.life import Life
from reverie.life.entries import form
from reverie.life.people import Person
from reverie.reading.relations import CLOSE_RELATIONS
from reverie.records import Occasion
from reverie.text.given_names import nicknames_of
from reverie.text.grammar import AGENDA_WORDS, FUNCTION_WORDS, TITLES
from reverie.text.lexicon import lexicon
from reverie.text.words import content_terms, words, written_words

_MOST = 12  # people of one occasion
_LONGEST_NAME = 3  # words
_TITLE_WORDS = 30
_NO_NAMES = FUNCTION_WORDS | AGENDA_WORDS
_ROUTINE = content_terms(" ".join(AGENDA_WORDS))


def people_of(occasion: Occasion, life: Life) -> list[Person]:
    """Nobody is guessed: a name that two people answer to counts only if the occasion is like one's entries."""
    invited = [_invited(attendee, life) for attendee in occasion.people[:_MOST]]
    sure = [person for found in invited if len(found) == 1 for person in found[0]]
    chosen = list(sure)
    for found in (*invited, *([[one] for one in named] for named in _named_in(occasion.title, life))):
        if len(found) == 1:
            chosen += found[0]
        elif found and not any(person in sure for namesake in found for person in namesake):
            chosen += _likest(found, occasion)
    return [person for person in dict.fromkeys(chosen) if not person.muted]


def name_in(attendee: str) -> list[str]:
    """The words of someone's name, from their address if need be. The domain says nothing of them."""
    shown, address = parseaddr(attendee) if "@" in attendee else (attendee, "")
    name = shown or re.split(r"[@+]", address or attendee)[0]
    name = " ".join(reversed(name.split(",", 1)))  # "Nair, Priya"
    return [word for word in words(re.sub(r"\d", " ", name)) if word not in TITLES]


def _invited(attendee: str, life: Life) -> list[list[Person]]:
    """Each inner list is one reading of the name. "Chris" and "Okafor" may both be chris.okafor@."""
    if "@" in attendee and (owner := life.addresses.get(parseaddr(attendee)[1].lower())):
        return [[owner]]
    given = name_in(attendee)
    if relation := " ".join(given) in CLOSE_RELATIONS and f"my {CLOSE_RELATIONS[given[0]]}":
        return [[person] for person in life.people.called(relation)]
    known_as = {one for word in given if len(word) > 1 for one in (word, *nicknames_of(word))}
    fits = {person: fit for person in life.people.all if (fit := _fit(given, known_as, person))}
    best = [person for person in fits if fits[person] == max(fits.values())]
    is_surname = [person for person in best if given[-1] in person.parts] if len(given) > 1 else []
    return [[person] for person in is_surname or best]


def _fit(given: Sequence[str], known_as: set[str], person: Person) -> int:
    """How much of a name is this person's. Nothing, if their surname is another."""
    parts = person.parts
    if len(given) == 1 and given[0] not in parts:
        return _run_together(given[0], parts)
    if parts.isdisjoint(known_as):
        return 0
    first, last = given[0], given[-1]
    longer = [name.parts for name in person.names if len(name.parts) > 1 and not name.is_relation]
    if len(given) > 1 and longer and not any(_agree(first, one[0]) and _agree(last, one[-1]) for one in longer):
        return 0
    is_titled = all(name.title for name in person.names) and last not in parts  # Dr. Paul is not Paul Smith
    return 0 if is_titled else sum(2 for word in given if word in parts) + bool(longer and len(given) > 1) + 1


def _agree(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one) or one in nicknames_of(other) or other in nicknames_of(one)


def _run_together(handle: str, parts: frozenset[str]) -> int:
    """glloyd, garethl and garethlloyd."""
    for part in sorted((part for part in parts if len(part) > 2), key=len, reverse=True):
        for rest in {handle.removesuffix(part), handle.removeprefix(part)} - {handle}:
            others = parts - {part}
            if rest in others or (len(rest) == 1 and any(other[0] == rest for other in others)):
                return 4
            if len(rest) == 1 and len(part) > 3 and not others:
                return 2
    return 0


def _named_in(title: str, life: Life) -> Iterator[list[Person]]:
    """The longest names first, so that "Gareth Lloyd" is not also some Gareth."""
    written, at = written_words(title)[:_TITLE_WORDS], 0
    while at < len(written):
        for length in range(min(_LONGEST_NAME, len(written) - at), 0, -1):
            key = form(" ".join(written[at : at + length]))
            is_word = key in _NO_NAMES or len(key) < 2 or (key in lexicon() and written[at].islower())
            relation = life.people.called(f"my {CLOSE_RELATIONS[key]}") if key in CLOSE_RELATIONS else []
            if found := relation or ([] if is_word else life.people.called(key) or life.people.called_in_full(key)):
                yield found
                break
        at += length


def _likest(namesakes: list[list[Person]], occasion: Occasion) -> list[Person]:
    names = content_terms(" ".join(part for one in namesakes for person in one for part in person.parts))
    said = content_terms(f"{occasion.title} {occasion.details} {' '.join(occasion.people)}") - names - _ROUTINE
    shared = [
        len({term for person in one for entry in person.entries[-30:] for term in said.intersection(entry.terms)})
        for one in namesakes
    ]
    return namesakes[shared.index(max(shared))] if shared.count(max(shared)) == 1 else []
