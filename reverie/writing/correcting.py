"""Keeping the owner's word on a notice or a person."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from reverie.errors import Stale
from reverie.scope import Scope
from reverie.store import audit, corrections, entries
from reverie.stored import Correction, CorrectionKind, StoredEntry
from reverie.text import Span


class Amendment(NamedTuple):
    """At `span` of an entry, the corrections of the kinds in `replaces` give way to `new`."""

    entry: StoredEntry
    span: Span
    replaces: Collection[CorrectionKind]
    new: Iterable[tuple[CorrectionKind, str]] = ()


def correct(scope: Scope, amendments: Sequence[Amendment]) -> None:
    """Raises `Stale` if an entry is no longer as it was read, since a span would then point at other words."""
    versions = {one.entry.id: one.entry.version for one in amendments}
    if not versions:
        return
    with scope.writing() as ledger:
        if entries.versions(ledger, versions) != versions:
            raise Stale("An entry changed while it was corrected.")
        by_entry = corrections.of_entries(ledger, versions)
        for entry, span, replaces, new in amendments:
            kept = [one for one in by_entry[entry.id] if one.kind not in replaces or not span.overlaps(Span(*one[:2]))]
            by_entry[entry.id] = [*kept, *(Correction(*span, kind, value) for kind, value in new)]
        corrections.put(ledger, by_entry)
        ledger.touch(versions)
        audit.log(ledger, "correct", {"entries": len(versions)}, versions)
