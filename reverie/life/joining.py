"""Which names are one person: parts of a full name, nicknames, initials and relations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from reverie.life.entries import form
from reverie.life.journal import Journal
from reverie.life.names import Name, name_of
from reverie.reading.marks import Kind
from reverie.reading.relations import FORMER_PARTNERS, PARTNERS, gender_of, is_close
from reverie.text.given_names import nicknames_of
from reverie.text.grammar import TITLES, Gender

Group = list[Name]

_MANY = 20  # entries, above which a person who has most of them takes a name that others share
_DOMINANT = 0.8
_HARDLY = -4  # log-odds, below which a longer name does not make a person of its part
_FEW = 400  # names; among more, likeness of spelling is mostly chance


class Joining:
    """Groups of names. A name that several answer to is `shared`, and in no group unless one of them has no other."""

    def __init__(self, journal: Journal, names: dict[str, Name], introduced: Iterable[tuple[str, str]]) -> None:
        """`introduced` holds forms, each with the relation that it is introduced as."""
        self._journal, self._names = journal, names
        self._groups: dict[str, Group] = {key: [name] for key, name in names.items() if name.sort == "person"}
        self._shared: dict[str, list[str]] = {}
        self._introduced = [(key, relation) for key, relation in introduced if key in self._groups]
        self._kin = {key for key, relation in self._introduced if gender_of(relation)}

    def run(self, same: Iterable[Sequence[str]]) -> tuple[list[Group], dict[str, list[Group]]]:
        """`same` holds the forms that the owner has joined."""
        self._surnames()
        self._aliases()
        self._single_names()
        if len(self._groups) < _FEW:
            self._nicknames()
            self._initials()
        self._relations()
        for keys in same:
            for one, other in pairwise(keys):
                self._join(one, other)
        groups = list({id(group): group for group in self._groups.values()}.values())
        return groups, {key: self._distinct(keys) for key, keys in self._shared.items()}

    def _surnames(self) -> None:
        """Dr. Nair, Dr. N and Priya N. are Priya Nair. Mr. Batten is Sir W. Batten; Lady Batten is not."""
        full = [name for name in self._people() if name.is_full]
        by_last, by_first = _by(full, lambda name: name.parts[-1]), _by(full, lambda name: name.parts[0])
        for name in full:
            self._join(name.form, next(one.form for one in by_last[name.parts[-1]] if _is_alike(one, name)))
        titled: dict[tuple[bool, str], list[Name]] = defaultdict(list)
        for name in self._people():
            if name.has_initial:
                self._claim(name, (one for one in by_first[name.parts[0]] if one.parts[-1][0] == name.parts[1]))
            elif not (name.is_full or name.is_relation) and (name.title or len(name.parts) > 1):
                titled[TITLES.get(name.title or "") == "she", name.parts[-1]].append(name)
        for (is_she, last), names in titled.items():
            for name in names:
                self._join(names[0].form, name.form)
            if len(last) == 1 and names[0].title:
                longer = (one for one in self._people() if one.title == names[0].title and one.parts[-1][1:])
                self._claim(names[0], (one for one in longer if one.parts[-1][0] == last), share=False)
            is_one_of_a_couple = (not is_she, last) in titled
            if not (is_she and is_one_of_a_couple):
                fitting = (one for one in by_last[last] or by_first[last] if _agree(one.gender, names[0].gender))
                self._claim(names[0], fitting, share=False)

    def _aliases(self) -> None:
        for entry, mark in self._journal.marks(Kind.ALIAS):
            named = [form(one.span.of(entry.text)) for one in entry.marks(Kind.NAME, mark.span)]
            other = form(mark.other.of(entry.text))
            if named and self._groups.keys() & {named[0], other} and {named[0], other} <= self._names.keys():
                self._join(named[0], other)

    def _single_names(self) -> None:
        """ "Joost" and "Joosts" are Joost Bakker, if the journal has no other Joost."""
        longer: dict[str, list[Name]] = defaultdict(list)
        for name in self._people():
            if " " in name.form and not name.is_relation:
                for part in {name.parts[0], name.parts[-1]}:
                    longer[part].append(name)
        for key, name in self._names.items():
            if " " in key or len(key) == 1 or (name.proven and (name.sort == "place" or name.odds < _HARDLY)):
                continue
            if key in longer and self._is_someone_else(name, longer[key]):
                self._shared[key] = [
                    group[0].form for group in self._distinct(one.form for one in (name, *longer[key]))
                ]
            elif key in longer and (name.sort != "none" or name.entries[0].order >= longer[key][0].entries[0].order):
                self._claim(name, longer[key])
            elif key.endswith("s") and key[:-1] in self._groups and len(name.entries) < self._count(key[:-1]):
                self._join(key[:-1], key)

    def _is_someone_else(self, bare: Name, longer: list[Name]) -> bool:
        """Whether plain "Dan" is none of the longer Dans. A writer adds to a name to tell it from the usual one."""
        if bare.sort != "person" or len(self._distinct(one.form for one in longer)) > 1:
            return False
        first = bare.entries[0].order
        if any((one.is_qualified or one.has_initial) and one.entries[-1].order >= first for one in longer):
            return True
        # Nobody writes their own brother with a surname.
        kin = self._kin
        is_formal = all(one.is_full and one.parts[0] == bare.form and one.form not in kin for one in longer)
        return bare.form in kin and is_formal and set(bare.entries).isdisjoint(longer[0].entries)

    def _nicknames(self) -> None:
        """Tash is Natasha, and Bob is Robert where they share an entry, unless the text has them side by side."""
        given = [name for name in self._people() if not (name.is_relation or name.title or name.is_qualified)]
        has_surname = {name.form: self._has_more(name) for name in given}
        for short in sorted(given, key=lambda name: (-len(name.form), name.form)):
            if short.form.isalpha() and len(short.form) > 2 and not self._has_more(short):
                fuller = (name for name in given if _is_short_for(short, name, has_surname[name.form]))
                self._claim(short, (name for name in fuller if not self._are_apart(short, name)), share=False)

    def _has_more(self, name: Name) -> bool:
        """Whether a longer form of this name is known already, so that it is short for no other."""
        return name.form in self._shared or any(len(one.parts) > 1 for one in self._groups[name.form])

    def _initials(self) -> None:
        """ "Z" is the person whose name starts with Z and who is written about most. "GB" has those initials."""
        people = [name for name in self._people() if len(name.parts[0]) > 1 and not name.is_relation]
        surnames = {name.parts[-1] for name in people if name.is_full or name.title}
        for key, name in self._names.items():
            if len(key) == 1:
                known = (one for one in people if one.form[0] == key and not one.title and one.form not in surnames)
                ranked = sorted(self._distinct(one.form for one in known), key=_size, reverse=True)
                if ranked and (len(ranked) == 1 or _size(ranked[0]) >= 2 * _size(ranked[1])):
                    self._join(ranked[0][0].form, key)
                elif len(name.entries) < 2 or ranked:
                    self._groups.pop(key, None)
            elif len(key) == 2 and not name.written.istitle():
                fitting = (one for one in people if one.is_full and one.parts[0][0] + one.parts[-1][0] == key)
                self._claim(name, fitting, share=False)

    def _relations(self) -> None:
        """ "My sister" is whoever alone is introduced as that. "My ex-husband" was "my husband"."""
        holders: dict[str, list[Name]] = defaultdict(list)
        for key, relation in self._introduced:
            if key in self._groups and is_close(relation):
                holders[relation].append(self._names[key])
        for name in self._people():
            if name.is_relation:
                relation = name.form.removeprefix("my ")
                known = holders[relation] or [one for kin in _also(relation) for one in holders[kin]]
                self._claim(name, (one for one in known if self._may_be(one, gender_of(relation))))

    def _may_be(self, name: Name, gender: Gender | None) -> bool:
        return all(_agree(TITLES.get(one.title or ""), gender) for one in self._groups[name.form])

    def _claim(self, name: Name, candidates: Iterable[Name], *, share: bool = True) -> None:
        groups = sorted(self._distinct(one.form for one in candidates), key=_size, reverse=True)
        total = sum(map(_size, groups))
        if len(groups) == 1 or (total >= _MANY and _size(groups[0]) >= _DOMINANT * total):
            self._join(groups[0][0].form, name.form)
        elif groups and share and len(self._groups.get(name.form, [name])) == 1:
            self._groups.pop(name.form, None)
            self._shared[name.form] = [group[0].form for group in groups]

    def _join(self, one: str, other: str) -> None:
        for key in (one, other):
            if key not in self._groups:
                self._shared.pop(key, None)
                self._groups[key] = [name_of(self._journal, key)]
        kept, joined = self._groups[one], self._groups[other]
        if kept is not joined:
            kept += joined
            self._groups.update(dict.fromkeys((name.form for name in joined), kept))

    def _are_apart(self, one: Name, other: Name) -> bool:
        """Whether both stand in one sentence, as in "Dan and Daniel came"."""
        return any(
            entry.sentences_over(mark.span) == entry.sentences_over(second.span)
            for entry in set(one.entries) & set(other.entries)
            for mark in one.marks_in(entry)[:3]
            for second in other.marks_in(entry)[:3]
        )

    def _people(self) -> list[Name]:
        return [self._names[key] for key in self._groups if key in self._names]

    def _distinct(self, keys: Iterable[str]) -> list[Group]:
        return list({id(self._groups[key]): self._groups[key] for key in keys if key in self._groups}.values())

    def _count(self, key: str) -> int:
        return _size(self._groups[key])


def _is_short_for(short: Name, name: Name, has_surname: bool) -> bool:
    """Ann is not taken to be short for Anna, nor John for Johnson."""
    full, nick = name.parts[0], short.form
    if len(full) <= len(nick) and nick not in nicknames_of(full):
        return False
    is_clipped = len(full) > len(nick) + 1 and (full.startswith(nick) or full.endswith(nick))
    if is_clipped and not full.endswith("son"):
        return True
    is_new_there = short.entries[0] in name.entries
    is_known = nick in nicknames_of(full)
    return (is_known and (is_new_there or has_surname)) or (is_new_there and name.is_full and full[:2] == nick[:2])


def _also(relation: str) -> Iterator[str]:
    """The other words that the same person may have been introduced by."""
    if relation in FORMER_PARTNERS | PARTNERS:
        kin = FORMER_PARTNERS | (PARTNERS if relation != "partner" else PARTNERS - {"partner"})
        yield from sorted(other for other in kin if _agree(gender_of(other), gender_of(relation)))


def _is_alike(one: Name, other: Name) -> bool:
    return one.parts == other.parts and _agree(one.gender, other.gender)


def _agree(one: Gender | None, other: Gender | None) -> bool:
    return one is None or other is None or one == other


def _size(group: Group) -> int:
    return sum(len(name.entries) for name in group)


def _by(names: Iterable[Name], key: Callable[[Name], str]) -> dict[str, list[Name]]:
    found = defaultdict(list)
    for name in names:
        found[key(name)].append(name)
    return found
