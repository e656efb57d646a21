"""The audit log: ids, counts and times, and never a word."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import bindparam, func, select, tuple_

from reverie.records import Event, Page
from reverie.store import cells, paging
from reverie.store.ledger import IDS, Ledger, mine, new_id
from reverie.store.tables import events
from reverie.times import from_instant, instant

OUTCOMES = SENDING, ANSWERED, FAILED = "sending", "answered", "failed"

_NEWEST = select(events).where(mine(events)).order_by(events.c.instant.desc(), events.c.id.desc())
_SENT = select(events.c.instant, events.c.entry_ids).where(
    mine(events),
    events.c.instant >= bindparam("since"),
    events.c.instant < bindparam("before"),
    events.c.action == bindparam("purpose"),
)
_KNOWN = select(events.c.id).where(mine(events), events.c.id.in_(IDS))


def log(
    ledger: Ledger,
    action: str,
    counts: dict[str, int],
    entry_ids: Iterable[str] = (),
    cell_ids: Iterable[str] = (),
    model: str | None = None,
    outcome: str | None = None,
) -> str:
    """With a `model`, this is a disclosure, and its cells are marked as sent. Gives the event's id."""
    event = Event(new_id(), datetime.now(UTC), action, model, counts, tuple(entry_ids), tuple(cell_ids), outcome)
    _add(ledger, [event])
    return event.id


def conclude(ledger: Ledger, event_id: str, outcome: str, model: str | None) -> None:
    changes = {"outcome": outcome} | ({"model": model} if model else {})
    ledger.run(
        events.update().where(mine(events), events.c.id == event_id, events.c.outcome == SENDING).values(changes)
    )


def days_sent(ledger: Ledger, action: str, since: datetime, before: datetime) -> Counter[str]:
    """For each entry, on how many days of that stretch it went to a model for `action`."""
    rows = ledger.run(_SENT, since=instant(since), before=instant(before), purpose=action)
    seen = {(id, from_instant(row.instant).astimezone(since.tzinfo).date()) for row in rows for id in row.entry_ids}
    return Counter(entry_id for entry_id, _ in seen)


def restore(ledger: Ledger, restored: Sequence[Event]) -> None:
    by_id = {event.id: event for event in restored}
    known = {row.id for row in ledger.each(_KNOWN, by_id)}
    _add(ledger, [event for id, event in by_id.items() if id not in known])


def page(ledger: Ledger, limit: int, cursor: str | None, *, disclosures: bool = False) -> Page[Event]:
    """Newest first."""
    filters: list[Any] = [events.c.model.is_not(None)] if disclosures else []
    total = ledger.run(select(func.count()).where(mine(events), *filters)).scalar_one()
    if cursor is not None:
        filters.append(tuple_(events.c.instant, events.c.id) < paging.time_and_id(cursor))
    rows = ledger.run(_NEWEST.where(*filters).limit(limit + 1)).all()
    found, next_cursor = paging.split(rows, limit, lambda row: paging.cursor_at(row.instant, row.id))
    return Page([_event(row) for row in found], total, next_cursor)


def _add(ledger: Ledger, new: Sequence[Event]) -> None:
    fields = ("id", "action", "model", "counts", "entry_ids", "cell_ids", "outcome")
    ledger.insert(events, [{"instant": instant(one.at)} | {name: getattr(one, name) for name in fields} for one in new])
    for event in new:
        if event.model is not None:
            cells.mark_sent(ledger, event.cell_ids, event.at)


def _event(row: Any) -> Event:
    at = from_instant(row.instant)
    return Event(row.id, at, row.action, row.model, row.counts, tuple(row.entry_ids), tuple(row.cell_ids), row.outcome)
