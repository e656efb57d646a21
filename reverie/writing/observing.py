"""Taking entries in: what each one changes, its marks and vectors, and then one transaction."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum
from typing import Any

from reverie import validation
from reverie.errors import Forgotten, InvalidInput, NotFound, Stale, TooLarge
from reverie.records import Change, Draft, Report, Skip, Written
from reverie.scope import Scope
from reverie.store import audit, entries, tombstones
from reverie.store.ledger import Ledger, new_id
from reverie.stored import Correction, StoredEntry, StoredNote
from reverie.text import Span
from reverie.times import moment
from reverie.writing.preparing import prepare
from reverie.writing.revising import Revision, revise

_ERASED = "This memory was erased while the work was under way, so the work stopped."


class Outcome(Enum):
    """What became of an arrival. A skip's value is its reason."""

    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FORGOTTEN = "It was forgotten or edited here, so it stays out. Use force to write it all the same."
    COVERED = (
        "Its source has no ids, and an entry with the same time was forgotten or edited here, so it stays out. "
        "If this is another journal, give it a source name."
    )
    DIFFERS = "The memory holds another version of it. Use update to overwrite that."
    OVERTAKEN = "Its entry changed while the import ran, so it was left as it is. Import it again."


@dataclass(frozen=True, slots=True)
class Arrival:
    """A checked draft, with what only an import or an export knows of it.

    A `version` says that the draft was made to fit that version of its entry, cuts included. It then passes the
    entry's tombstone, and fits no other version.
    """

    draft: Draft
    place: str = ""
    stamp: str | None = None
    overwrite: bool = True
    id: str | None = None
    cells: Mapping[Span, str] = field(default_factory=dict)
    corrections: Sequence[Correction] = ()
    note: StoredNote | None = None
    version: str | None = None
    number: int = 0  # its place in the order of arrival, if one was reserved


@dataclass(slots=True)
class Plan:
    """What arrivals would do, in their order, to the entries that they name."""

    outcomes: list[Outcome] = field(default_factory=list)
    before: dict[str, StoredEntry] = field(default_factory=dict)  # these three by source id
    after: dict[str, StoredEntry] = field(default_factory=dict)
    arrivals: dict[str, Arrival] = field(default_factory=dict)
    forced: set[str] = field(default_factory=set)
    source_id: str = ""  # of the last arrival

    def changes(self) -> list[tuple[StoredEntry | None, StoredEntry]]:
        pairs = ((self.before.get(source_id), entry) for source_id, entry in self.after.items())
        return [(old, new) for old, new in pairs if old is not new]

    def count(self, arrivals: Sequence[Arrival], report: Report) -> Report:
        report.added += self.outcomes.count(Outcome.ADDED)
        report.updated += self.outcomes.count(Outcome.UPDATED)
        report.unchanged += self.outcomes.count(Outcome.UNCHANGED)
        for arrival, outcome in zip(arrivals, self.outcomes, strict=True):
            if outcome not in (Outcome.ADDED, Outcome.UPDATED, Outcome.UNCHANGED):
                report.skip(Skip(arrival.place, outcome.value))
        return report

    def listed(self) -> Iterator[Change]:
        """The changes, for a dry run's report."""
        for source_id, arrival in self.arrivals.items():
            old, new, place = self.before.get(source_id), self.after[source_id], arrival.place
            if old is None or replace(new, private=old.private, note=old.note) != old or new.private == old.private:
                yield Change(place, "update" if old else "add", old.id if old else None)
            if new.private and not (old and old.private):
                yield Change(place, "make private", old.id if old else None)


class Intake:
    """Arrivals on their way in. Making one does the slow work; `apply` then needs the write lock only briefly.

    Without `embed`, the vectors follow at the next recall.
    """

    def __init__(self, scope: Scope, arrivals: Sequence[Arrival], *, embed: bool = True) -> None:
        self._scope, self._arrivals = scope, arrivals
        with scope.reading() as ledger:
            scope.check_embedder(ledger)
            foreseen = plan(ledger, arrivals)
        rewritten = [new for old, new in foreseen.changes() if not _keeps_text(old, new)]
        own = [foreseen.arrivals[new.source_id] for new in rewritten]
        with_cells = [(new, sorted(arrival.cells)) for new, arrival in zip(rewritten, own, strict=True)]
        prepared, self._vectors = prepare(scope, with_cells, embed=embed)
        self._prepared = dict(zip(map(id, own), prepared, strict=True))  # by the identity of the arrival

    def apply(self, ledger: Ledger, action: str) -> Plan:
        """Plans again, since another write may have come between."""
        self._scope.check_embedder(ledger)
        ledger.state.embedder = self._scope.embedder.name
        planned = plan(ledger, self._arrivals)
        tombstones.lift(ledger, planned.forced)
        if changes := planned.changes():
            revise(ledger, [self._revision(old, new, planned) for old, new in changes], self._vectors)
            added = sum(old is None for old, _ in changes)
            audit.log(ledger, action, {"added": added, "updated": len(changes) - added}, [new.id for _, new in changes])
        return planned

    def _revision(self, old: StoredEntry | None, new: StoredEntry, planned: Plan) -> Revision:
        arrival = planned.arrivals[new.source_id]
        revision = Revision(old, new, None, arrival.cells, arrival.corrections)
        if _keeps_text(old, new):
            return revision
        ready = self._prepared.get(id(arrival))
        if ready and ready.entry.occurred_at.date() == new.occurred_at.date():  # "tomorrow" depends on the day
            return replace(revision, cells=ready.cells, readings=ready.readings)
        return replace(revision, cells=sorted(arrival.cells) or self._scope.substrate.cells(new.text))


