"""The people, places and other names that a person writes about."""

from collections.abc import Callable, Mapping, Sequence

from reverie.life import Life, Mention, ReadEntry
from reverie.life.names import Name, spread
from reverie.life.people import Person
from reverie.overview.outline import Outline, most_written, openings
from reverie.overview.quoting import CONSIDERED, telling
from reverie.reading.marks import Mark
from reverie.text import Span, overlapping
from reverie.text.grammar import WORDS_THAT_ARE_NAMES
from reverie.text.lexicon import lexicon

Within = Mapping[ReadEntry, Sequence[Span]]
"""The sentences that an overview of one topic keeps to."""

_MOST_PEOPLE = 20
_MOST_NAMES = {"place": 12, "other": 8}
_ALWAYS = 8  # people who are listed even if their name is doubtful
_RECURRING = 3  # entries
_LIKELY = 1.0  # log-odds
_CLOSE_KEPT = 8  # family and friends who are shown even if others are mentioned more


def people(life: Life, within: Within | None = None) -> list[Outline]:
    everyone = sorted(life.people.all, key=lambda one: -sum(len(name.entries) for name in one.names))
    weighed = [one for at, one in enumerate(everyone) if within or at < 2 * _MOST_PEOPLE or one.relation]
    entries = {person: _entries(person.entries, person.marks_in, within) for person in weighed}
    ranked = sorted((one for one in entries if entries[one]), key=lambda one: (-len(entries[one]), -one.odds, one.name))
    if within is None:
        ranked = [one for at, one in enumerate(ranked) if at < _ALWAYS or _is_worth_listing(one)]
    close = [person for person in ranked if person.relation][:_CLOSE_KEPT]
    shown = list(dict.fromkeys([*close, *ranked]))[:_MOST_PEOPLE]
    return most_written((outline_of(person, entries[person], life, within) for person in shown), _MOST_PEOPLE)


def _is_worth_listing(person: Person) -> bool:
    """In a long list, leave out a doubtful name, and whoever comes up in passing and is never introduced."""
    if person.name.startswith("My "):
        return len(person.entries) >= _RECURRING
    if len(person.entries) == 1:
        return bool(person.introduction or person.entries[0].stored.author)
    return person.odds > _LIKELY or len(person.names) > 1 or len(person.entries) > _RECURRING


def outline_of(person: Person, entries: Sequence[ReadEntry], life: Life, within: Within | None = None) -> Outline:
    first = person.introduction if within is None else None
    lead = life.mention(first.entry, first.span) if first else None
    role = person.introduction.role if person.introduction else None
    role = role if person.introduction and person.introduction.relation == person.relation else person.relation
    is_the_name = not role or any(name.is_relation and name.written == person.name for name in person.names)
    mentions = _mentions(entries, person.marks_in, life, within)
    quotes = telling(mentions, life, lead) or openings(entries[-3:], life)
    return Outline(person.name if is_the_name else f"{person.name} ({role})", entries, quotes)


def names(sort: str, life: Life, within: Within | None = None) -> list[Outline]:
    """Places, or the names that are neither places nor people."""
    own = (name for name in life.people.names.values() if name.sort == sort and not life.people.called(name.form))
    entries = {name.form: (name, _entries(name.entries, name.marks_in, within)) for name in own}
    outlines: list[Outline] = []
    for name, found in sorted(entries.values(), key=lambda each: (-len(each[1]), each[0].form)):
        if found and len(outlines) < _MOST_NAMES[sort] and not _is_plain_word(name, life):
            outlines.append(Outline(name.written, found, telling(_mentions(found, name.marks_in, life, within), life)))
    return most_written(outlines, len(outlines))


def _entries(
    entries: Sequence[ReadEntry], marks_in: Callable[[ReadEntry], list[Mark]], within: Within | None
) -> Sequence[ReadEntry]:
    if within is None:
        return entries
    return [one for one in entries if one in within and any(overlapping(within[one], m.span) for m in marks_in(one))]


def _mentions(
    entries: Sequence[ReadEntry], marks_in: Callable[[ReadEntry], list[Mark]], life: Life, within: Within | None
) -> list[Mention]:
    return [
        life.mention(entry, mark.span)
        for entry in spread(entries, CONSIDERED)
        for mark in marks_in(entry)
        if within is None or overlapping(within[entry], mark.span)
    ]


def _is_plain_word(name: Name, life: Life) -> bool:
    """Whether its capitals prove no name: an acronym seen once (MRI), or an everyday word that seldom has one."""
    if name.written.islower() or (name.written.isupper() and name.sort != "place" and len(name.entries) == 1):
        return name.sort != "place" or lexicon().kind(name.written.title()) != "place"
    if name.form not in lexicon() or name.form in WORDS_THAT_ARE_NAMES:
        return False
    is_seldom = len(name.entries) == 1 and lexicon().kind(name.written) != "place"
    return is_seldom or 2 * len(name.entries) < len(life.by_word[name.form]) or not name.written.istitle()
