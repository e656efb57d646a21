import io
import json
import zipfile

import pytest

from reverie.importers.detect import read
from reverie.importers.found import Found
from reverie.importers.source import Options
from reverie.records import Remark, Skip


class Reading:
    """What an importer made of a source."""

    def __init__(self, items):
        items = list(items)
        self.found = [item for item in items if isinstance(item, Found)]
        self.skips = [item for item in items if isinstance(item, Skip)]
        self.notes = [item.text for item in items if isinstance(item, Remark)]
        self.drafts = [item.draft for item in self.found]
        self.texts = [draft.text for draft in self.drafts]
        self.times = [draft.occurred_at and draft.occurred_at.isoformat(timespec="seconds") for draft in self.drafts]
        self.days = [time and time[:10] for time in self.times]


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=2)).encode()


@pytest.fixture
def saved(tmp_path):
    """Saves bytes, text or JSON under a name, and gives the path."""

    def save(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return path

    return save


@pytest.fixture
def zipped():
    def pack(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, as_bytes(content))
        return buffer.getvalue()

    return pack


@pytest.fixture
def reading():
    return lambda *origins, **options: Reading(read(origins, Options(**options)))
