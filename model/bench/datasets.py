"""The data sets, read from their published layouts into entries and questions."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

JOURNALS = Path(__file__).parent / "journals"

_LOCOMO_CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
_LIFEBENCH_FIELDS = {
    "note": ("title", "content"),
    "calendar": ("title", "description"),
    "sms": ("contactName", "message_content"),
}


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    text: str
    at: datetime
    author: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """`evidence` holds the ids of the records that answer it: none if it is unanswerable. `stale` ones once did."""

    text: str
    evidence: frozenset[str]
    category: str
    stale: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Person:
    """One memory, and what is asked of it at `now`."""

    name: str
    records: Sequence[Record]
    questions: Sequence[Question]
    now: datetime


def locomo(folder: Path) -> list[Person]:
    """One person for each conversation in the folder's files."""
    return [_conversation(sample) for path in sorted(folder.glob("*.json")) for sample in _json(path)]


def lifebench(folder: Path) -> list[Person]:
    """The person in this folder, or one for each folder below it."""
    return [_life(path.parent) for path in sorted(folder.rglob("QA_clean.json"))]


def diary(path: Path) -> list[Record]:
    """JSON Lines. An entry with no id goes by its line."""
    rows = enumerate(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    return [Record(row.get("source_id", str(line)), row["text"], _time(row["occurred_at"])) for line, row in rows]


def sample_journal(folder: Path) -> Person:
    """A journal with `cases.json`. A question's category is its kind; agenda items have the category `agenda`."""
    cases = _json(folder / "cases.json")
    questions = [Question(case["query"], frozenset(case["first_hit_in"]), case["kind"]) for case in cases["recall"]]
    agenda = [Question(case["event"], frozenset(case["noticed_includes"]), "agenda") for case in cases["briefing"]]
    return Person("journal", diary(folder / "entries.jsonl"), questions + agenda, _time(cases["now"]))


def calibration_journal(name: str, size: int) -> Person:
    """One of our own journals, filled up to `size` entries with everyday ones."""
    journal = _json(JOURNALS / f"{name}.json")
    facts = [Record(row["id"], row["text"], _time(row["date"])) for row in journal["entries"]]
    questions = [
        Question(row["text"], frozenset(row["answers"]), category)
        for category in ("questions", "agenda")
        for row in journal[category]
    ]
    records = sorted([*facts, *routine(size - len(facts), facts[0].at, facts[-1].at)], key=lambda record: record.at)
    return Person(f"{name}-{size}", records, questions, _after(records))


def plain_facts() -> list[list[str]]:
    """Each with a question in its own words."""
    return [line.split("\t") for line in (JOURNALS.parents[1] / "data" / "facts.tsv").read_text("utf-8").splitlines()]


def routine(count: int, first: datetime, last: datetime) -> Iterator[Record]:
    """Everyday entries at random times, the same on every run."""
    source = _json(JOURNALS / "routine.json")
    chance = random.Random(0)
    for number in range(count):
        pattern = chance.choice(source["patterns"])
        text = re.sub(r"\{(\w+)\}", lambda slot: chance.choice(source["fillers"][slot[1]]), pattern)
        yield Record(f"routine-{number}", text, first + (last - first) * chance.random())


def routine_questions(records: Sequence[Record]) -> Iterator[Question]:
    """Those that everyday entries answer."""
    for text, held in _json(JOURNALS / "routine.json")["questions"].items():
        yield Question(text, frozenset(one.id for one in records if held in one.text), "routine")


def _conversation(sample: dict[str, Any]) -> Person:
    sessions = sample["conversation"]
    records = []
    for number in sorted(int(key.split("_")[1]) for key in sessions if re.fullmatch(r"session_\d+", key)):
        at = datetime.strptime(sessions[f"session_{number}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for turn in sessions[f"session_{number}"]:
            photo = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            records.append(Record(turn["dia_id"], f"{turn['speaker']}: {turn['text']}{photo}", at, turn["speaker"]))
    known = {record.id for record in records}
    questions = []
    for row in sample["qa"]:
        evidence = frozenset(re.findall(r"D\d+:\d+", " ".join(row.get("evidence", [])))) & known
        if evidence and row["category"] in _LOCOMO_CATEGORIES:
            questions.append(Question(row["question"], evidence, _LOCOMO_CATEGORIES[row["category"]]))
    return Person(sample["sample_id"], records, questions, _after(records))


def _life(folder: Path) -> Person:
    records = sorted((record for kind in _LIFEBENCH_FIELDS for record in _phone(folder, kind)), key=lambda r: r.at)
    known = {record.id for record in records}
    questions = []
    for row in _json(folder / "QA_clean.json"):
        cited = [item for item in row.get("evidence") or [] if item.get("type") in _LIFEBENCH_FIELDS]
        evidence = frozenset(f"{item['type']}-{item.get('id')}" for item in cited)
        if evidence and evidence <= known and not row.get("options"):
            questions.append(Question(row["question"], evidence, row.get("question_type", "other").lower()))
    return Person(folder.name, records, questions, _after(records))


def _phone(folder: Path, kind: str) -> Iterator[Record]:
    heading, body = _LIFEBENCH_FIELDS[kind]
    rows = [row for row in _json(folder / f"{kind}.json") if row.get("phone_id") is not None]
    uses = Counter(str(row["phone_id"]) for row in rows)
    for row in rows:
        try:
            at = _time(row.get("start_time") or row.get("datetime") or "")
        except ValueError:
            continue
        if row.get(body) and uses[str(row["phone_id"])] == 1:
            yield Record(f"{kind}-{row['phone_id']}", f"{row.get(heading, '')}: {row[body]}", at)


def _after(records: Sequence[Record]) -> datetime:
    return max(record.at for record in records) + timedelta(days=1)


def _time(text: str) -> datetime:
    at = datetime.fromisoformat(text)
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def _json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