def put(scope: Scope, draft: Draft) -> Written:
    with scope.reading() as ledger:
        zone = ledger.zone
    intake = Intake(scope, [Arrival(validation.draft(draft, zone))])
    with scope.writing(create=True) as ledger:
        planned = intake.apply(ledger, "observe")
        if planned.outcomes == [Outcome.FORGOTTEN]:
            raise Forgotten("The entry with this source_id was forgotten or edited. Set force to write it again.")
        [entry] = entries.with_cells(ledger, [entries.get(ledger, planned.after[planned.source_id].id)])
    added = planned.outcomes == [Outcome.ADDED]
    return Written(entry, added, added or scope.settle())


def put_many(scope: Scope, drafts: Sequence[Draft]) -> Report:
    if len(drafts) > validation.MAX_BATCH:
        raise TooLarge(f"The batch has {len(drafts):,} entries; the limit is {validation.MAX_BATCH:,}.")
    if not drafts:
        return Report()
    with scope.reading() as ledger:
        zone = ledger.zone
    arrivals = []
    for index, draft in enumerate(drafts):
        try:
            arrivals.append(Arrival(validation.draft(draft, zone), f"entries[{index}]"))
        except InvalidInput as error:
            raise type(error)(f"entries[{index}]: {error}") from None
    intake = Intake(scope, arrivals)
    with scope.writing(create=True) as ledger:
        report = intake.apply(ledger, "observe").count(arrivals, Report())
    report.scrubbed = report.added == len(drafts) or scope.settle()
    return report


def plan(ledger: Ledger, arrivals: Sequence[Arrival]) -> Plan:
    source_ids = {arrival.draft.source_id for arrival in arrivals if arrival.draft.source_id is not None}
    before = {entry.source_id: entry for entry in entries.find(ledger, source_ids, by="source_id")}
    taken = {entry.id for entry in entries.find(ledger, {arrival.id for arrival in arrivals if arrival.id})}
    names = [tombstones.names(arrival.draft.source_id, arrival.stamp) for arrival in arrivals]
    buried = tombstones.buried(ledger, {name for own in names for name in own})
    planned = Plan(before=before, after=dict(before))
    for arrival, own_names in zip(arrivals, names, strict=True):
        draft = arrival.draft
        old = planned.after.get(draft.source_id or "")
        new = amended(old, draft) if old else _new_entry(ledger, arrival, taken)
        graves = buried.intersection(own_names)
        if arrival.version is not None and (old is None or old.version != arrival.version):
            outcome = Outcome.OVERTAKEN
        elif graves and not draft.force and arrival.version is None:
            outcome = Outcome.FORGOTTEN if arrival.stamp is None else Outcome.COVERED
        elif new is old:
            outcome = Outcome.UNCHANGED
        elif old and not arrival.overwrite:
            outcome = Outcome.DIFFERS
        else:
            outcome = Outcome.UPDATED if old else Outcome.ADDED
            new = replace(new, note=arrival.note, stamp=None) if arrival.note else new
            planned.after[new.source_id], planned.arrivals[new.source_id] = new, arrival
        if old and draft.private and not planned.after[old.source_id].private:  # the text is refused, but not this
            planned.after[old.source_id] = replace(old, private=True)
            planned.arrivals.setdefault(old.source_id, Arrival(draft, arrival.place))
        if draft.force:
            planned.forced |= graves
        planned.outcomes.append(outcome)
        planned.source_id = new.source_id
    return planned


def amended(entry: StoredEntry, draft: Draft) -> StoredEntry:
    """`entry` with the fields that a checked draft gives. The same object if they change nothing."""
    given: dict[str, Any] = {
        name: getattr(draft, name) for name in ("text", "occurred_at", "author", "tags", "private")
    }
    new = replace(entry, **{name: value for name, value in given.items() if value is not None})
    new = replace(new, author=new.author or None)
    return entry if new == entry and new.occurred_at.utcoffset() == entry.occurred_at.utcoffset() else new


def refuse_erased(ledger: Ledger, generation: str) -> None:
    """A long job must not carry on into the memory of someone who was erased meanwhile."""
    if generation and ledger.state.generation != generation:
        raise Stale(_ERASED)


@contextmanager
def next_write(scope: Scope, generation: str) -> Iterator[Ledger]:
    """The next write of a long job. Without a `generation` it is the first, and may make the memory."""
    try:
        with scope.writing(create=not generation) as ledger:
            refuse_erased(ledger, generation)
            yield ledger
    except NotFound:
        raise Stale(_ERASED) from None


def _keeps_text(old: StoredEntry | None, new: StoredEntry) -> bool:
    return old is not None and old.text == new.text


def _new_entry(ledger: Ledger, arrival: Arrival, taken: set[str]) -> StoredEntry:
    id = arrival.id if arrival.id and arrival.id not in taken else new_id()
    taken.add(id)
    now = moment(datetime.now(ledger.zone), ledger.zone)
    source_id = arrival.draft.source_id or id
    blank = StoredEntry(id, arrival.number, "", source_id, arrival.stamp, now, None, (), False, "")
    return amended(blank, arrival.draft)
