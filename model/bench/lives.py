"""Model-labelled lives: fictional journals with briefings, questions, topics and people. See docs/benchmarks.md."""

import json
import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from reverie import Draft, Memory, Reverie

TRAINING = Path(__file__).parents[1] / "data" / "lives"
"""A folder within holds the lives that tune the embedding model, in the stage of that name."""
STORIES = TRAINING.with_name("stories")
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
    threads: list[Case]  # only some training lives have these

    def remembered(self, reverie: Reverie, before: date = date.max) -> Memory:
        """The memory of this life, with the entries of earlier days. An entry's label is its source id."""
        memory = reverie.memory(self.name)
        memory.set_timezone(self.timezone)
        earlier = (entry for entry in self.entries if entry["date"] < before.isoformat())
        memory.observe_many(Draft(entry["text"], entry["date"], entry["id"]) for entry in earlier)
        return memory


def lives_in(folder: Path) -> list[LabelledLife]:
    fields = list(LabelledLife.__dataclass_fields__)[1:]
    paths = sorted(folder.rglob("*.json"), key=lambda path: path.stem)
    files = {path.stem: json.loads(path.read_text("utf-8")) for path in paths}
    return [LabelledLife(name, *(life.get(field, []) for field in fields)) for name, life in files.items()]


def stories_in(folder: Path) -> list[LabelledLife]:
    """Shorter journals, with only their topics labelled.

    A line with "#" starts one. "? a my gout | the toe" gives a topic its letter and its wordings, and each other line
    has a date, the letters of its topics and an entry.
    """

    def story(name: str, lines: str) -> LabelledLife:
        written = enumerate(re.findall(r"^([\d-]{10}) (\S+) (.+)", lines, re.M))
        entries = [{"id": str(at), "date": day, "on": on, "text": text} for at, (day, on, text) in written]
        topics = [
            {"topic": wording, "entries": [entry["id"] for entry in entries if letter in entry["on"]]}
            for letter, wordings in re.findall(r"^\? (\w) (.+)", lines, re.M)
            for wording in wordings.split(" | ")
        ]
        return LabelledLife(name, "UTC", entries, [], [], topics, [], [], [])

    text = "".join(f"\n{path.read_text('utf-8')}" for path in sorted(folder.glob("*.txt")))
    return [story(f"story-{at}", lines) for at, lines in enumerate(text.split("\n# ")[1:])]


def training_lives(data: Path) -> list[LabelledLife]:
    """Our own, and those in the data folder."""
    return lives_in(TRAINING) + lives_in(data / "lives")


def tuning_lives() -> list[LabelledLife]:
    """A model that has learnt from these would be overtrusted by weights that were fitted on them."""
    return lives_in(TRAINING / "questions") + lives_in(TRAINING / "answers")


def split_stories() -> tuple[list[LabelledLife], list[LabelledLife]]:
    """Four in five tune the embedding model for topics, and the rest fit the weights."""
    stories = stories_in(STORIES)
    return [story for at, story in enumerate(stories) if at % 5], stories[::5]
