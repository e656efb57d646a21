"""One person's search index. It holds numbers only: no text, and nothing that SQL can't rebuild."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from reverie.recall import confidence, freshness, ranking
from reverie.recall.evidence import Embed, Evidence, Mask, gather
from reverie.recall.lens import Lens, unchanged
from reverie.recall.question import read_agenda_item, read_question
from reverie.recall.tables import Passages, Tables
from reverie.recall.timeline import Places
from reverie.recall.vectors import Floats
from reverie.recall.weights import Features
from reverie.stored import StoredEntry
from reverie.times import instant

_BYTES_PER_ID = 200
_JUST_AHEAD = 0.1  # A newer fact scores this much above the one that it replaces.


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
    among: frozenset[int] | None = None  # the numbers of the only entries that may be found
    lens: Lens = unchanged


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
        self.tables = Tables()
        self._numbers: dict[str, int] = {}
        self._ids: dict[int, str] = {}

    @property
    def nbytes(self) -> int:
        return self.tables.nbytes + _BYTES_PER_ID * len(self._ids)

    def update(self, entries: Sequence[StoredEntry], passages: Passages, removed: Collection[str] = ()) -> None:
        """Add or replace `entries`, and drop those with the ids in `removed`."""
        known = {*removed, *(entry.id for entry in entries)} & self._numbers.keys()
        if gone := [self._numbers.pop(entry_id) for entry_id in known]:
            self.tables.remove(gone)
            for number in gone:
                del self._ids[number]
        if entries:
            self.tables.add(entries, passages)
            for entry in entries:
                self._numbers[entry.id], self._ids[entry.number] = entry.number, entry.id

    def search(self, query: Query) -> list[Ranked]:
        """The best passage of each of the best entries. Of equals, the later comes first."""
        tables = self.tables
        if (evidence := self.evidence(query)) is None:
            return []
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

    def evidence(self, query: Query) -> Evidence | None:
        """None if there is no passage that the query may see."""
        tables = self.tables
        if not len(tables) or not (allowed := self._allowed(query)).any():
            return None
        order = tables.timeline.date_order(str(query.now.tzinfo), include_private=query.include_private)
        question = (read_agenda_item if query.briefing else read_question)(query.text, query.now.date(), tables, order)
        return gather(question, query.embed([question.gist])[0], query.lens, tables, allowed)

    def _allowed(self, query: Query) -> Mask:
        timeline = self.tables.timeline
        allowed: Mask = np.ones(timeline.size, bool) if query.include_private else ~timeline.private
        if query.since:
            allowed &= timeline.instants >= instant(query.since)
        if query.until:
            allowed &= timeline.instants <= instant(query.until)
        if query.among is not None:
            allowed &= np.isin(timeline.entries, list(query.among))
        return allowed


def _judge(places: Places, evidence: Evidence, tables: Tables, embed: Embed) -> tuple[Features, Floats, Mask]:
    signals = ranking.for_question(places, evidence, tables)
    scores = ranking.total("ranking", signals)
    confident = confidence.answers(places, scores, evidence, tables, embed)
    leader = int(scores.argmax())
    if (newer := freshness.successor(places, leader, evidence, tables, embed)) is not None:
        signals["newer"] = (places == places[newer]).astype(np.float32)
        scores[newer] = scores[leader] + _JUST_AHEAD
        confident[newer] |= confident[leader]
    return signals, scores, confident


def _judge_agenda_item(places: Places, evidence: Evidence, tables: Tables) -> tuple[Features, Floats, Mask]:
    confident = confidence.concerns(places, evidence, tables)
    signals = {**ranking.for_agenda_item(places, evidence, tables.timeline), "concerns": confident}
    return signals, ranking.total("agenda-ranking", signals), confident
