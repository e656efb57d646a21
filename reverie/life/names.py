"""What a name stands for: a person, a place, something else, or nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import log, log1p
from typing import Literal, TypeVar

from reverie.fitted import weighed
from reverie.life.entries import ReadEntry, form
from reverie.life.journal import Journal, relation_form
from reverie.life.lookup import Entries
from reverie.life.once import lazy
from reverie.reading.marks import Kind, Mark, Sign
from reverie.reading.relations import FORMS_OF_ADDRESS, QUALIFIERS, relation_of
from reverie.text.given_names import is_given_name, is_listed
from reverie.text.grammar import MONTHS, PRONOUNS, TITLES, WORDS_THAT_ARE_NAMES, Gender
from reverie.text.languages import in_any_language
from reverie.text.lexicon import lexicon

Sort = Literal["person", "place", "other", "none"]
Item = TypeVar("Item")

_FIRMS, _SITES = in_any_language("firms"), in_any_language("sites")
_SITE_ENDINGS = tuple(in_any_language("site_endings"))
_ONLY_SITES = _SITES - in_any_language("sites_that_are_surnames")
_RANKS = in_any_language("seats")  # King Street is a place, and Dr. Street is not
_GIVEN_WORDS = WORDS_THAT_ARE_NAMES - MONTHS
_WORD_ENDINGS = tuple(in_any_language("word_endings"))
_TELLING = {sign.name.lower(): sign for sign in (Sign.PERSON, Sign.PERSONAL, Sign.PLACE, Sign.THING)}
_NO_SIGNS: Mapping[int, int] = dict.fromkeys(map(int, Sign), 0)
_SELDOM = 12  # a capital in mid-sentence that is rarer than one use in this many proves nothing
_ENOUGH = 8  # uses, beyond which more say nothing new
SURE = 6.0  # log-odds
_HINTS = {"person": 2, "other": 1, "none": 1, "place": -1}
_HINT = 2.0  # what another form of a name adds to its log-odds
_KINDS_OF_PLACE = ("site", "group", "travel", "faith", "care", "money", "study", "time")
_SAMPLE = 24  # entries that are read to tell a person from a place


@dataclass(unsafe_hash=True)  # nothing changes one; a frozen one is slow to make, and a life makes hundreds
class Name:
    """One form of a name. It is `proven` if it has a capital in mid-sentence somewhere.

    `signs` are counted over `seen` of its uses, and `odds` are the log-odds that it is a person's.
    """

    form: str
    written: str
    sort: Sort
    proven: bool
    entries: Entries
    signs: Mapping[int, int] = field(default_factory=lambda: _NO_SIGNS, compare=False)
    seen: int = 0
    among_capitals: int = 0  # uses in lower case, in entries that give other names a capital
    odds: float = 0

    @lazy
    def parts(self) -> tuple[str, ...]:
        """Without a title or a qualifier."""
        parts = tuple(self.form.split(" "))
        return parts[1:] if len(parts) > 1 and (self.title or self.is_qualified) else parts

    @lazy
    def title(self) -> str | None:
        first, _, rest = self.form.partition(" ")
        return first if rest and (first in TITLES or first in FORMS_OF_ADDRESS) else None

    @lazy
    def is_full(self) -> bool:
        return len(self.parts) > 1 and min(map(len, self.parts)) > 1 and not self.is_relation

    @lazy
    def gender(self) -> Gender | None:
        """By its title, or by the given name before a surname."""
        listed: list[Gender] = [one for one in PRONOUNS if self.is_full and is_listed(self.parts[0], one)]
        return TITLES.get(self.title or "") or (listed[0] if listed else None)

    @property
    def is_qualified(self) -> bool:
        """As "work Sam" is."""
        first, _, rest = self.form.partition(" ")
        return first in QUALIFIERS and is_listed(rest, "given")

    @property
    def has_initial(self) -> bool:
        """As "Dan O" has."""
        return self.form[-2:-1] == " " and len(self.parts) == 2

    @property
    def is_relation(self) -> bool:
        return self.form.startswith("my ")

    def marks_in(self, entry: ReadEntry) -> list[Mark]:
        if self.is_relation:
            return [mark for mark in own_relations(entry) if relation_form(entry, mark) == self.form]
        return entry.names.get(self.form, [])


def own_relations(entry: ReadEntry) -> Sequence[Mark]:
    """In an entry with an author, "my sister" is that author's and not the owner's."""
    return () if entry.stored.author else entry.marks(Kind.RELATION)


def name_of(journal: Journal, key: str) -> Name:
    return journal.by_name.summary(key, _judged)


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """At most `most` items, evenly apart, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / (most - 1))] for step in range(most)]


