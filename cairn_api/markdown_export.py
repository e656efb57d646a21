"""A memory as a folder that a person can read: a folder a year, and a note an entry, named by its time alone."""

import os
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from reverie import Memory
from reverie.errors import InvalidInput
from reverie.importers.notes import ID_FIELD


def write_markdown(memory: Memory, folder: Path) -> int:
    """Gives the number of notes. Only their owner can read them."""
    # Notes of an earlier export would keep what has been forgotten since.
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InvalidInput(f"{folder} is in use. Name a new or empty folder.")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    names: Counter[str] = Counter()
    for entry in memory.export():
        if entry["type"] != "entry":
            continue
        at = datetime.fromisoformat(entry["occurred_at"])
        name = f"{at.date()} {at:%H%M}".removesuffix(" 0000")
        names[name] += 1
        path = folder / str(at.year) / (f"{name}.md" if names[name] == 1 else f"{name} ({names[name]}).md")
        path.parent.mkdir(0o700, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as note:
            note.write(_note(entry).encode())
    return names.total()


def _note(entry: dict[str, Any]) -> str:
    """The id lets an import of this folder recognise each entry, and what has been forgotten."""
    labels = {name: entry[name] for name in ("author", "tags", "private") if entry[name]}
    fields = {"date": entry["occurred_at"], **labels, ID_FIELD: entry["source_id"]}
    return f"---\n{yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=1000)}---\n\n{entry['text']}\n"
