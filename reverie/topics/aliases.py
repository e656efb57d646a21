"""Other ways in which this person's own entries refer to someone: by relation, by nickname, by part of a name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from reverie.life import Life, Mention
from reverie.life.people import Person
from reverie.reading.context import context
from reverie.reading.marks import Kind
from reverie.reading.ownership import is_own_relation
from reverie.reading.relations import (
    FORMER_PARTNERS,
    FORMS_OF_ADDRESS,
    PARTNERS,
    could_be_name,
    gender_of,
    is_close,
    is_kin,
    is_personal,
    relation_of,
    words_for,
)
from reverie.text import Span
from reverie.text.folding import fold
from reverie.text.grammar import MINE, NAME_PARTICLES, TITLES
from reverie.text.words import written_words
from reverie.topics.finding import Clue, Clues
from reverie.topics.links import people_meant
from reverie.topics.mentions import Target, every_mention, target_of
from reverie.topics.nearness import Meaning
from reverie.topics.relatives import guessed
from reverie.topics.wording import Topic

_INFORMAL = FORMS_OF_ADDRESS | {"hubby", "bf", "gf"}
_MOST_NAMES = 12  # of "my cousin", whose nicknames and misspellings are followed
_MINOR_SHARE = 5  # "my cousin" is no alias of someone who has under a fifth of the cousins' introductions


@dataclass(frozen=True, slots=True)
class Identity:
    """Every name of someone, the reason for each but the topic's own, and their relations with the word used.

    `people` are those whom the life knows by the topic.
    """

    names: list[str]
    other_names: dict[str, str]
    relations: dict[str, str]
    people: list[Person]

    @property
    def words(self) -> set[str]:
        return {word for name in self.names for word in written_words(fold(name))}


def identity(target: Target, found: list[Mention], life: Life, meaning: Meaning | None) -> Identity:
    """Who the topic is, given the places where it is certainly mentioned."""
    topic, people = target.topic, people_meant(target, life)
    relations = {topic.relation: ""} if topic.relation else {}
    if target.kind == "relation" and topic.relation:
        known = names_of(topic.relation, fold(topic.written), life)
        others = {name: f"“{name}” is introduced as your {topic.written}" for name in known}
        if is_unintroduced(target, life) and (guess := guessed(topic, life, meaning)):
            known, people = [guess.name], [*people, guess]
            others = {guess.name: f"“{guess.name}” may be your {topic.written}"}
    else:
        known = [topic.written]
        surnames = () if people else _surnames(found, life)
        others = {name: f"“{name}” is the surname of {topic.written}" for name in surnames}
        relations |= {relation: role for person in people for relation, role in _relations_of(person, life)}
    for one in (name for person in people for name in person.names if name.form.isalpha() and name.form[2:]):
        if one.form not in topic.words:
            others.setdefault(one.written, f"“{one.written}” is another name for {topic.asked}")
    for name in known[:_MOST_NAMES]:
        others |= {other: f"“{other}” is another name for {name}" for other in sorted(_nicknames(name, life))}
        others |= {part: f"“{part}” is part of the name {name}" for part in _name_parts(name)}
    return Identity(list(dict.fromkeys([*known, *others]))[:_MOST_NAMES], others, relations, people)


def is_unintroduced(target: Target, life: Life) -> bool:
    """Whether the topic is a relative to whom no entry gives a name."""
    topic = target.topic
    if target.kind != "relation" or not is_kin(topic.relation) or topic.relation == "friend":
        return False
    is_named = any(not name.is_relation for person in people_meant(target, life) for name in person.names)
    return not (is_named or names_of(topic.relation or "", fold(topic.written), life))


def names_of(relation: str, phrase: str, life: Life) -> list[str]:
    """The names that "my sister", or "my best friend", is introduced with."""
    found = [each for each in life.introductions if _is_same(each.relation, relation)]
    if not found and relation in ("daughter", "son", "wife", "husband"):
        vaguer = "child" if relation in ("daughter", "son") else "partner"
        found = [each for each in life.introductions if each.relation == vaguer]
    described = [each for each in found if phrase in fold(each.entry.text)]
    is_narrowed = " " in phrase and (described or not gender_of(relation))
    return list(dict.fromkeys(each.name for each in (described if is_narrowed else found)))


def _relations_of(person: Person, life: Life) -> Iterator[tuple[str, str]]:
    """What they are to the writer, with the word used."""
    yield from ((name.form.removeprefix("my "), "") for name in person.names if name.is_relation)
    if one := person.introduction:
        alike = [each for each in life.introductions if each.relation == one.relation]
        if _MINOR_SHARE * sum(each.name == one.name for each in alike) >= len(alike):
            yield one.relation, one.role


def relation_clues(relation: str, names: set[str], reason: str, life: Life, role: str = "", but: str = "") -> Clues:
    """ "My wife", "the wife" and "mijn vrouw", unless another name than one of the folded `names` follows.

    `but` is a word that has been looked for already.
    """
    for word in sorted({*words_for(relation), fold(role) or relation} - {but}):
        for index, span in _uses(word, life):
            if life.entries[index].stored.author:
                continue  # "my wife" is then that author's
            text = life.entries[index].text
            is_own, around = is_own_relation(text, span), context(text, span)
            is_bare = around.before.lower() == "the" or around.opens or word in _INFORMAL
            is_implied = is_own is None and is_bare and (is_close(relation) or bool(names))
            if (is_own or is_implied) and not (names and _names_another(text, span, names)):
                yield index, Clue(span, reason)


def later_relations(relation: str, life: Life) -> list[str]:
    """A boyfriend may become "my partner" or "my ex", if those are never introduced as someone else."""
    taken = {each.relation for each in life.introductions}
    if relation == "child":
        return sorted({"daughter", "son"} - taken)
    if relation == "ex":
        return sorted(FORMER_PARTNERS - {"ex"})
    if relation not in PARTNERS | FORMER_PARTNERS:
        return []
    fitting = (
        other for other in PARTNERS | FORMER_PARTNERS if len({gender_of(other), gender_of(relation)} - {None}) < 2
    )
    return sorted(other for other in fitting if other != relation and other not in taken)


def name_clues(name: str, reason: str, life: Life) -> Clues:
    """The mentions of another name, as suggestions."""
    target = target_of(Topic(name, name, tuple(written_words(fold(name))), relation="named"), life)
    return ((index, Clue(clue.span, reason)) for index, clue in every_mention(target, life) if not clue.is_stray)


def _uses(word: str, life: Life) -> Iterable[tuple[int, Span]]:
    """A plain word is looked up whole, which is much quicker than searching within every word for "ma"."""
    if word.isascii() and word.isalpha():
        return life.uses(word)
    return ((index, place.span) for index, place in life.places(written_words(word)))


def _nicknames(name: str, life: Life) -> set[str]:
    """ "Robert (Bob)", "Elizabeth, whom we call Liz", from either side."""
    pairs = [(mark.of(entry.text), mark.other.of(entry.text)) for entry, mark in life.marks(Kind.ALIAS)]
    own = written_words(fold(name))
    return {other for pair in pairs for one, other in (pair, pair[::-1]) if fold(one) in own}


def _name_parts(name: str) -> list[str]:
    """The given name and the surname of a full name, or the telling word of "Lumen BV"."""
    parts = [part for part in name.split() if len(part) > 2 and fold(part) not in NAME_PARTICLES | TITLES.keys()]
    telling = [part for part in parts if part == parts[0] or is_personal(part) or relation_of(fold(part))]
    return [part for part in telling if part != name and could_be_name(part) and part.isalpha()]


def _surnames(found: list[Mention], life: Life) -> set[str]:
    """The surname that follows a given name, if it is always the same one."""
    following = (context(life.entries[index].text, span) for index, span in found)
    names = {each.after for each in following if each.after.istitle() and not each.possessive and len(each.after) > 2}
    return names if len(names) == 1 and all(map(is_personal, names)) else set()


def _is_same(introduced: str, asked: str) -> bool:
    if asked == "ex":
        return introduced in FORMER_PARTNERS
    return introduced == asked or (introduced in PARTNERS and asked in PARTNERS and "partner" in (introduced, asked))


def _names_another(text: str, span: Span, names: set[str]) -> bool:
    around = context(text, span)
    name = around.later if fold(around.after) in TITLES else around.after
    is_name = name.istitle() and could_be_name(name) and not around.possessive and relation_of(fold(name)) is None
    return is_name and fold(name).removesuffix("'s") not in names and fold(name) not in MINE
