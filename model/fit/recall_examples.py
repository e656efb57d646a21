"""Recall's training data: labelled questions and agenda items, each with the index that it is asked of."""

import json
import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from model.bench import datasets
from model.bench.datasets import Person, Question, Record
from model.bench.lives import LabelledLife, training_lives
from model.bench.systems import import_records
from reverie import Memory, Reverie
from reverie.caches import CachedIndex
from reverie.recall.evidence import Evidence, Mask
from reverie.recall.index import Query
from reverie.recall.lens import lens_for
from reverie.recall.tables import Tables
from reverie.store import entries
from reverie.views.current import caught_up

CHANGES_FILE = Path(__file__).parents[1] / "data" / "changes.json"
LOCOMO, LIFEBENCH, LIVES = "LoCoMo", "LifeBench", "the model-labelled lives"
TUNING, CHANGES = "model/bench/journals/tuning.json", "model/data/changes.json"
LONG_LIVES, HABITS = "those lives among everyday entries", "everyday entries alone"
_TUNING_SIZES = (30, 200, 2000)
_EVERYDAY, _SLOWER = 1000, 5  # entries that a long life gains, and how many times as long it takes
_HABITUAL = 15  # entries
_FIRST = datetime(2025, 1, 1, tzinfo=UTC)
# The lives are named, since each one that is added shifts the balance between the sources. The others are held out.
_LIFE_NAMES = "arjun dana emeka gordon jules keisha lucia mei nasrin owen shaz tomasz wade"


@dataclass(frozen=True, slots=True)
class Example:
    """The masks are over all places. `related` entries are on the subject but not the answer, as an old address is."""

    source: str
    is_agenda_item: bool
    tables: Tables
    evidence: Evidence
    right: Mask
    related: Mask


def examples(reverie: Reverie, data: Path) -> list[Example]:
    people = {
        LOCOMO: datasets.locomo(data / "locomo"),
        LIFEBENCH: datasets.lifebench(data / "lifebench"),
        TUNING: [datasets.calibration_journal("tuning", size) for size in _TUNING_SIZES],
        CHANGES: list(changed_facts()),
    }
    if missing := [source for source, own in people.items() if not own]:
        raise SystemExit(f"{data} lacks {' and '.join(missing)}. docs/benchmarks.md says where the data comes from.")
    found = [one for source, own in people.items() for person in own for one in of_person(reverie, source, person)]
    lives = [life for life in training_lives(data) if life.name in _LIFE_NAMES.split()]
    found += (one for life in lives for one in of_person(reverie, LONG_LIVES, _long(life)))
    found += (one for person in _of_one_habit() for one in of_person(reverie, HABITS, person))
    return found + [one for life in lives for one in _of_life(reverie, life)]


class _Labeller:
    def __init__(self, source: str, memory: Memory) -> None:
        self._source, self._lens = source, lens_for(memory._scope.embedder.name)
        with caught_up(memory._scope, CachedIndex, embed=True) as (ledger, cached):
            labels = {entry.number: entry.source_id for entry in entries.oldest_first(ledger)}
            self._index = cached.index
        self._labels = np.array([labels[number] for number in self._index.tables.timeline.entries.tolist()])

    def example(self, query: Query, right: Collection[str], related: Collection[str]) -> Example:
        evidence = self._index.evidence(replace(query, lens=self._lens))
        assert evidence is not None, "Every training question has an entry before it."
        is_right, is_related = (np.isin(self._labels, list(labels)) for labels in (right, related))
        return Example(self._source, query.briefing, self._index.tables, evidence, is_right, is_related & ~is_right)


def of_person(reverie: Reverie, source: str, person: Person) -> Iterator[Example]:
    memory = reverie.memory(person.name)
    import_records(memory, person.records)
    labeller = _Labeller(source, memory)
    for question in person.questions:
        query = Query(question.text, reverie.embedder.embed, person.now, briefing=question.category == "agenda")
        yield labeller.example(query, question.evidence, question.stale)


def _of_life(reverie: Reverie, life: LabelledLife) -> Iterator[Example]:
    """What is still open is no search, and a briefing's labels belong to an item only where it was about that item."""
    labeller, embed = _Labeller(LIVES, life.remembered(reverie)), reverie.embedder.embed

    def start_of(day: str) -> datetime:
        return datetime.fromisoformat(day).replace(tzinfo=ZoneInfo(life.timezone))

    for case in life.questions:
        if case["kind"] != "open":
            query = Query(case["question"], embed, start_of(case["now"]))
            yield labeller.example(query, case["expected"], case["stale"])
    for case in life.briefings:
        if case["kind"] in ("named", "vague") and len(case["events"]) == 1:
            now = start_of(case["date"])
            query = Query(case["events"][0]["title"], embed, now, until=now - timedelta(seconds=1), briefing=True)
            yield labeller.example(query, case["must_have"], case["acceptable"] + case["stale_or_wrong"])


def _long(life: LabelledLife) -> Person:
    """A journal of years: most of it is the daily round, and an entry often holds more than one thing."""
    chance, start = random.Random(0), datetime.fromisoformat(life.entries[0]["date"])
    days = [start + _SLOWER * (datetime.fromisoformat(entry["date"]) - start) for entry in life.entries]
    own = [Record(one["id"], one["text"], day.replace(tzinfo=UTC)) for one, day in zip(life.entries, days, strict=True)]
    everyday = list(datasets.routine(_EVERYDAY, own[0].at, own[-1].at))

    def with_more(record: Record) -> Record:
        texts = [record.text, *(one.text for one in chance.sample(everyday, chance.randrange(2)))]
        return replace(record, text=" ".join(chance.sample(texts, len(texts))))

    questions = [
        Question(case["question"], frozenset(case["expected"]), case["kind"], frozenset(case["stale"]))
        for case in life.questions
        if case["kind"] != "open"
    ]
    records = list(map(with_more, everyday + own))
    return Person(f"{life.name}-long", records, [*questions, *datasets.routine_questions(records)], own[-1].at)


def _of_one_habit() -> Iterator[Person]:
    """Small memories, about half of which is on the one thing that is asked about."""
    everyday = list(datasets.routine(_EVERYDAY, _FIRST, _FIRST + timedelta(days=60)))
    for number, question in enumerate(datasets.routine_questions(everyday)):
        records = [one for one in everyday if one.id in question.evidence][:_HABITUAL]
        records += [one for one in everyday if one.id not in question.evidence][:_HABITUAL]
        yield Person(f"habit-{number}", records, [question], max(one.at for one in records))


def changed_facts() -> Iterator[Person]:
    """A tiny memory for each case. The new fact takes each position among the others in turn."""
    for number, case in enumerate(json.loads(CHANGES_FILE.read_bytes())["cases"]):
        later = [(f"other-{at}", text) for at, text in enumerate(case["others"])]
        later.insert(number % (len(later) + 1), ("new", case["new"]))
        told = enumerate([("old", case["old"]), *later])
        records = [Record(label, text, _FIRST + timedelta(days=30 * at)) for at, (label, text) in told]
        question = Question(case["question"], frozenset(["new"]), "changed", frozenset(["old"]))
        yield Person(f"change-{number}", records, [question], records[-1].at)
