"""One person's search index. It holds numbers only: no text, and nothing that SQL can't rebuild."""

import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import regex
import Stemmer
from numpy.typing import NDArray

from reverie.times import instant

ANALYSIS_VERSION = 1


@dataclass(frozen=True, slots=True)
class IndexedPassage:
    id: int
    analysis: bytes
    vector: bytes | None


@dataclass(frozen=True, slots=True)
class IndexedEntry:
    id: str
    number: int
    occurred_at: datetime
    author: str | None
    tags: tuple[str, ...]
    private: bool
    passages: Sequence[IndexedPassage]


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    vector: NDArray[np.float32]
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


def _terms(text: str) -> list[int]:
    stems = Stemmer.Stemmer("english", 0).stemWords(regex.findall(r"\w+", text.casefold()))
    return [zlib.crc32(stem.encode()) for stem in stems]


def analyze(text: str, written_at: datetime) -> bytes:
    return np.array(_terms(text), "<u4").tobytes()


def pack(vector: NDArray[np.float32]) -> bytes:
    return vector.astype("<f2").tobytes()


class Index:
    def __init__(self) -> None:
        self._entries: dict[str, IndexedEntry] = {}

    @property
    def nbytes(self) -> int:
        return sum(len(p.analysis) + len(p.vector or b"") for e in self._entries.values() for p in e.passages)

    def update(self, entries: Sequence[IndexedEntry], removed: Collection[str] = ()) -> None:
        for entry_id in removed:
            self._entries.pop(entry_id, None)
        self._entries.update((entry.id, entry) for entry in entries)

    def search(self, query: Query) -> list[Ranked]:
        rows = [
            (entry, passage)
            for entry in sorted(self._entries.values(), key=lambda e: (-instant(e.occurred_at), -e.number))
            if (query.include_private or not entry.private)
            and (query.since is None or entry.occurred_at >= query.since)
            and (query.until is None or entry.occurred_at <= query.until)
            for passage in entry.passages
        ]
        if not rows:
            return []
        cosine = np.array([np.frombuffer(p.vector, "<f2") @ query.vector if p.vector else 0.0 for _, p in rows])
        counts = [Counter(np.frombuffer(p.analysis, "<u4").tolist()) for _, p in rows]
        words = np.zeros(len(rows))
        for term in set(_terms(query.text)):
            tf = np.array([count[term] for count in counts])
            words += np.log(1 + len(rows) / (0.5 + np.count_nonzero(tf))) * tf / (tf + 1.2)
        scores = (cosine - cosine.mean()) / (cosine.std() or 1) + 0.6 * (words - words.mean()) / (words.std() or 1)
        hits: dict[str, Ranked] = {}
        for row in np.argsort(-scores, kind="stable"):
            entry, passage = rows[row]
            why = ("meaning", "words") if words[row] else ("meaning",)
            hits.setdefault(entry.id, Ranked(entry.id, passage.id, float(scores[row]), bool(cosine[row] > 0.3), why))
            if len(hits) == query.limit:
                break
        return list(hits.values())
