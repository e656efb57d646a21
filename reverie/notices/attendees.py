"""Who an event or a mail is with: by name, by address, and by the rest of what it says."""

import re
from collections.abc import Iterator, Sequence
from email.utils import parseaddr

from reverie.life import Life
from reverie.life.entries import form
from reverie.life.names import SURE
from reverie.life.people import Person
from reverie.reading.relations import CLOSE_RELATIONS
from reverie.records import Occasion
from reverie.text.given_names import is_given_name, is_listed, nicknames_of
from reverie.text.grammar import AGENDA_WORDS, FUNCTION_WORDS, TITLES
from reverie.text.lexicon import lexicon
from reverie.text.words import content_terms, words, written_words

_MOST = 12  # people of one occasion
_LONGEST_NAME = 3  # words
_TITLE_WORDS = 30
_NO_NAMES = FUNCTION_WORDS | AGENDA_WORDS
ROUTINE = content_terms(" ".join(AGENDA_WORDS))


def people_of(occasion: Occasion, life: Life) -> list[Person]:
    """Nobody is guessed: a name that two people answer to counts only if the occasion is like one's entries."""
    invited = [_invited(attendee, life) or _seldom_named(attendee, life) for attendee in occasion.people[:_MOST]]
    sure = [found[0] for found in invited if len(found) == 1]
    chosen = list(sure)
    for found in (*invited, *_named_in(occasion.title, life)):
        if len(found) == 1:
            chosen += found
        elif found and set(sure).isdisjoint(found):
            chosen += _likest(found, occasion)
    return [person for person in dict.fromkeys(chosen) if not person.muted]


def name_in(attendee: str) -> list[str]:
    """The words of someone's name, from their address if need be. The domain says nothing of them."""
    shown, address = parseaddr(attendee) if "@" in attendee else (attendee, "")
    name = shown or re.split(r"[@+]", address or attendee)[0]
    name = " ".join(reversed(name.split(",", 1)))  # "Nair, Priya"
    return [word for word in words(re.sub(r"\d", " ", name)) if word not in TITLES]


def _invited(attendee: str, life: Life) -> list[Person]:
    """Those who fit best. "Chris" and "Okafor" may both be chris.okafor@."""
    if "@" in attendee and (owner := life.addresses.get(parseaddr(attendee)[1].lower())):
        return [owner]
    given = name_in(attendee)
    if relation := " ".join(given) in CLOSE_RELATIONS and f"my {CLOSE_RELATIONS[given[0]]}":
        return life.people.called(relation)
    known_as = {one for word in given if len(word) > 1 for one in (word, *nicknames_of(word))}
    fits = {person: fit for person in life.people.all if (fit := _fit(given, known_as, person))}
    best_fit = max(fits.values(), default=0)
    best = [person for person in fits if fits[person] == best_fit]
    return [person for person in best if len(given) > 1 and given[-1] in person.parts] or best


def _seldom_named(attendee: str, life: Life) -> list[Person]:
    """A name that the journal has too seldom to take it for a person's is one, once someone is invited by it."""
    given = name_in(attendee)
    wanted = [tuple(given), tuple(given[-1:]), tuple(given[:1])]
    unknown = (name for name in life.people.names.values() if name.odds > -SURE and not life.people.called(name.form))
    spelt = {name: tuple(part.replace("-", "") for part in _without_a_trade(name.parts)) for name in unknown}
    fitting = [name for name, parts in spelt.items() if parts in wanted and name.form not in lexicon()]
    best = sorted(fitting, key=lambda name: wanted.index(spelt[name]))[:1]
    return [Person([name], key=name.form) for name in best if len(name.form) > 2]


def _without_a_trade(parts: tuple[str, ...]) -> tuple[str, ...]:
    """ "Barrister Okonjo" has no given name."""
    is_a_trade = len(parts) > 1 and lexicon().kind(parts[0]) == "job" and not is_listed(parts[0], "given")
    return parts[1:] if is_a_trade else parts


def _fit(given: Sequence[str], known_as: set[str], person: Person) -> int:
    """How much of a name is this person's. Nothing, if their surname is another."""
    parts = person.parts
    if len(given) == 1 and given[0] not in parts:
        return _run_together(given[0], parts)
    if parts.isdisjoint(known_as):
        return 0
    first, last = given[0], given[-1]
    longer = [name.parts for name in person.names if len(name.parts) > 1 and not name.is_relation]
    longer = [parts for parts in longer if parts == _without_a_trade(parts)]
    if len(given) > 1 and longer and not any(_agree(first, one[0]) and _agree(last, one[-1]) for one in longer):
        return 0
    if all(name.title for name in person.names) and last not in parts and is_given_name(first):
        return 0  # Dr. Paul is not Paul Smith
    return sum(2 for word in given if word in parts) + bool(longer and len(given) > 1) + 1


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


def _surnames(person: Person) -> set[str]:
    return {name.parts[-1] for name in person.names if name.is_full}


def _likest(namesakes: list[Person], occasion: Occasion) -> list[Person]:
    """The one whose surname is in the firm's address, or else whose entries share most words with the occasion."""
    theirs = (one for one in occasion.people if not namesakes[0].parts.isdisjoint(name_in(one)))
    domains = " ".join(attendee.partition("@")[2].lower() for attendee in theirs)
    at_home = [person for person in namesakes if any(len(one) > 4 and one in domains for one in _surnames(person))]
    if len(at_home) == 1:
        return at_home
    names = content_terms(" ".join(part for person in namesakes for part in person.parts))
    said = content_terms(f"{occasion.title} {occasion.details} {' '.join(occasion.people)}") - names - ROUTINE
    shared = [
        len({term for entry in person.entries[-30:] for term in said.intersection(entry.terms)}) for person in namesakes
    ]
    return [namesakes[shared.index(max(shared))]] if shared.count(max(shared)) == 1 else []
