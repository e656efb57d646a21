"""The gate that words pass on their way to a model."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from reverie import validation
from reverie.errors import Conflict, NotFound, Stale
from reverie.records import Checkpoint
from reverie.scope import Scope
from reverie.store import audit, entries
from reverie.store.ledger import Ledger

_CHANGED = "The memory changed while these words were gathered."


def disclose(
    scope: Scope,
    cells: Mapping[str, Collection[str]],
    since: Checkpoint,
    model: str,
    action: str,
    counts: Mapping[str, int] | None,
) -> str | None:
    """Checked and logged in one write, so an erasure lands either before it, and stops it, or after the log."""
    if not cells and counts is None:
        return None
    try:
        with scope.writing(create=not cells and not since.generation) as ledger:
            if changed(ledger, since, cells):
                raise Stale(_CHANGED)
            if entries.any_private(ledger, cells):
                raise Conflict("A private entry never goes to a model.")
            cell_ids = list(dict.fromkeys(id for own in cells.values() for id in own))
            sent = {"entries": len(cells), "cells": len(cell_ids), **(counts or {})}
            return audit.log(ledger, action, sent, cells, cell_ids, model, None if counts is None else audit.SENDING)
    except NotFound:
        raise Stale(_CHANGED) from None


def conclude(scope: Scope, event_id: str, answered: bool, model: str | None) -> None:
    name = None if model is None else validation.words(model[: validation.MAX_LABEL_CHARS], "model", len(model))
    with suppress(NotFound), scope.writing() as ledger:  # the person may have been erased meanwhile
        audit.conclude(ledger, event_id, audit.ANSWERED if answered else audit.FAILED, name)


def changed(ledger: Ledger, since: Checkpoint, entry_ids: Collection[str]) -> bool:
    if ledger.state.generation != since.generation:
        return bool(entry_ids)
    return not set(entry_ids).isdisjoint(ledger.changed_after(since.revision))