def evidence(name: Name) -> dict[str, float]:
    """What speaks for and against a person, in the name's own words and in those around it."""
    parts, signs, seen = name.parts, name.signs, max(name.seen, 1)
    known, is_single = lexicon(), len(name.parts) == 1
    is_word = [part in known and len(part) > 1 for part in parts]
    is_given = is_given_name(parts[0]) or parts[0] in _GIVEN_WORDS
    return {
        "any name": 1,
        "given name": is_given,
        "given name and a word": is_word[0] and is_listed(parts[0], "given"),
        "given name and more": is_given and not is_single and not is_word[-1],
        "surname": is_listed(parts[-1], "surname") and not is_word[-1],
        "surname and a word": is_listed(parts[-1], "surname") and is_word[-1],
        "everyday words": sum(is_word) / len(parts),
        "word that opens sentences": is_word[0] and not name.proven,
        "known place": known.kind(name.written.title()) in ("place", "label"),
        "word for a place": any(part in _SITES or known.kind(part) in _KINDS_OF_PLACE for part in parts),
        "ends like a word": parts[-1].endswith(_WORD_ENDINGS) and not is_given,
        "capital in mid-sentence": name.proven,
        "lower case": signs[Sign.LOWER_CASE] == seen,
        "lower case among capitals": name.among_capitals / seen,
        "all capitals": name.written.isupper(),
        "three words": len(parts) > 2,
        "uses": log(min(seen, _ENOUGH)),
        **{f"{word} signs": log1p(min(signs[sign], _ENOUGH)) for word, sign in _TELLING.items() if signs[sign]},
        **{f"share of {word} signs": signs[sign] / seen for word, sign in _TELLING.items() if signs[sign]},
    }


def _judged(key: str, entries: Entries) -> Name:
    if key in lexicon() and key not in WORDS_THAT_ARE_NAMES and len(key) > 1 and _only_opens(key, entries):
        return Name(key, key, "none", False, entries)
    if key.startswith("my "):
        return _relation(key, entries)
    sample = spread(entries, _SAMPLE)
    marks = [(entry, mark) for entry in sample for mark in entry.names.get(key, ())[:_SAMPLE]]
    signs = dict(_NO_SIGNS)
    for _, mark in marks:
        for sign in _signs_in(mark.flags):
            signs[sign] += 1
    authors = _authors(key, sample)
    proven = bool(authors) or _SELDOM * (len(marks) - signs[Sign.UNPROVEN]) >= max(1, len(marks))
    written = _usual([mark.of(entry.text) for entry, mark in marks] or authors[:1] or [key])
    lower = [entry for entry, mark in marks if mark.flags & Sign.LOWER_CASE]
    among_capitals = sum(map(_has_capitals, lower))
    name = Name(key, written, "none", proven, entries, signs, len(marks), among_capitals)
    if authors:
        return replace(name, sort="person", odds=SURE)
    sort, odds = _sort(name)
    return Name(key, written, sort, proven, entries, signs, len(marks), among_capitals, odds)


def _relation(key: str, entries: Entries) -> Name:
    """ "My sister" is a person, and is written as the owner mostly writes it."""
    name = Name(key, key, "person", True, tuple(entry for entry in entries if not entry.stored.author), odds=SURE)
    sample = spread(name.entries, _SAMPLE)
    written = _usual([mark.of(entry.text) for entry in sample for mark in name.marks_in(entry)[:_SAMPLE]] or [key])
    return replace(name, written=written.title() if form(written) in FORMS_OF_ADDRESS else f"My {written.lower()}")


def _authors(key: str, entries: Sequence[ReadEntry]) -> list[str]:
    return [author for entry in entries if (author := entry.stored.author) and form(author) == key]


def _has_capitals(entry: ReadEntry) -> bool:
    """Whether it gives some name a capital in mid-sentence."""
    return any(not mark.flags & Sign.UNPROVEN for mark in entry.marks(Kind.NAME)[:_SAMPLE])


