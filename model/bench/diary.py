"""Speed and memory on a long diary, each against a floor that is measured in the same run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from zoneinfo import ZoneInfo

import numpy as np

from cairn_api.briefing.agenda import day_of
from cairn_api.briefing.builder import brief
from cairn_api.briefing.items import CalendarEvent
from model.bench import erasing, processes
from model.bench.datasets import Record
from model.bench.reporting import Results
from model.bench.systems import TOP, import_records
from model.embedding import CachingEmbedder
from reverie import Memory, Reverie
from reverie.recall.embedders import Vectors, embedder_named

QUESTIONS = [
    "when did I dig a hole for my cheese",
    "what did I see of the great fire",
    "how many died of the plague in August 1665",
    "which plays did I dislike",
    "why was my wife jealous",
    "how much am I worth",
    "what is wrong with my eyes",
    "what did I do on 23 April 1661",
    "who taught me arithmetic",
    "when did the Dutch fleet come up the river",
    "what did I think of Sir W. Penn",
    "which instruments do I play",
    "when did I buy a periwig",
    "what happened to my brother Tom",
    "what vows did I make about wine",
    "how did my speech to Parliament go",
]
_EVENTS = ["Dinner with Sir W. Penn", "Tangier committee", "Meet Mr. Creed", "A play at the Duke's house"]
_ROUNDS = 8
_GROWTH = 10


def measure(results: Results, records: Sequence[Record], *, grow: bool) -> None:
    embedder = CachingEmbedder()
    embedder.load()
    with TemporaryDirectory() as once, TemporaryDirectory() as tenfold:
        with Reverie.open(once, embedder=embedder) as reverie:
            import_seconds = _seconds(import_records, reverie.memory("me"), records)
        texts, vectors = list(embedder.vectors), np.array(list(embedder.vectors.values()))
        rows = [
            *_import_rate(results, texts, import_seconds),
            *_recall_and_add(results, Path(once), records, vectors),
            *_views(results, Path(once), records),
            *_cold_start(results, Path(once)),
            *erasing.measure(results, Path(once), "me", "Deb"),
        ]
        server = processes.server_megabytes(Path(once), QUESTIONS)
        results.at_most("Server with Pepys loaded, MB", server, 500)
        results.table("Pepys", ["", "Measured"], [*rows, ("Server's resident memory, MB", server)])
        if grow:
            with Reverie.open(tenfold, embedder=embedder) as reverie:
                for copy in range(_GROWTH):
                    import_records(reverie.memory("me"), _later(records, copy))
            _growth(results, Path(once), Path(tenfold), server)


def _import_rate(results: Results, texts: list[str], import_seconds: float) -> list[tuple[str, float]]:
    embedder, sample = embedder_named(), texts[::6]
    embedder.load()
    bare, whole = len(sample) / _seconds(embedder.embed, sample), len(texts) / import_seconds
    results.at_least("Pepys import, share of the bare embedder's rate", whole / bare, 0.7)
    return [("Import, passages a second", whole), ("The bare embedder, passages a second", bare)]


def _recall_and_add(
    results: Results, folder: Path, records: Sequence[Record], vectors: Vectors
) -> list[tuple[str, float]]:
    import faiss

    flat = faiss.IndexFlatIP(vectors.shape[1])
    flat.add(vectors)
    with Reverie.open(folder) as reverie:
        memory, small = reverie.memory("me"), reverie.memory("small")
        import_records(small, records[:100])
        recall = _median_ms(memory.recall)
        floor = _median_ms(lambda question: flat.search(reverie.embedder.embed([question]), TOP))
        add, small_add = (_median_ms(_add_then_recall(one), rounds=2) for one in (memory, small))
    results.at_most("Pepys recall, times the floor", recall / floor, 3)
    results.at_most("Pepys add and recall, ms", add, round(2 * small_add + recall, 1))
    return [
        ("Median recall, ms", recall),
        ("The floor (embed the query, one flat FAISS search), ms", floor),
        ("One add, then a recall, ms", add),
        ("The same on 100 entries, ms", small_add),
    ]


def _views(results: Results, folder: Path, records: Sequence[Record]) -> list[tuple[str, float]]:
    """The overview and a preview come just after the write of an entry like the diary's own."""
    with Reverie.open(folder) as reverie:
        memory, last = reverie.memory("me"), records[-1].at
        recall, samples = _median_ms(memory.recall), iter(records[:: len(records) // 30])

        def after_a_write(view: Callable[[], object]) -> float:
            view()
            writes = (memory.observe(next(samples).text, occurred_at=last) for _ in range(_ROUNDS))
            return 1000 * median(_seconds(view) for _ in writes)

        def briefing(days_back: int, title: str) -> object:
            day = last - timedelta(days_back)
            return brief(memory, day_of(day.date(), ZoneInfo("UTC"), [CalendarEvent(title, day)], []), send=False)

        views = {
            "The overview": after_a_write(memory.overview),
            "A preview of a name": after_a_write(lambda: memory.plan_forget("Deb")),
        }
        briefing(0, _EVENTS[0])
        briefed = 1000 * median(_seconds(briefing, 97 * at, title) for at, title in enumerate(_EVENTS * 4, 1))
    for name, ms in views.items():
        results.at_most(f"{name} of Pepys just after a write, in warm recalls", ms / recall, 30)
    results.at_most("A briefing of Pepys for one event, in warm recalls", briefed / recall, 8)
    return [*((f"{name}, just after a write, ms", ms) for name, ms in views.items()), ("A briefing, ms", briefed)]


def _cold_start(results: Results, folder: Path) -> list[tuple[str, float]]:
    ours, theirs = processes.cold_recall_seconds(folder, QUESTIONS[0]), processes.sentence_transformers_seconds()
    results.at_most("Cold `cairn recall`, share of loading sentence-transformers", ours / theirs, 0.333)
    return [("Cold `cairn recall`, s", ours), ("Importing and loading sentence-transformers, s", theirs)]


def _growth(results: Results, once: Path, tenfold: Path, server: float) -> None:
    def figures(folder: Path) -> list[float]:
        with Reverie.open(folder) as reverie:
            memory = reverie.memory("me")
            recall, add = _median_ms(memory.recall), _median_ms(_add_then_recall(memory), rounds=1)
        return [recall, add, processes.cold_recall_seconds(folder, QUESTIONS[0])]

    names = ["Median recall, ms", "One add, then a recall, ms", "Cold `cairn recall`, s", "Server's memory, MB"]
    before, after = [*figures(once), server], [*figures(tenfold), processes.server_megabytes(tenfold, QUESTIONS)]
    results.table("Ten times Pepys", ["", "Once", "Ten times"], zip(names, before, after, strict=True))
    growth = max(large / small for small, large in zip(before, after, strict=True))
    results.at_most("Ten times Pepys, largest growth in time or memory", growth, _GROWTH)


def _later(records: Sequence[Record], copy: int) -> list[Record]:
    span = records[-1].at - records[0].at + timedelta(days=1)
    return [replace(record, id=f"{record.id}/{copy}", at=record.at + copy * span) for record in records]


def _add_then_recall(memory: Memory) -> Callable[[str], object]:
    return lambda question: (memory.observe(f"Today I wondered {question}."), memory.recall(question))


def _median_ms(ask: Callable[[str], object], rounds: int = _ROUNDS) -> float:
    ask(QUESTIONS[0])
    return 1000 * median(_seconds(ask, question) for question in QUESTIONS * rounds)


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start
