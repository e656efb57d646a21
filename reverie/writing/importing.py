"""Imports: many entries in short transactions, so that one can be interrupted and run again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import tzinfo
from itertools import count

from reverie import validation
from reverie.errors import InvalidInput
from reverie.importers.found import Found, former_stamps, is_undated
from reverie.records import Draft, Progress, Remark, Report, Skip
from reverie.scope import Scope
from reverie.store import entries, tombstones
from reverie.store.ledger import Ledger
from reverie.stored import StoredEntry
from reverie.writing import former_notes
from reverie.writing.note_imports import import_notes
from reverie.writing.observing import Arrival, Intake, next_write, plan

_BATCH_ENTRIES = 256
_BATCH_CHARS = 80_000  # about a second of embedding: what Ctrl-C may cost, and how often progress moves


def import_entries(
    scope: Scope,
    items: Iterable[Found | Skip | Remark],
    *,
    update: bool,
    force: bool,
    dry_run: bool,
    progress: Progress | None,
) -> Report:
    with scope.reading() as ledger:
        zone = ledger.zone
    report = Report()
    arrivals: list[Arrival] = []
    former: list[tuple[str, ...]] = []
    notes: list[Found] = []
    seen: dict[str, Arrival] = {}
    remarked: set[str] = set()
    for item in items:
        if isinstance(item, Skip):
            report.skip(item)
            continue
        if isinstance(item, Remark):
            if item.text not in remarked:  # an importer may say the same of every file
                remarked.add(item.text)
                report.notes.append(item.text)
            continue
        try:
            draft = imported(item.draft, zone, force=force)
            if item.stamp is not None:
                validation.words(item.stamp, "The source's name", validation.MAX_SOURCE_ID_CHARS - 10)
        except InvalidInput as error:
            report.skip(Skip(item.place, str(error)))
            continue
        if item.note and item.stamp and draft.source_id is None:
            notes.append(replace(item, draft=draft))
            continue
        arrival = Arrival(draft, item.place, item.stamp if draft.source_id is None else None)
        first = arrival if draft.source_id is None else seen.setdefault(draft.source_id, arrival)
        if first is arrival:
            arrivals.append(arrival)
            former.append(former_stamps(item))
        elif first.draft == draft:
            report.unchanged += 1
        else:  # else the two would overwrite each other on every run
            report.skip(Skip(item.place, f"It has the id of {first.place}, but differs from it."))
    with scope.reading() as ledger:
        arrivals = _identified(ledger, arrivals, update=update)
        arrivals, forced = former_notes.screened(ledger, arrivals, former, report)
    generation = ""
    if notes:
        from_notes, generation = import_notes(scope, notes, report, update=update, dry_run=dry_run)
        arrivals += from_notes
    report = take_in(scope, arrivals, report, generation, dry_run=dry_run, progress=progress)
    if forced and not dry_run:  # only now, so that an import which fails leaves the words forgotten
        with next_write(scope, generation) as ledger:
            tombstones.lift(ledger, forced)
    return report


def imported(draft: Draft, zone: tzinfo, *, force: bool) -> Draft:
    """`draft`, checked. A file can make an entry private, but never undo the person's own choice of that."""
    checked = validation.draft(draft, zone)
    return replace(checked, private=checked.private or None, force=force or checked.force)


def take_in(
    scope: Scope,
    arrivals: Sequence[Arrival],
    report: Report,
    generation: str,
    *,
    dry_run: bool,
    progress: Progress | None,
    action: str = "import",
) -> Report:
    """`generation` is the memory's, if this job has written to it already. `action` is the job's name in the log."""
    if dry_run:
        with scope.reading() as ledger:
            planned = plan(ledger, arrivals)
        report.changes += planned.listed()
        return planned.count(arrivals, report)
    done, erased = 0, False
    try:
        for batch in _batches(arrivals):
            if progress:
                progress(done, len(arrivals))
            intake = Intake(scope, batch)
            with next_write(scope, generation) as ledger:
                intake.apply(ledger, action).count(batch, report)
            done, generation, erased = done + len(batch), ledger.state.generation, erased or ledger.erased
    finally:
        report.scrubbed = scope.settle() if erased else report.scrubbed
    if progress:
        progress(done, done)
    return report


def _batches(arrivals: Sequence[Arrival]) -> Iterator[Sequence[Arrival]]:
    first, size = 0, 0
    for index, arrival in enumerate(arrivals, 1):
        size += len(arrival.draft.text)
        if size >= _BATCH_CHARS or index - first == _BATCH_ENTRIES or index == len(arrivals):
            yield arrivals[first:index]
            first, size = index, 0


def _identified(ledger: Ledger, arrivals: list[Arrival], *, update: bool) -> list[Arrival]:
    """Give a source id to each arrival from a source that has none."""
    stamped: dict[str, dict[int, Arrival]] = defaultdict(dict)
    for index, arrival in enumerate(arrivals):
        if arrival.stamp is not None:
            stamped[arrival.stamp][index] = arrival
    stored: dict[str | None, list[StoredEntry]] = defaultdict(list)
    for entry in sorted(entries.find(ledger, stamped, by="stamp"), key=lambda entry: entry.number):
        stored[entry.stamp].append(entry)
    identified = list(arrivals)
    for stamp, group in stamped.items():
        known = _recognised(ledger, group, stored[stamp], update=update and not is_undated(stamp))
        free = _free_ids(stamp, {entry.source_id for entry in stored[stamp]})
        paired = set(known.values())
        lost_private = any(entry.private and entry.source_id not in paired for entry in stored[stamp])
        for index, arrival in group.items():
            draft = replace(arrival.draft, source_id=known.get(index) or next(free))
            if index in known:  # the stamp is the same, so the entry keeps the offset that it came with
                draft = replace(draft, occurred_at=None)
            elif lost_private and not is_undated(stamp):  # likely that entry, with a typo mended
                draft = replace(draft, private=True)
            identified[index] = replace(arrival, draft=draft, overwrite=index in known)
    return identified


def _recognised(
    ledger: Ledger, group: dict[int, Arrival], stored: list[StoredEntry], *, update: bool
) -> dict[int, str]:
    """Pair arrivals with the entries of their stamp: by equal text, and then, to overwrite, in order."""
    by_text: dict[str, list[str]] = defaultdict(list)
    for entry in reversed(stored):
        by_text[entry.text].append(entry.source_id)
    known = {index: by_text[one.draft.text].pop() for index, one in group.items() if by_text[one.draft.text]}
    paired = set(known.values())
    spare = [entry.source_id for entry in stored if entry.source_id not in paired]
    if not update:  # `force` alone brings back only what was cut or edited here
        forced = any(arrival.draft.force for arrival in group.values())
        spare = [id for id in spare if forced and tombstones.buried(ledger, tombstones.names(id, None))]
    return known | dict(zip((index for index in group if index not in known), spare, strict=False))


def _free_ids(stamp: str, taken: set[str]) -> Iterator[str]:
    candidates = (stamp if place == 1 else f"{stamp}#{place}" for place in count(1))
    return (source_id for source_id in candidates if source_id not in taken)
