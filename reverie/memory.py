"""One person's verbs."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from reverie import validation
from reverie.errors import StoreUnavailable
from reverie.records import (
    Cell,
    Checkpoint,
    Draft,
    Entry,
    Event,
    Findings,
    Found,
    Hit,
    Month,
    Notice,
    Occasion,
    Overview,
    Page,
    Person,
    Preview,
    Progress,
    Receipt,
    Remark,
    Report,
    Settings,
    Skip,
    Written,
)
from reverie.scope import Scope
from reverie.store import audit, cells, entries
from reverie.store.labels import labelled
from reverie.store.ledger import is_id
from reverie.times import When, period, zone_named
from reverie.views import recalling
from reverie.writing import archive, disclosing, erasing, importing, observing, upkeep


class Memory:
    """A memory is bound to one user, so no query can forget the filter. Get one from `Reverie.memory`.

    A time without an offset, or a bare date, is in the user's zone. `since` and `until` include their own day.
    As filters, `tags` keeps the entries that have each of them and `author` those by that author, in any case;
    an empty `author` keeps those that have none.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    @property
    def user(self) -> str:
        return self._scope.user

    # Remembering

    def observe(
        self,
        text: str,
        *,
        occurred_at: When | None = None,
        source_id: str | None = None,
        author: str | None = None,
        tags: Sequence[str] | None = None,
        private: bool | None = None,
        force: bool = False,
    ) -> Entry:
        """Remember `text`. A known `source_id` updates its entry; a forgotten one raises `Forgotten`."""
        return self.put(Draft(text, occurred_at, source_id, author, tags, private, force)).entry

    def put(self, draft: Draft) -> Written:
        """Like `observe`, and also says whether the entry is new."""
        return observing.put(self._scope, draft)

    def observe_many(self, drafts: Iterable[Draft]) -> Report:
        """Remember up to 1,000 entries, all or nothing. Forgotten ones are skipped."""
        return observing.put_many(self._scope, list(drafts))

    def import_entries(
        self,
        items: Iterable[Found | Skip | Remark],
        *,
        update: bool = False,
        force: bool = False,
        dry_run: bool = False,
        progress: Progress | None = None,
    ) -> Report:
        """Take in what an importer found. A bad record is reported, and nothing is added twice."""
        scope = self._scope
        return importing.import_entries(scope, items, update=update, force=force, dry_run=dry_run, progress=progress)

    # Reading

    def recall(
        self,
        query: str,
        *,
        limit: int = 10,
        now: When | None = None,
        since: When | None = None,
        until: When | None = None,
        include_private: bool = True,
        briefing: bool = False,
        tags: Sequence[str] | None = None,
        author: str | None = None,
    ) -> list[Hit]:
        """The passages that fit `query`, best first, one per entry. With `briefing`, it is an agenda item."""
        found = recalling.recall(
            self._scope,
            query,
            limit,
            now=now,
            since=since,
            until=until,
            include_private=include_private,
            briefing=briefing,
            tags=tags,
            author=author,
            respell=not briefing,
        )
        return [hit for hit, _ in found]

    def answer(self, question: str, *, now: When | None = None, include_private: bool = True) -> Findings:
        """Like `recall`, and reading the question's kind: the present state, the last time, a count, what is open."""
        from reverie.views import answers

        return answers.answer(self._scope, question, now, include_private)

    def entry(self, entry_id: str) -> Entry:
        with self._scope.reading() as ledger:
            return entries.with_cells(ledger, [entries.get(ledger, entry_id)])[0]

    def entries(
        self,
        *,
        source_id: str | None = None,
        since: When | None = None,
        until: When | None = None,
        limit: int = 100,
        cursor: str | None = None,
        tags: Sequence[str] | None = None,
        author: str | None = None,
    ) -> Page[Entry]:
        """Newest first."""
        if source_id is not None:
            validation.words(source_id, "source_id", validation.MAX_SOURCE_ID_CHARS)
        with self._scope.reading() as ledger:
            within, among = period(since, until, ledger.zone), labelled(ledger, tags, author)
            return entries.page(ledger, source_id, within, among, validation.limit(limit), cursor)

    def cell(self, cell_id: str) -> Cell:
        with self._scope.reading() as ledger:
            return cells.get(ledger, cell_id)

    def cells(
        self,
        *,
        q: str | None = None,
        entry_id: str | None = None,
        since: When | None = None,
        until: When | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> Page[Cell]:
        """In the order in which they were claimed. `q` keeps those that hold each of its words, in any case."""
        if q and q.strip():
            validation.words(q, "q", validation.MAX_LABEL_CHARS)
        if entry_id is not None and not is_id(entry_id):
            return Page([], 0, None)
        if q:
            upkeep.read_if_outdated(self._scope)
        with self._scope.reading() as ledger:
            return cells.page(ledger, q, entry_id, period(since, until, ledger.zone), validation.limit(limit), cursor)

    def timeline(self) -> list[Month]:
        """The months that have entries, oldest first."""
        with self._scope.reading() as ledger:
            return entries.months(ledger)

    def overview(self, about: str | None = None, *, include_private: bool = True) -> Overview:
        """Who and what the person writes about, in their own words: as a whole, or on one topic."""
        from reverie.views import topics  # the language rules are slow to import, and a recall needs none

        return topics.overview(self._scope, about, include_private)

    # Noticing

    def notices(self, *, date: When | None = None, state: str = "open", include_private: bool = True) -> list[Notice]:
        """What is due, coming and open on a day. `state` may also be `done`, `dismissed` or `snoozed`."""
        from reverie.views import notices

        return notices.notices(self._scope, date, state, include_private)

    def noticed(
        self, agenda: Sequence[Occasion] = (), *, date: When | None = None, timezone: str | None = None
    ) -> list[Notice]:
        """What is worth telling on a day with this agenda, the most important first. Private entries lend nothing."""
        from reverie.views import notices

        return notices.noticed(self._scope, agenda, date, timezone)

    def correct_notice(self, notice_id: str, *, state: str | None = None, snoozed_until: When | None = None) -> Notice:
        """Say that it is `done`, `dismissed` or `open` after all, or hide it until a day. This beats every rule."""
        from reverie.views import notices

        return notices.correct_notice(self._scope, notice_id, state, snoozed_until)

    def people(self, *, limit: int = 100, cursor: str | None = None, include_private: bool = True) -> Page[Person]:
        """Those who are written about most come first."""
        from reverie.views import people

        return people.people(self._scope, limit, cursor, include_private)

    def person(self, person_id: str, *, include_private: bool = True) -> Person:
        """By id, or by a name that is theirs alone, with their lines and what is open with them."""
        from reverie.views import people

        return people.person(self._scope, person_id, include_private)

    def correct_person(
        self,
        person_id: str,
        *,
        same_as: str | None = None,
        not_in: Sequence[str] | None = None,
        is_person: bool | None = None,
        addresses: Sequence[str] | None = None,
        muted: bool | None = None,
        include_private: bool = True,
    ) -> Person:
        """Join two people (an empty `same_as` undoes that), or name the entries that mean a namesake.

        `addresses` are kept as an entry. A `muted` person brings no lines to a briefing.
        """
        from reverie.views import people

        return people.correct_person(
            self._scope, person_id, same_as, not_in, is_person, addresses, muted, include_private
        )

    # Erasing

    def edit(
        self,
        entry_id: str,
        *,
        text: str | None = None,
        occurred_at: When | None = None,
        author: str | None = None,
        tags: Sequence[str] | None = None,
        private: bool | None = None,
        version: str | None = None,
    ) -> Written:
        """Change the fields that are given. The old words are erased; an empty `author` removes the author.

        With the `version` that was read, it raises `Stale` if the entry has changed since.
        """
        return erasing.edit(self._scope, entry_id, text, Draft("", occurred_at, None, author, tags, private), version)

    def forget_entry(self, entry_id: str) -> Receipt:
        return erasing.forget_entry(self._scope, entry_id)

    def forget_cell(
        self, cell_id: str, *, entry_id: str | None = None, everywhere: bool = False, start: int | None = None
    ) -> Receipt:
        """Cut a cell out. If it stands in several entries, name one or say `everywhere`; else `SharedCell`.

        If it stands twice in the entry, the `start` of one occurrence takes only that one.
        """
        return erasing.forget_cell(self._scope, cell_id, entry_id, everywhere, start)

    def plan_forget(
        self,
        about: str | None = None,
        *,
        since: When | None = None,
        until: When | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        include_private: bool = True,
    ) -> Preview:
        """All that a topic covers, oldest first; with dates alone, whole entries. Changes nothing."""
        from reverie.views import topics

        return topics.preview(self._scope, about, since, until, limit, cursor, include_private)

    def forget(self, refs: Sequence[str]) -> Receipt:
        """Erase the chosen matches of a preview, all or nothing. Raises `Stale` if an entry changed since."""
        return erasing.forget(self._scope, refs)

    def erase(self) -> Receipt:
        """Erase the person: entries, settings, audit log, tombstones and tokens."""
        lost = (0, cells.Dropped())
        with suppress(StoreUnavailable), self._scope.reading() as ledger:  # a damaged file can be erased too
            lost = (sum(month.entries for month in entries.months(ledger)), cells.census(ledger))
        self._scope.store.erase(self.user)
        self._scope.caches.drop(self.user)
        return erasing.receipt(self._scope, deleted=lost[0], dropped=lost[1])

    # Accounting

    def audit(self, *, disclosures: bool = False, limit: int = 100, cursor: str | None = None) -> Page[Event]:
        """What happened, newest first; with `disclosures`, only what went to a model."""
        with self._scope.reading() as ledger:
            return audit.page(ledger, validation.limit(limit), cursor, disclosures=disclosures)

    def mark(self) -> Checkpoint:
        """Take this before gathering words for a model."""
        with self._scope.reading() as ledger:
            return ledger.checkpoint

    def changed(self, entry_ids: Collection[str], *, since: Checkpoint) -> bool:
        with self._scope.reading() as ledger:
            return disclosing.changed(ledger, since, entry_ids)

    def disclose(
        self,
        cells: Mapping[str, Collection[str]],
        *,
        since: Checkpoint,
        model: str,
        action: str,
        counts: Mapping[str, int] | None = None,
    ) -> str | None:
        """Log cells, by entry, before they go to `model`. Refuses an entry that is private, or changed (`Stale`).

        With `counts` of what else goes, it is a send: logged even without cells, and awaiting `conclude` by its id.
        """
        return disclosing.disclose(self._scope, cells, since, model, action, counts)

    def conclude(self, event_id: str, *, answered: bool, model: str | None = None) -> None:
        """Log how a send ended, and the `model` that really answered."""
        disclosing.conclude(self._scope, event_id, answered, model)

    # Keeping

    def settings(self) -> Settings:
        with self._scope.reading() as ledger:
            return Settings(ledger.state.timezone)

    def set_timezone(self, name: str) -> Settings:
        zone = zone_named(name)
        with self._scope.writing(create=True) as ledger:
            ledger.state.timezone = zone.key
        return Settings(zone.key)

    def export(self) -> Iterator[dict[str, Any]]:
        """The whole memory, as lines of JSON that `restore` takes."""
        return archive.export(self._scope)

    def restore(
        self,
        lines: Iterable[dict[str, Any] | Skip],
        *,
        update: bool = False,
        force: bool = False,
        dry_run: bool = False,
        progress: Progress | None = None,
    ) -> Report:
        """Take an export in, ids included. What this memory already holds or has forgotten wins."""
        return archive.restore(self._scope, lines, update=update, force=force, dry_run=dry_run, progress=progress)

    def reindex(self, *, progress: Progress | None = None) -> int:
        """Embed every passage with the model in use, then switch to it. Gives how many were embedded."""
        return upkeep.reindex(self._scope, progress)
