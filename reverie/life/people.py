"""People: the mentions that are one human or pet. Namesakes are two people, and the owner's word beats every rule."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from reverie.life.entries import ReadEntry
from reverie.life.introductions import Introduction
from reverie.life.joining import Joining
from reverie.life.journal import Journal, relation_form
from reverie.life.lookup import IN_TIME
from reverie.life.names import SURE, Name, corroborated, name_of, own_relations
from reverie.life.once import lazy
from reverie.reading.marks import Mark
from reverie.reading.relations import FORMER_PARTNERS, PARTNERS, gender_of, is_close
from reverie.stored import CorrectionKind

_CROWD = 1_500  # among this many names, the rarest are passed over
_ASIDE = 40  # entries; someone who is in more needs more than one introduction to get a role
_TOLD_APART = 60  # entries of namesakes, up to which a shared name is given to one of them


@dataclass(eq=False)
class Person:
    """`names` are theirs alone, the most used first. `claimed` are the entries in which a shared name means them."""

    names: list[Name]
    introduction: Introduction | None = None
    claimed: list[tuple[ReadEntry, Name]] = field(default_factory=list)
    parted: set[ReadEntry] = field(default_factory=set)  # the owner says that these mean someone else
    muted: bool = False
    key: str = ""  # tells them from everyone else, and stays while their first name does

    @property
    def name(self) -> str:
        """The most used one that is no initial and no "my sister"; in full, if they have a namesake."""
        names = self.names or [name for _, name in self.claimed]
        return min(names, key=lambda name: (name.written.startswith("My "), len(name.form) < 3)).written

    @property
    def relation(self) -> str | None:
        """Someone who is ever called an ex counts as one, even if they were introduced as a partner."""
        said = [name.form.removeprefix("my ") for name in self.names if name.is_relation]
        said = [self.introduction.relation, *said] if self.introduction else said
        return next((one for one in said if one in FORMER_PARTNERS), said[0] if said else None)

    @property
    def odds(self) -> float:
        """The log-odds that this is a person at all, by the best of their names."""
        return max((name.odds for name in self.names), default=SURE)

    @lazy
    def entries(self) -> list[ReadEntry]:
        """Oldest first."""
        named = {entry for name in self.names for entry in name.entries} - self.parted
        return sorted(named.union(entry for entry, _ in self.claimed), key=IN_TIME)

    @lazy
    def parts(self) -> frozenset[str]:
        """The words of their names, without titles. An address may have "Mei-Lin" as one word or as two."""
        own = (part for name in self.names if not name.is_relation for part in name.parts)
        return frozenset(word for part in own for word in (*part.split("-"), part.replace("-", "")))

    def marks_in(self, entry: ReadEntry) -> list[Mark]:
        names = [name for own, name in self.claimed if own is entry] + ([] if entry in self.parted else self.names)
        return sorted((mark for name in names for mark in name.marks_in(entry)), key=lambda mark: mark.start)


class People:
    def __init__(self, journal: Journal, introductions: Sequence[Introduction]) -> None:
        self._journal = journal
        corrected = _corrections(journal)
        introduced = [(key, one) for one in introductions for key in one.forms]
        vouched = {key for _, key, _ in corrected["person"] + corrected["same"]}
        self.names = self._names(vouched | self._believed(Counter(key for key, _ in introduced)))
        refused = {key for _, key, _ in corrected["no person"]}
        self.names |= {key: replace(name_of(journal, key), sort="other", odds=-SURE) for key in sorted(refused)}
        joined: dict[str, list[str]] = defaultdict(list)
        for _, key, group in corrected["same"]:
            joined[group].append(key)
        groups, shared = Joining(journal, self.names, ((key, one.relation) for key, one in introduced)).run(
            joined.values()
        )

        self.all = [_person(group) for group in groups if refused.isdisjoint(name.form for name in group)]
        owners = {name.form: person for person in self.all for name in person.names}
        self._by_form = {key: [person] for key, person in owners.items()}
        for key, own in shared.items():
            self._by_form[key] = [owners[group[0].form] for group in own if group[0].form in owners]
            if key not in owners:
                self._tell_apart(self.names[key], self._by_form[key])
        self._part(corrected["namesake"])
        self._introduce(introductions)
        del self._journal  # it holds this in turn, and a cycle would keep erased words until the next collection
        for entry, key, _ in corrected["muted"]:
            if person := self.meant(entry, key):
                person.muted = True

    def called(self, key: str) -> list[Person]:
        """Those who answer to a form."""
        return self._by_form.get(key, [])

    def called_in_full(self, key: str) -> list[Person]:
        """Those with a longer name that starts with this form."""
        return self._by_opening.get(key, [])

    def in_entry(self, entry: ReadEntry) -> Iterator[tuple[Mark, list[Person]]]:
        """Each mention of someone, with who is meant. Where that is in doubt, there are several."""
        relations = ((relation_form(entry, mark), [mark]) for mark in own_relations(entry))
        for key, marks in (*entry.names.items(), *relations):
            if everyone := self.called(key):
                meant = self.meant(entry, key)
                yield from ((mark, [meant] if meant else everyone) for mark in marks)

    def meant(self, entry: ReadEntry, key: str) -> Person | None:
        """Whom a form stands for in this entry, unless that is in doubt."""
        everyone = self.called(key)
        if len(everyone) == 1:
            return everyone[0]
        claims = (person for person in everyone for own, name in person.claimed if own is entry and name.form == key)
        owners = (person for person in everyone for name in person.names if name.form == key)
        return next(claims, None) or next(owners, None)

    @lazy
    def _by_opening(self) -> dict[str, list[Person]]:
        found = defaultdict(list)
        for person in self.all:
            forms = [name.form.split(" ") for name in person.names if not name.title]
            for opening in {" ".join(form[:length]) for form in forms for length in range(1, len(form))}:
                found[opening].append(person)
        return found

    def _names(self, vouched: set[str]) -> dict[str, Name]:
        """In order of their first use. Whoever is introduced, or named so by the owner, is a person."""
        counts = dict(self._journal.by_name.counts())
        least = sorted(counts.values())[-_CROWD] + 1 if len(counts) > _CROWD else 0
        names = (name_of(self._journal, key) for key, count in counts.items() if count >= least or key in vouched)
        ordered = sorted((name for name in names if name.entries), key=lambda name: (name.entries[0].order, name.form))
        found = {name.form: name for name in ordered}
        return (
            found
            | corroborated(found)
            | {key: replace(found[key], sort="person", odds=SURE) for key in vouched if key in found}
        )

    def _believed(self, introduced: Counter[str]) -> set[str]:
        """One introduction makes no person of a word that is on every page as something else."""
        names = (name_of(self._journal, key) for key in introduced)
        return {
            one.form for one in names if one.sort == "person" or len(one.entries) <= _ASIDE * introduced[one.form] / 4
        }

    def _tell_apart(self, name: Name, everyone: list[Person]) -> None:
        """A shared name means the one who is named in full beside it, or else the one whose entries this is like."""
        own = {person: {entry for one in person.names for entry in one.entries} for person in everyone}
        if len(name.entries) + sum(map(len, own.values())) > _TOLD_APART:
            return
        firsts = {person: min(one.order for one in entries) for person, entries in own.items()}
        terms = {person: set().union(*(entry.terms for entry in entries)) for person, entries in own.items()}
        for entry in name.entries:
            known = [person for person in everyone if firsts[person] <= entry.order]
            fitting = [person for person in everyone if entry in own[person]] or known
            if len(fitting) > 1:
                shared = {one: terms[one].intersection(entry.terms) for one in fitting}
                others = {one: [shared[other] for other in fitting if other is not one] for one in fitting}
                likeness = {one: len(shared[one].difference(*others[one])) for one in fitting}
                fitting = [one for one in fitting if likeness[one] >= max(likeness.values()) / 2]
            if len(fitting) == 1:
                fitting[0].claimed.append((entry, name))

    def _part(self, corrections: list[tuple[ReadEntry, str, str]]) -> None:
        namesakes: dict[str, Person] = {}
        for entry, key, group in corrections:
            for person in self.called(key):
                person.parted.add(entry)
                person.claimed = [(own, name) for own, name in person.claimed if own is not entry]
            if group not in namesakes:
                self.all.append(namesakes.setdefault(group, Person([], key=group)))
            namesakes[group].claimed.append((entry, name_of(self._journal, key)))
            self._by_form[key] = list(dict.fromkeys([*self.called(key), namesakes[group]]))

    def _introduce(self, introductions: Sequence[Introduction]) -> None:
        """Each gets the first introduction in their commonest role, or the latest where a partner became an ex."""
        said: dict[Person, list[Introduction]] = defaultdict(list)
        for one in introductions:
            for key in one.forms:
                if person := self.meant(one.entry, key):
                    said[person].append(one)
        for person, own in said.items():
            counts = Counter(one.relation for one in own)
            relation = max(reversed(counts), key=lambda relation: (counts[relation], is_close(relation)))
            if relation in PARTNERS and own[-1].relation in FORMER_PARTNERS:
                relation = own[-1].relation
            if gender_of(relation) or _ASIDE * counts[relation] >= sum(len(name.entries) for name in person.names):
                person.introduction = next(one for one in own if one.relation == relation)


def _person(group: list[Name]) -> Person:
    first = min(group, key=lambda name: (name.entries[0].order, name.form))
    return Person(sorted(group, key=lambda name: (-len(name.entries), name.form)), key=first.form)


def _corrections(journal: Journal) -> dict[CorrectionKind, list[tuple[ReadEntry, str, str]]]:
    """By kind: the entry, the form of the name that is corrected there, and the correction's value."""
    found: dict[CorrectionKind, list[tuple[ReadEntry, str, str]]] = defaultdict(list)
    for entry in journal.entries:
        for start, end, kind, value in entry.corrections:
            named = [key for key, marks in entry.names.items() if any(one[1:3] == (start, end) for one in marks)]
            related = [relation_form(entry, one) for one in own_relations(entry) if one[1:3] == (start, end)]
            found[kind] += [(entry, key, value) for key in named or related]
    return found
