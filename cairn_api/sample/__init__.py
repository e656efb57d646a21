"""A fictional, model-written journal to try Cairn with. Its dates count back from today."""

import json
import re
from datetime import date, datetime, timedelta
from importlib.resources import files

from reverie import Draft, Memory
from reverie.records import Report
from reverie.times import zone_named


def remember_sample(memory: Memory) -> Report:
    """Its entries are tagged `sample`, so forgetting is easy to try. Loading it again brings them back."""
    lines = files(__name__).joinpath("journal.jsonl").read_text(encoding="utf-8").splitlines()
    today = datetime.now(zone_named(memory.settings().timezone)).date()
    return memory.observe_many(
        Draft(
            _dated(entry["text"], today),
            occurred_at=today - timedelta(days=entry["days_ago"]),
            source_id=f"sample:{number}",
            tags=["sample"],
            private=entry.get("private", False),
            force=True,
        )
        for number, entry in enumerate(map(json.loads, lines), 1)
    )


def _dated(text: str, today: date) -> str:
    """`{+3}` is the day three days from now, so that there is something to notice whenever the sample is loaded."""

    def written(days: re.Match[str]) -> str:
        day = today + timedelta(int(days[1]))
        return f"{day.day} {day:%B}"

    return re.sub(r"\{(\+\d+)\}", written, text)
