"""Records that format 1 stored under other stamps: what it forgot stays out, and what was private stays so."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from reverie.records import Report, Skip
from reverie.store import entries, tombstones
from reverie.store.ledger import Ledger
from reverie.text.words import words
from reverie.writing.observing import Arrival

_FORGOTTEN_AS_A_NOTE = (
    "An earlier version of Cairn read this source in another way, and an entry that may have held these words was "
    "forgotten or edited, so they stay out. Use force to write them all the same."
)
_PRIVATE_AS_A_NOTE = "{place} was made private, like the entry that an earlier version of Cairn made of it."
_HELD_TWICE = (
    "An earlier version of Cairn read this source as plain notes. The memory keeps those entries beside the new ones."
)
_MOST_WORDS = 2 / 3


def stamp_names(stamps: Sequence[str]) -> list[str]:
    return [name for stamp in stamps for name in tombstones.names(None, stamp)]


def screened(
    ledger: Ledger, arrivals: Sequence[Arrival], former: Sequence[Sequence[str]], report: Report
) -> tuple[list[Arrival], set[str]]:
    """The arrivals that may be written, and the tombstones that force lifts. `former` has each one's old stamps.

    An entry that the memory already has under today's id is governed by that id alone.
    """
    ids = {one.draft.source_id or "" for one, stamps in zip(arrivals, former, strict=True) if stamps}
    new = ids - {entry.source_id for entry in entries.find(ledger, ids, by="source_id")}
    every = {stamp for stamps in former for stamp in stamps}
    buried = tombstones.buried(ledger, stamp_names([*every]))
    living = entries.find(ledger, every, by="stamp")
    as_notes = {entry.stamp for entry in living if entry.source_id.startswith("notes")}
    private: dict[str | None, list[set[str]]] = defaultdict(list)
    for entry in living:
        if entry.private:
            private[entry.stamp].append(set(words(entry.text)))

    kept, forced, is_held_twice = [], set(), False
    for arrival, stamps in zip(arrivals, former, strict=True):
        draft, graves = arrival.draft, buried.intersection(stamp_names(stamps))
        if draft.force:
            forced |= graves
        if draft.source_id in new:
            if graves and not draft.force:
                report.skip(Skip(arrival.place, _FORGOTTEN_AS_A_NOTE))
                continue
            is_held_twice |= not as_notes.isdisjoint(stamps)
            if not draft.private and _is_among(draft.text, [one for stamp in stamps for one in private[stamp]]):
                arrival = replace(arrival, draft=replace(draft, private=True))
                report.notes.append(_PRIVATE_AS_A_NOTE.format(place=arrival.place))
        kept.append(arrival)
    if is_held_twice:
        report.notes.append(_HELD_TWICE)
    return kept, forced


def _is_among(text: str, others: list[set[str]]) -> bool:
    """The words decide, because one stamp may stand for many notes: all of Bear's files have the same name."""
    own = set(words(text)) if others else set()
    return any(len(own & other) >= _MOST_WORDS * len(own) for other in others)
