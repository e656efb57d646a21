"""One person's search index. It holds numbers only: no text, and nothing that SQL can't rebuild."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from reverie.recall import confidence, freshness, ranking
from reverie.recall.evidence import Evidence, Mask, gather
from reverie.recall.freshness import Embed
from reverie.recall.question import read_agenda_item, read_question
from reverie.recall.tables import Passages, Tables
from reverie.recall.timeline import Places
from reverie.recall.vectors import Floats
from reverie.stored import StoredEntry
from reverie.times import instant

_BYTES_PER_ID = 200


@dataclass(frozen=True, slots=True)
class Query:
    """`now` is in the person's zone. With `briefing`, the text is an agenda item and not a question.

    The index calls `embed` itself, since only it knows which words of the text are better left out of the vector.
    """

    text: str
    embed: Embed
    now: datetime
    limit: int = 10
    since: datetime | None = None
    until: datetime | None = None
    include_private: bool = True
    briefing: bool = False


@dataclass(frozen=True, slots=True)
class Ranked:
    entry_id: str
    passage_id: int
    score: float
    confident: bool
    why: tuple[str, ...]


class Index:
    """Not safe to share between threads: the caller locks around it."""

    def __init__(self) -> None:
        self._tables = Tables()
        self._numbers: dict[str, int] = {}
        self._ids: dict[int, str] = {}

    @property
    def nbytes(self) -> int:
        return self._tables.nbytes + _BYTES_PER_ID * len(self._ids)

    def update(self, entries: Sequence[StoredEntry], passages: Passages, removed: Collection[str] = ()) -> None:
        """Add or replace `entries`, and drop those with the ids in `removed`."""
        known = {*removed, *(entry.id for entry in entries)} & self._numbers.keys()
        if gone := [self._numbers.pop(entry_id) for entry_id in known]:
            self._tables.remove(gone)
            for number in gone:
                del self._ids[number]
        if entries:
            self._tables.add(entries, passages)
            for entry in entries:
                self._numbers[entry.id], self._ids[entry.number] = entry.number, entry.id

    def search(self, query: Query) -> list[Ranked]:
        """The best passage of each of the best entries. Of equals, the later comes first."""
        tables, today = self._tables, query.now.date()
        if not len(tables) or not (allowed := self._allowed(query)).any():
            return []
        order = tables.timeline.date_order(str(query.now.tzinfo))
        question = (read_agenda_item if query.briefing else read_question)(query.text, today, tables, order)
        evidence = gather(question, query.embed([question.gist])[0], tables, allowed)
        places = ranking.candidates(evidence, tables.timeline, query.limit, favour_recent=query.briefing)
        if query.briefing:
            signals, scores, confident = _judge_agenda_item(places, evidence, tables)
        else:
            signals, scores, confident = _judge(places, evidence, tables, query.embed)

        best = np.argsort(-scores, kind="stable")[: query.limit]
        reasons = ranking.reasons(places[best], {name: values[best] for name, values in signals.items()}, evidence)
        entries, passages = tables.timeline.entries[places], tables.timeline.passages[places]
        return [
            Ranked(self._ids[int(entries[at])], int(passages[at]), float(scores[at]), bool(confident[at]), why)
            for at, why in zip(best, reasons, strict=True)
        ]

    def _allowed(self, query: Query) -> Mask:
        timeline = self._tables.timeline
        allowed: Mask = np.ones(timeline.size, bool) if query.include_private else ~timeline.private
        if query.since:
            allowed &= timeline.instants >= instant(query.since)
        if query.until:
            allowed &= timeline.instants <= instant(query.until)
        return allowed


def _judge(places: Places, evidence: Evidence, tables: Tables, embed: Embed) -> tuple[dict[str, Floats], Floats, Mask]:
    signals = ranking.for_question(places, evidence, tables)
    scores = ranking.total(signals)
    confident = confidence.answers(places, scores, evidence, tables, words_nearby=signals["words nearby"])
    if confident.any():  # a sure hit that is only just behind an unsure one goes first
        scores[np.where(confident, scores, -np.inf).argmax()] += ranking.WEIGHTS["confident"]
    leader = int(scores.argmax())
    if (newer := freshness.successor(places, leader, evidence, tables, embed)) is not None:
        signals["newer"] = (places == places[newer]).astype(np.float32)
        scores[newer] = scores[leader] + ranking.WEIGHTS["newer"]
        confident[newer] |= confident[leader]
    return signals, scores, confident


def _judge_agenda_item(places: Places, evidence: Evidence, tables: Tables) -> tuple[dict[str, Floats], Floats, Mask]:
    confident = confidence.concerns(places, evidence, tables)
    signals = {**ranking.for_agenda_item(places, evidence, tables), "concerns": confident.astype(np.float32)}
    return signals, ranking.total(signals), confident
