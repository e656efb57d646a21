"""A fictional, model-written journal to try Cairn with. Its dates count back from today."""

import json
from datetime import date, timedelta
from importlib.resources import files

from reverie import Draft, Memory
from reverie.records import Report


def remember_sample(memory: Memory) -> Report:
    """Its entries are tagged `sample`, so forgetting is easy to try. Loading it again brings them back."""
    lines = files(__name__).joinpath("journal.jsonl").read_text(encoding="utf-8").splitlines()
    return memory.observe_many(
        Draft(
            entry["text"],
            occurred_at=date.today() - timedelta(days=entry["days_ago"]),
            source_id=f"sample:{number}",
            tags=["sample"],
            private=entry.get("private", False),
            force=True,
        )
        for number, entry in enumerate(map(json.loads, lines), 1)
    )
