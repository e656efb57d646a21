"""Restoring notes into a memory that imported the same vault for itself, and so gave them ids of its own."""

from dataclasses import replace

from reverie.records import Found, Report, Skip
from reverie.records.imports import NotePath
from reverie.scope import Scope
from reverie.store import entries, tombstones
from reverie.writing import identity, traces
from reverie.writing.identity import Arriving
from reverie.writing.observing import Arrival, Outcome

_UNKNOWN = NotePath("", "", bare=True)


def under_local_ids(scope: Scope, arrivals: list[Arrival], own_digests: set[str], report: Report) -> list[Arrival]:
    """Each exported note under the source id that it has here, and none that was forgotten here.

    `own_digests` are the export's tombstones, which an interrupted restore has left here and its notes must pass.
    """
    if not any(arrival.note for arrival in arrivals):
        return arrivals
    with scope.reading() as ledger:
        stored, keys = entries.notes(ledger), ledger.state.tombstone_keys
        graves = tombstones.Graves(keys, set(tombstones.every_digest(ledger)) - own_digests)
    exported, local = {arrival.id for arrival in arrivals}, {entry.id: entry for entry in stored}
    strangers = {
        index: Arriving(one.draft.text, one.note, "", Found(one.draft, one.place), _UNKNOWN)
        for index, one in enumerate(arrivals)
        if one.note and one.id not in local and not graves.among(tombstones.names(one.draft.source_id, None))
    }
    held = [identity.held(entry, graves) for entry in stored]
    identity.Pairing(list(strangers.values()), [one for one in held if one.note.name and one.entry.id not in exported])
    taken = {entry.source_id for entry in stored if entry.note}
    living = {sentence for one in held for sentence in one.sentences} if strangers and graves.digests else set()
    kept = []
    for index, arrival in enumerate(arrivals):
        source_id, note = arrival.draft.source_id, strangers.get(index)
        if arrival.note and arrival.id in local and not graves.among(tombstones.names(source_id, None)):
            source_id = local[arrival.id].source_id
        elif note and note.held:
            source_id = note.held.entry.source_id
        elif note and not arrival.draft.force and traces.graves_of(graves, [note.note], note.sentences, living):
            report.skip(Skip(arrival.place, Outcome.FORGOTTEN.value))
            continue
        elif note and source_id in taken:  # by another note of the same day
            source_id = arrival.id
        kept.append(replace(arrival, draft=replace(arrival.draft, source_id=source_id)))
    return kept
