"""Model-labelled lives: fictional journals with briefings, questions, topics and people. See docs/benchmarks.md."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from reverie import Draft, Memory, Reverie

TRAINING = Path(__file__).parents[1] / "data" / "lives"
HELD_OUT = TRAINING.with_name("held-out")
"""No fit reads these, and no rule was written with them in view."""

Case = dict[str, Any]


@dataclass(frozen=True, slots=True)
class LabelledLife:
    name: str
    timezone: str
    entries: list[Case]
    briefings: list[Case]
    questions: list[Case]
    forget: list[Case]
    people: list[list[str]]
    others: list[str]
    threads: list[Case]  # only our own lives have these

    def remembered(self, reverie: Reverie, before: date = date.max) -> Memory:
        """The memory of this life, with the entries of earlier days. An entry's label is its source id."""
        memory = reverie.memory(self.name)
        memory.set_timezone(self.timezone)
        earlier = (entry for entry in self.entries if entry["date"] < before.isoformat())
        memory.observe_many(Draft(entry["text"], entry["date"], entry["id"]) for entry in earlier)
        return memory


def lives_in(folder: Path) -> list[LabelledLife]:
    fields = list(LabelledLife.__dataclass_fields__)[1:]
    files = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.json"))}
    return [LabelledLife(name, *(life.get(field, []) for field in fields)) for name, life in files.items()]


def training_lives(data: Path) -> list[LabelledLife]:
    """Our own, and those in the data folder."""
    return lives_in(TRAINING) + lives_in(data / "lives")


def split_for_answers(own: list[LabelledLife]) -> tuple[list[LabelledLife], list[LabelledLife]]:
    """Three in five tune the embedding model. The rest fit the weights, which on its own lives would overtrust it."""
    return [life for at, life in enumerate(own) if at % 5 < 3], [life for at, life in enumerate(own) if at % 5 >= 3]
