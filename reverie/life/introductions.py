"""Who the writer says that someone is, less what the rest of the journal belies."""

from dataclasses import dataclass

from reverie.life.entries import ReadEntry, form
from reverie.life.journal import Journal
from reverie.life.lookup import Entries
from reverie.reading.marks import Kind, Mark, Tie
from reverie.reading.relations import PARTNERS
from reverie.text import Span

_ONLY_ONE = PARTNERS | {"mother", "father"}
_ODDS, _ODDS_BY_COMMA = 500, 50  # how many times more entries "my wife" may be in than her name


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


def _pairs(entry: ReadEntry) -> list[tuple[str, str]]:
    return list(entry.roles) if Kind.ROLE in entry.kinds else []


def _stated(pair: tuple[str, str], entry: ReadEntry, mark: Mark) -> Introduction:
    relation, name = pair
    forms = tuple(form(one.of(entry.text)) for one in entry.marks(Kind.NAME, mark.span))
    return Introduction(relation, entry.role_at(mark), name, forms, entry, mark.span)


def _unbelied(pair: tuple[str, str], entries: Entries) -> list[tuple[Introduction, int]]:
    own = [(_stated(pair, entry, mark), mark.flags) for entry in entries for mark in entry.roles[pair]]
    kept = [(one, _ODDS_BY_COMMA if flags & Tie.BY_COMMA else _ODDS) for one, flags in own if not flags & Tie.APART]
    return kept if 2 * len(kept) > len(own) else []


def _is_accident(one: Introduction, odds: int, journal: Journal) -> bool:
    """If the wife is on every page and this name hardly anywhere, then "my wife, Coleman, …" was a list."""
    if one.relation not in _ONLY_ONE:
        return False
    return len(journal.by_name[f"my {one.relation}"]) > odds * max(len(journal.by_name[form(one.name)]), 1)
