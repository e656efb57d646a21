"""What a name stands for: a person, a place, something else, or nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from reverie.life.entries import ReadEntry, form
from reverie.life.journal import Journal, relation_form
from reverie.life.lookup import Entries
from reverie.reading.marks import Kind, Mark, Sign
from reverie.reading.relations import FORMS_OF_ADDRESS, relation_of
from reverie.text.given_names import is_given_name
from reverie.text.grammar import MONTHS, TITLES, WORDS_THAT_ARE_NAMES
from reverie.text.languages import in_any_language
from reverie.text.lexicon import lexicon

Sort = Literal["person", "place", "other", "none"]
Item = TypeVar("Item")

_FIRMS, _SITES = in_any_language("firms"), in_any_language("sites")
_SITE_ENDINGS = tuple(in_any_language("site_endings"))
_ALSO_SURNAMES = {"lane", "hill", "hall", "park"}
_KINDS_OF_PLACE = ("site", "group", "travel", "faith", "care", "money", "study", "time")
_SAMPLE = 24  # entries that are read to tell a person from a place


@dataclass(frozen=True, slots=True)
class Name:
    """One form of a name. It is `proven` if it has a capital in mid-sentence somewhere."""

    form: str
    written: str
    sort: Sort
    proven: bool
    entries: Entries

    @property
    def parts(self) -> list[str]:
        """Without a title."""
        parts = self.form.split()
        return parts[1:] if self.title else parts

    @property
    def title(self) -> str | None:
        first, _, rest = self.form.partition(" ")
        return first if rest and (first in TITLES or first in FORMS_OF_ADDRESS) else None

    @property
    def is_relation(self) -> bool:
        return self.form.startswith("my ")

    def marks_in(self, entry: ReadEntry) -> list[Mark]:
        if self.is_relation:
            return [mark for mark in entry.marks(Kind.RELATION) if relation_form(entry, mark) == self.form]
        return entry.names.get(self.form, [])


def name_of(journal: Journal, key: str) -> Name:
    return journal.by_name.summary(key, _judged)


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """At most `most` items, evenly apart, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / (most - 1))] for step in range(most)]


def _judged(key: str, entries: Entries) -> Name:
    blank, sample = Name(key, key, "none", False, entries), spread(entries, _SAMPLE)
    marks = [(entry, mark) for entry in sample for mark in blank.marks_in(entry)[:_SAMPLE]]
    spellings = Counter(mark.span.of(entry.text) for entry, mark in marks)
    authors = [entry.stored.author for entry in sample if entry.stored.author and form(entry.stored.author) == key]
    written = max(spellings, key=lambda one: (spellings[one], one), default=authors[0] if authors else key)
    if blank.is_relation:
        called = written.title() if written.lower() in FORMS_OF_ADDRESS else f"My {written.lower()}"
        return Name(key, called, "person", True, entries)
    signs = Counter(sign for _, mark in marks for sign in Sign if mark.flags & sign)
    proven = bool(authors) or signs[Sign.UNPROVEN] < len(marks)
    sort = "person" if authors else _sort(key.split(), written, signs, len(marks), proven) if marks else "none"
    return Name(key, written, sort, proven, entries)


def _sort(parts: list[str], written: str, signs: Counter[Sign], seen: int, proven: bool) -> Sort:
    """By the name's own words, and else by those around it."""
    is_titled = len(parts) > 1 and (parts[0] in TITLES or parts[0] in FORMS_OF_ADDRESS or len(parts[0]) == 1)
    is_given = is_given_name(parts[0]) or parts[0] in WORDS_THAT_ARE_NAMES - MONTHS
    if signs[Sign.WRITER] or (len(parts) == 1 and not is_given and (parts[0] in TITLES or relation_of(parts[0]))):
        return "none"
    if not (proven or is_titled or _is_attested(parts, signs, is_given, seen)):
        return "none"
    if _FIRMS.intersection(parts) and len(parts) > 1:
        return "other"
    if parts[-1] in _SITES - _ALSO_SURNAMES or parts[-1].endswith(_SITE_ENDINGS) or parts[0] in ("st", "mt"):
        return "place"
    if is_titled:
        return "person"
    is_place = lexicon().kind(written.title()) == "place"
    is_site = not is_given and any(part in _SITES or lexicon().kind(part) in _KINDS_OF_PLACE for part in parts)
    person = 2 * signs[Sign.PERSON] + signs[Sign.PERSONAL] + is_given * (1 + (len(parts) > 1))
    place = signs[Sign.PLACE] + 2 * is_place + 2 * (is_site and len(parts) > 1)
    if person > max(place, signs[Sign.THING]) and not (written.isupper() and len(written) > 1 and not is_given):
        is_word = all(part in lexicon() and len(part) > 1 for part in parts) and not is_given
        return "person" if signs[Sign.PERSON] or not is_word or (proven and person > 1) else "other"
    is_clear = is_place or is_site or 5 * place >= seen
    return "place" if place >= signs[Sign.THING] and place and is_clear else "other"


def _is_attested(parts: list[str], signs: Counter[Sign], is_given: bool, seen: int) -> bool:
    """A word that never has a capital in mid-sentence may just be one that the lexicon lacks, as all of Dutch is."""
    if parts[0] in lexicon() and len(parts[0]) > 1:
        return is_given and signs[Sign.PERSON] + signs[Sign.PERSONAL] > 0
    if seen >= _SAMPLE and not signs[Sign.LOWER_CASE]:
        return is_given
    needed = 2 if signs[Sign.LOWER_CASE] else 1
    return is_given or 2 * signs[Sign.PERSON] + signs[Sign.PERSONAL] - 2 * signs[Sign.THING] >= needed
