"""Reading a whole memory: the overview, and the preview of what forgetting would cover."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC
from itertools import groupby
from typing import NamedTuple

from reverie import validation
from reverie.errors import EmbedderMismatch, InvalidInput, ModelUnavailable
from reverie.forgetting.refs import Ref, read_ref
from reverie.forgetting.topic import Finding, cover
from reverie.language import Note
from reverie.overview import Overview
from reverie.overview import overview as compose
from reverie.recall.embedders import Vectors
from reverie.records import Match, Preview
from reverie.store import entries, paging
from reverie.store.entries import StoredEntry
from reverie.substrate import Span
from reverie.times import Period, When, instant, moment, period
from reverie.verbs.recalling import Question, recall
from reverie.verbs.scope import Scope


class _Meaning:
    """The language rules' view of recall. It names only passages of the entries that they were given."""

    def __init__(self, scope: Scope, stored: Sequence[StoredEntry]) -> None:
        self._scope = scope
        self._texts = {entry.id: entry.text for entry in stored}

    def passages_near(self, text: str, limit: int) -> list[tuple[str, Span]]:
        found = recall(self._scope, Question(text[: validation.MAX_QUERY_CHARS], min(limit, validation.MAX_PAGE)))
        return [(hit.entry_id, span) for hit, span in found if span.of(self._texts.get(hit.entry_id, "")) == hit.text]

    def embed(self, texts: Sequence[str]) -> Vectors:
        return self._scope.embedder.embed(texts)


def overview(scope: Scope, about: str | None, include_private: bool) -> Overview:
    if about is not None:
        validation.words(about, "about", validation.MAX_QUERY_CHARS)
    while True:
        with scope.reading() as ledger:
            stored = [entry for entry in entries.oldest_first(ledger) if include_private or not entry.private]
        try:
            return compose(_notes(stored), _CellsAt(scope, stored), about, _meaning(scope, stored))
        except _Changed:
            continue


def preview(
    scope: Scope,
    about: str | None,
    since: When | None,
    until: When | None,
    limit: int | None,
    cursor: str | None,
    include_private: bool,
) -> Preview:
    if about is None and since is None and until is None:
        raise InvalidInput("Say what to forget: give about, since or until.")
    if about is not None:
        validation.words(about, "about", validation.MAX_QUERY_CHARS)
    after = None if cursor is None else paging.position(cursor, 2)
    with scope.reading() as ledger:
        dates = _Dates(since, until, period(since, until, ledger.zone))
        stored = [entry for entry in entries.oldest_first(ledger) if include_private or not entry.private]
    note = None
    if about is None:
        covered = [(entry, _whole(entry)) for entry in stored]
    else:
        meaning = _meaning(scope, stored)
        covered = list(_on_topic(stored, cover(about, _notes(stored), meaning)))
        if stored and meaning is None:
            note = "The memory's embedding model is not in use, so nothing is suggested by meaning."
    covered = [(entry, fitting) for entry, match in covered if (fitting := dates.fit(match))]
    ahead = [(entry, match) for entry, match in covered if not after or _position(entry) > after]
    matches, next_cursor = _whole_entries(ahead, limit and validation.limit(limit, validation.MAX_PREVIEW_PAGE))
    return Preview(_with_cells(scope, matches), len(covered), next_cursor, note)


class _Dates(NamedTuple):
    """The dates as they were given, and as the person's zone reads them."""

    since: When | None
    until: When | None
    in_zone: Period

    def fit(self, match: Match) -> Match | None:
        """A person asks by the date that an entry shows, so one that fits only in today's zone is not certain."""
        at = match.occurred_at
        since, until = (
            None if when is None else moment(when, at.tzinfo or UTC, end_of_day=last)
            for when, last in ((self.since, False), (self.until, True))
        )
        if Period(since, until).holds(at):
            return match
        if self.in_zone.holds(at):
            return replace(match, certain=False, reason="lies within the dates in your zone, but not by its own clock")
        return None


class _Changed(Exception):
    """An entry that the overview quotes changed while it was composed."""


class _CellsAt:
    """No transaction is held while the overview is composed, since that would hold a scrub up."""

    def __init__(self, scope: Scope, stored: Sequence[StoredEntry]) -> None:
        self._scope = scope
        self._versions = {entry.id: entry.version for entry in stored}

    def __call__(self, places: Sequence[tuple[str, Span]]) -> list[tuple[str, ...]]:
        quoted = {entry_id: self._versions[entry_id] for entry_id, _ in places}
        with self._scope.reading() as ledger:
            if {entry.id: entry.version for entry in entries.find(ledger, quoted)} != quoted:
                raise _Changed
            cells = entries.cells_of(ledger, quoted)
        return [_under(span, cells[entry_id]) for entry_id, span in places]


def _with_cells(scope: Scope, matches: list[Match]) -> list[Match]:
    """An entry that changed meanwhile may show other cells; its refs are then stale, and erase nothing."""
    with scope.reading() as ledger:
        cells = entries.cells_of(ledger, {match.entry_id for match in matches})
    refs = [read_ref(match.ref) for match in matches]
    return [
        replace(match, cell_ids=_under(Span(ref.start, ref.end), cells[ref.entry_id]))
        for match, ref in zip(matches, refs, strict=True)
    ]


def _under(span: Span, cells: Mapping[Span, str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(id for cell, id in cells.items() if cell.overlaps(span)))


def _notes(stored: Sequence[StoredEntry]) -> list[Note]:
    return [Note(one.id, one.text, one.occurred_at, one.author, one.tags, one.private, one.source_id) for one in stored]


def _meaning(scope: Scope, stored: Sequence[StoredEntry]) -> _Meaning | None:
    if not stored:
        return None
    try:
        with scope.reading() as ledger:
            scope.check_embedder(ledger)
        scope.embedder.load()
    except (ModelUnavailable, EmbedderMismatch):
        return None
    return _Meaning(scope, stored)


def _on_topic(stored: Sequence[StoredEntry], findings: Sequence[Finding]) -> Iterator[tuple[StoredEntry, Match]]:
    by_id = {entry.id: entry for entry in stored}
    for finding in sorted(findings, key=lambda finding: _position(by_id[finding.entry_id])):
        entry = by_id[finding.entry_id]
        start, end = finding.span or (entry.tags.index(finding.text) if finding.part == "tag" else 0, 0)
        ref = Ref(entry.id, entry.version, finding.part, start, end)
        yield entry, _match(entry, ref, finding.text, finding.reason, finding.certain)


def _whole(entry: StoredEntry) -> Match:
    ref = Ref(entry.id, entry.version, "entry", 0, len(entry.text))
    return _match(entry, ref, entry.text, "lies within the dates", True)


def _match(entry: StoredEntry, ref: Ref, text: str, reason: str, certain: bool) -> Match:
    return Match(
        str(ref), entry.id, entry.source_id, entry.occurred_at, ref.part, text, (), reason, certain, entry.private
    )


def _position(entry: StoredEntry) -> tuple[int, int]:
    return instant(entry.occurred_at), entry.number


def _whole_entries(covered: list[tuple[StoredEntry, Match]], limit: int | None) -> tuple[list[Match], str | None]:
    """A page ends with an entry's last match, so that erasing one page leaves the refs of the next valid."""
    matches: list[Match] = []
    for _, pairs in groupby(covered, key=lambda pair: pair[0].id):
        own = [match for _, match in pairs]
        if limit and matches and len(matches) + len(own) > limit:
            return matches, entries.cursor_after(covered[len(matches) - 1][0])
        matches += own
    return matches, None
