"""Who the writer says that someone is, less what the rest of the journal belies."""

from collections.abc import Iterator
from dataclasses import dataclass

from reverie.life.entries import ReadEntry, form
from reverie.life.journal import Journal
from reverie.life.lookup import Entries
from reverie.reading.introductions import relation_in
from reverie.reading.marks import Kind, Tie
from reverie.reading.relations import PARTNERS
from reverie.text import Span

_ONLY_ONE = PARTNERS | {"mother", "father"}
_ODDS, _ODDS_BY_COMMA = 500, 50  # times that a relation may outnumber its name


@dataclass(frozen=True, slots=True)
class Introduction:
    """A place where the writer says that `name` is their `role`. `relation` is the usual word for that role."""

    relation: str
    role: str
    name: str
    forms: tuple[str, ...]  # of the name marks there
    entry: ReadEntry
    span: Span


def introductions(journal: Journal) -> list[Introduction]:
    """Oldest first. "My wife and Deb" elsewhere outweighs "my wife, Deb, and I" here."""
    by_pair = journal.lookup(_pairs)
    found: list[Introduction] = []
    for pair in by_pair:
        found += [one for one, odds in by_pair.summary(pair, _unbelied) if not _is_accident(one, odds, journal)]
    return sorted(found, key=lambda one: (one.entry.order, one.span))


def _stated(entry: ReadEntry) -> Iterator[tuple[Introduction, int]]:
    """With the mark's flags. An author introduces their own people, and not the owner's."""
    for mark in () if entry.stored.author else entry.marks(Kind.ROLE):
        role = "spouse" if mark.flags & Tie.WEDDED else mark.other.of(entry.text)
        forms = tuple(form(name.span.of(entry.text)) for name in entry.marks(Kind.NAME, mark.span))
        yield (
            Introduction(relation_in(role) or role, role, mark.span.of(entry.text), forms, entry, mark.span),
            mark.flags,
        )


def _pairs(entry: ReadEntry) -> list[tuple[str, str]]:
    return [(one.relation, one.name) for one, _ in _stated(entry)]


def _unbelied(pair: tuple[str, str], entries: Entries) -> list[tuple[Introduction, int]]:
    own = [(one, flags) for entry in entries for one, flags in _stated(entry) if (one.relation, one.name) == pair]
    kept = [(one, _ODDS_BY_COMMA if flags & Tie.BY_COMMA else _ODDS) for one, flags in own if not flags & Tie.APART]
    return kept if 2 * len(kept) > len(own) else []


def _is_accident(one: Introduction, odds: int, journal: Journal) -> bool:
    """If the wife is on every page and this name hardly anywhere, then "my wife, Coleman, …" was a list."""
    if one.relation not in _ONLY_ONE:
        return False
    return len(journal.by_name[f"my {one.relation}"]) > odds * max(len(journal.by_name[form(one.name)]), 1)
