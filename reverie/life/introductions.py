"""Who the writer says that someone is, less what the rest of the journal belies."""

from collections import Counter
from dataclasses import dataclass

from reverie.life.entries import form
from reverie.life.journal import Journal, Mention
from reverie.reading.introductions import relation_in
from reverie.reading.marks import Kind, Tie
from reverie.reading.relations import PARTNERS

_ONLY_ONE = PARTNERS | {"mother", "father"}
_ODDS, _ODDS_BY_COMMA = 500, 50  # times that a relation may outnumber its name


@dataclass(frozen=True, slots=True)
class Introduction:
    """A place where the writer says that `name` is their `role`. `relation` is the usual word for that role."""

    relation: str
    role: str
    name: str
    mention: Mention


def introductions(journal: Journal) -> list[Introduction]:
    """Oldest first. "My wife and Deb" elsewhere outweighs "my wife, Deb, and I" here."""
    found: list[tuple[Introduction, int]] = []
    balance: Counter[tuple[str, str]] = Counter()
    for entry, mark in journal.marks(Kind.ROLE):
        if entry.stored.author:
            continue  # they introduce their own people
        role = "spouse" if mark.flags & Tie.WEDDED else mark.other.of(entry.text)
        one = Introduction(relation_in(role) or role, role, mark.span.of(entry.text), journal.mention(entry, mark.span))
        balance[one.relation, one.name] += -1 if mark.flags & Tie.APART else 1
        if not mark.flags & Tie.APART:
            found.append((one, _ODDS_BY_COMMA if mark.flags & Tie.BY_COMMA else _ODDS))
    return [one for one, odds in found if balance[one.relation, one.name] > 0 and not _is_accident(one, odds, journal)]


def _is_accident(one: Introduction, odds: int, journal: Journal) -> bool:
    """If the wife is on every page and this name hardly anywhere, then "my wife, Coleman, …" was a list."""
    named = max(len(journal.by_name[form(one.name)]), 1)
    return one.relation in _ONLY_ONE and len(journal.by_name[f"my {one.relation}"]) > odds * named
