"""The overview, and the preview of what forgetting would cover."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC
from functools import partial
from itertools import groupby

from reverie import validation
from reverie.errors import InvalidInput
from reverie.life import Life, ReadEntry
from reverie.overview.compose import overview as compose
from reverie.recall.embedders import Vectors, reader_for, wholes
from reverie.records import Match, Overview, Preview
from reverie.retrying import retried
from reverie.scope import Scope
from reverie.store import entries, paging
from reverie.text import Span
from reverie.times import Period, When, moment, period, zone_named
from reverie.topics import Finding, cover
from reverie.topics.clauses import clause_of, holds_more
from reverie.topics.wording import read_topic
from reverie.views.current import can_embed, cells_under, life_of
from reverie.views.recalling import in_life, recall
from reverie.writing.refs import Ref

_NO_MEANING = "The memory's embedding model is not in use, so nothing is suggested by meaning."
_NO_RELATION = "No entry says who that is. If you wrote of them by name, give the name."


class RecalledMeaning:
    """A topic's view of recall. It names only passages of the life that it was given."""

    def __init__(self, scope: Scope, life: Life, include_private: bool) -> None:
        self._scope, self._life, self._include_private = scope, life, include_private

    def passages_near(self, text: str, limit: int) -> list[tuple[str, Span]]:
        found = recall(self._scope, text, min(limit, validation.MAX_PAGE), include_private=self._include_private)
        return [(entry.id, span) for entry, span, _ in in_life(self._life, found)]

    def embed(self, texts: Sequence[str]) -> Vectors:
        return self._scope.embedder.embed(texts)

    def read(self, texts: Sequence[str]) -> Vectors:
        return wholes(reader_for(self._scope.embedder, "topics")(texts))


def overview(scope: Scope, about: str | None, include_private: bool) -> Overview:
    if about is not None:
        validation.words(about, "about", validation.MAX_QUERY_CHARS)

    def composed() -> Overview:
        life = life_of(scope, include_private=include_private)
        meaning = None if about is None else _meaning(scope, life, include_private)
        return compose(life, partial(cells_under, scope), about, meaning)

    return retried(composed)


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
    most = limit and validation.limit(limit, validation.MAX_PREVIEW_PAGE)

    def composed() -> Preview:
        life = life_of(scope, include_private=include_private)
        meaning = None if about is None else _meaning(scope, life, include_private)
        found = list(map(_whole, life.entries)) if about is None else cover(about, life, meaning)
        covered = _within(found, since, until, life.zone)
        page, next_cursor = _whole_entries([one for one in covered if not after or one.entry.order > after], most)
        cells = cells_under(scope, [(one.entry.stored, one.span or Span(0, 0)) for one in page])
        note = None if about is None or not life.entries else _note(about, found, meaning)
        return Preview(list(map(_match, page, cells)), len(covered), next_cursor, note)

    return retried(composed)


def _meaning(scope: Scope, life: Life, include_private: bool) -> RecalledMeaning | None:
    return RecalledMeaning(scope, life, include_private) if life.entries and can_embed(scope) else None


def _note(about: str, found: list[Finding], meaning: RecalledMeaning | None) -> str | None:
    if meaning is None:
        return _NO_MEANING
    return _NO_RELATION if not found and read_topic(about).is_relation else None


def _whole(entry: ReadEntry) -> Finding:
    return Finding(entry, "entry", Span(0, len(entry.text)), entry.text, "lies within the dates", True)


def _within(findings: list[Finding], since: When | None, until: When | None, zone: str) -> list[Finding]:
    """A person asks by the date that an entry shows, so one that fits only in today's zone is not certain."""
    in_zone = period(since, until, zone_named(zone))
    kept: list[Finding] = []
    for entry, own in groupby(findings, key=lambda finding: finding.entry):
        at = entry.stored.occurred_at
        first, last = (
            None if when is None else moment(when, at.tzinfo or UTC, end_of_day=is_last)
            for when, is_last in ((since, False), (until, True))
        )
        if Period(first, last).holds(at):
            kept += own
        elif in_zone.holds(at):
            reason = "lies within the dates in your zone, but not by its own clock"
            kept += (replace(finding, certain=False, reason=reason) for finding in own)
    return kept


def _whole_entries(covered: list[Finding], limit: int | None) -> tuple[list[Finding], str | None]:
    """A page ends with an entry's last match, so that erasing one page leaves the refs of the next valid."""
    page: list[Finding] = []
    for _, group in groupby(covered, key=lambda finding: finding.entry):
        own = list(group)
        if limit and page and len(page) + len(own) > limit:
            return page, entries.cursor_after(page[-1].entry.stored)
        page += own
    return page, None


def _match(finding: Finding, cell_ids: tuple[str, ...]) -> Match:
    entry = finding.entry.stored
    start, end = finding.span or (entry.tags.index(finding.text) if finding.part == "tag" else 0, 0)
    ref = str(Ref(entry.id, entry.version, finding.part, start, end))
    details = (finding.part, finding.text, cell_ids, finding.reason, finding.certain)
    match = partial(Match, ref, entry.id, entry.source_id, entry.occurred_at, *details, entry.private)
    if not (finding.span and finding.clues):
        return match()
    if clause := clause_of(finding.entry, finding.span, finding.clues):
        clause_ref = str(Ref(entry.id, entry.version, "sentence", *clause))
        return match(holds_more=True, clause=clause.of(entry.text), clause_ref=clause_ref)
    return match(holds_more=holds_more(finding.entry, finding.span, finding.clues))
