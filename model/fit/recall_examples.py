"""Recall's training data: labelled questions and agenda items, each with the index that it is asked of."""

import json
import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from model.bench import datasets
from model.bench.datasets import Person, Question, Record
from model.bench.lives import Case, LabelledLife, training_lives
from model.bench.systems import import_records
from model.fit.tuning import SUBJECTS, Subject, people_in
from reverie import Memory, Reverie
from reverie.caches import CachedIndex
from reverie.recall.evidence import Evidence, Mask
from reverie.recall.index import Query
from reverie.recall.lens import lens_for
from reverie.recall.tables import Tables
from reverie.store import entries
from reverie.text.words import content_words, stems, words
from reverie.views.current import caught_up

CHANGES_FILE = Path(__file__).parents[1] / "data" / "changes.json"
LOCOMO, LIFEBENCH, LIVES = "LoCoMo", "LifeBench", "the model-labelled lives"
TUNING, CHANGES = "model/bench/journals/tuning.json", "model/data/changes.json"
LONG_LIVES, HABITS = "those lives among everyday entries", "everyday entries alone"
PLANTED = "plain facts among everyday entries"
_TUNING_SIZES = (30, 200, 2000)
_EVERYDAY, _SLOWER = 1000, 5  # entries that a long life gains, and how many times as long it takes
_PLANTED_PEOPLE, _PLANTED_SIZES, _YEARS = 16, (2000, 200), timedelta(days=1000)
_REPEATING, _REPEATS, _BESIDE = 90, (5, 20, 60), 4  # people, the times that they write one fact, and their other facts
_FEW = 60  # everyday entries
_ASKED_BY_A_WORD, _BY_A_WORD = 24, ("What did I write about {}?", "What was that about the {}?", "Did I mention {}?")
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
    found += (one for person in _plantings() for one in of_person(reverie, PLANTED, person))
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
    questions += [*datasets.routine_questions(records), *_by_a_word(records, chance)]
    return Person(f"{life.name}-long", records, questions, own[-1].at)


def _by_a_word(records: Sequence[Record], chance: random.Random) -> Iterator[Question]:
    """The labelled questions avoid the words of their answers, and people often ask by the one word they remember."""
    holders = defaultdict(list)
    for record in records:
        for word in content_words(words(record.text)):
            holders[stems([word])[0]].append((word, record.id))
    rare = [own[0] for own in holders.values() if len(own) == 1 and own[0][0].isalpha()]
    for word, id in chance.sample(rare, _ASKED_BY_A_WORD):
        yield Question(chance.choice(_BY_A_WORD).format(word), frozenset([id]), "word")


def _plantings() -> Iterator[Person]:
    """Facts among everyday entries: asked in other words or their own, beside a much repeated one, or unchanged."""
    chance = random.Random(0)
    people = chance.sample(people_in(SUBJECTS), _PLANTED_PEOPLE + _REPEATING)
    many = list(zip(people[:_PLANTED_PEOPLE], cycle(_PLANTED_SIZES)))
    literal, few = [([question], [text]) for text, question in datasets.plain_facts()], []
    for number, subjects in enumerate(people[_PLANTED_PEOPLE:]):
        (asked, texts), *others = chance.sample([one for one in subjects if all(one)], _BESIDE + 1)
        few.append([(asked, texts[:1] * chance.choice(_REPEATS)), *others, *literal[number::_REPEATING]])
    few += [[([case["question"]], [case["old"]]), ([], case["others"])] for case in _changes()]
    for number, (subjects, size) in enumerate([*many, *((subjects, _FEW) for subjects in few)]):
        yield _planted(f"planted-{number}", subjects, size, chance)


def _planted(name: str, subjects: Sequence[Subject], size: int, chance: random.Random) -> Person:
    records, questions = list(datasets.routine(size, _FIRST, _FIRST + _YEARS)), []
    for asked, texts in subjects:
        days = sorted(_FIRST + _YEARS * chance.random() for _ in texts)
        own = [Record(f"fact-{len(records) + at}", text, days[at]) for at, text in enumerate(texts)]
        questions += [Question(text, frozenset(one.id for one in own), "fact") for text in asked[:2] if own]
        records += own
    return Person(name, records, questions, _FIRST + _YEARS)


def _of_one_habit() -> Iterator[Person]:
    """Small memories, about half of which is on the one thing that is asked about."""
    everyday = list(datasets.routine(_EVERYDAY, _FIRST, _FIRST + timedelta(days=60)))
    for number, question in enumerate(datasets.routine_questions(everyday)):
        records = [one for one in everyday if one.id in question.evidence][:_HABITUAL]
        records += [one for one in everyday if one.id not in question.evidence][:_HABITUAL]
        yield Person(f"habit-{number}", records, [question], max(one.at for one in records))


def changed_facts() -> Iterator[Person]:
    """A tiny memory for each case. The new fact takes each position among the others in turn."""
    for number, case in enumerate(_changes()):
        later = [(f"other-{at}", text) for at, text in enumerate(case["others"])]
        later.insert(number % (len(later) + 1), ("new", case["new"]))
        told = enumerate([("old", case["old"]), *later])
        records = [Record(label, text, _FIRST + timedelta(days=30 * at)) for at, (label, text) in told]
        question = Question(case["question"], frozenset(["new"]), "changed", frozenset(["old"]))
        yield Person(f"change-{number}", records, [question], records[-1].at)


def _changes() -> list[Case]:
    cases: list[Case] = json.loads(CHANGES_FILE.read_bytes())["cases"]
    return cases