def _usual(spellings: list[str]) -> str:
    """ "Mum" before "mother", and then the commonest that is not shouted."""
    if len(distinct := set(spellings)) == 1:
        return spellings[0]
    return max(distinct, key=lambda one: (form(one) in FORMS_OF_ADDRESS, not one.isupper(), spellings.count(one), one))


def _only_opens(word: str, entries: Entries) -> bool:
    """Whether an everyday word owes its capitals to the start of sentences. Most name marks are of this kind."""
    if len(entries) < _SAMPLE and is_listed(word, "given"):
        return False
    marks = [mark for entry in spread(entries, _SAMPLE) for mark in entry.names.get(word, ())[:_SAMPLE]]
    proofs = [mark for mark in marks if not mark.flags & Sign.UNPROVEN]
    return _SELDOM * len(proofs) < len(marks) and not _authors(word, entries[:_SAMPLE])


def corroborated(names: dict[str, Name]) -> dict[str, Name]:
    """Those whose sort the other names change: "Dov Kessler" beside "Dov" and "DK", or "Banyan" beside its Ltd."""
    changed: dict[str, Name] = {}
    for key, name in names.items():
        if " " not in key:
            if name.sort != "person" and is_given_name(key) and key[0] in names and name.odds > -_HINT:
                changed[key] = replace(name, sort="person")
        elif name.sort != "person" and len(name.parts) == 2 and not (name.is_relation or name.title):
            first, last = name.parts
            alone = [names[part] for part in (first, last) if part in names and len(part) > 1]
            if len(last) > 1 and _is_a_firm(name):
                if first in names and not (names[first].signs[Sign.PERSON] or is_given_name(first)):
                    changed[first] = replace(names[first], sort="other" if names[first].proven else "none")
            elif name.odds > -SURE and (is_listed(first, "given") or _is_strange(name)):
                hints = sum(_HINTS[one.sort] for one in alone) + (first[0] + last[0] in names)
                if name.odds + _HINT * hints > 0:
                    changed[key] = replace(name, sort="person")
    return changed


def _is_strange(name: Name) -> bool:
    return name.parts[0] not in lexicon() and not name.written.islower()


def _is_a_firm(name: Name) -> bool:
    last = name.parts[-1]
    return last in _FIRMS or (last in lexicon() and not is_listed(last, "surname"))


@cache
def _signs_in(flags: int) -> list[int]:
    return [sign for sign in _NO_SIGNS if flags & sign]


def settled_sort(name: Name) -> Sort | None:
    """Where a title, or a word such as Ltd or Street, leaves nothing to weigh."""
    parts = name.form.split()
    is_role = len(parts) == 1 and not is_listed(parts[0], "given") and relation_of(parts[0])
    if not name.seen or name.signs[Sign.WRITER] or is_role or name.form in TITLES:
        return "none"
    if name.is_qualified:
        return "person"
    if _FIRMS.intersection(parts) and len(parts) > 1:
        return "other"
    is_site = name.title in (None, *_RANKS) and not _ONLY_SITES.isdisjoint((parts[0], parts[-1]))
    if name.seen >= _SAMPLE and not (name.proven or name.signs[Sign.LOWER_CASE] or is_listed(parts[0], "given")):
        return "none"  # so common a name would stand in mid-sentence too
    if is_site or parts[-1].endswith(_SITE_ENDINGS):
        return "place" if name.proven else "none"
    return "person" if name.title or (len(parts) > 1 and len(parts[0]) == 1) else None


def _sort(name: Name) -> tuple[Sort, float]:
    if settled := settled_sort(name):
        return settled, SURE if settled == "person" else -SURE
    features, signs = evidence(name), name.signs
    odds = weighed("people", features)
    if odds > 0:
        return "person", odds
    if not (name.proven or features["known place"]) or lexicon().kind(name.written) == "label":
        return "none", odds
    place = signs[Sign.PLACE] + 2 * features["known place"] + 2 * (features["word for a place"] and " " in name.form)
    is_clear = features["known place"] or features["word for a place"] or 5 * place >= name.seen
    return "place" if place >= signs[Sign.THING] and place and is_clear else "other", odds
