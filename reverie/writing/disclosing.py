"""The gate that words pass on their way to a model."""

from collections.abc import Collection, Mapping

from reverie.errors import Conflict, NotFound, Stale
from reverie.records import Checkpoint
from reverie.scope import Scope
from reverie.store import audit, entries
from reverie.store.ledger import Ledger

_CHANGED = "The memory changed while these words were gathered."


def disclose(scope: Scope, cells: Mapping[str, Collection[str]], since: Checkpoint, model: str, action: str) -> None:
    """Checked and logged in one write, so an erasure lands either before it, and stops it, or after the log."""
    if not cells:
        return
    try:
        with scope.writing() as ledger:
            if changed(ledger, since, cells):
                raise Stale(_CHANGED)
            if entries.any_private(ledger, cells):
                raise Conflict("A private entry never goes to a model.")
            cell_ids = list(dict.fromkeys(id for own in cells.values() for id in own))
            audit.log(ledger, action, {"entries": len(cells), "cells": len(cell_ids)}, cells, cell_ids, model)
    except NotFound:
        raise Stale(_CHANGED) from None


def changed(ledger: Ledger, since: Checkpoint, entry_ids: Collection[str]) -> bool:
    if ledger.state.generation != since.generation:
        return bool(entry_ids)
    return not set(entry_ids).isdisjoint(ledger.changed_after(since.revision))
