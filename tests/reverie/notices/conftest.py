import pytest

from reverie import Draft
from reverie.records import Occasion


@pytest.fixture
def write(embedded):
    """Writes entries given as {source id: "MM-DD text"}, in 2026."""

    def write(**entries):
        embedded.observe_many(Draft(entry[6:], f"2026-{entry[:5]}", name) for name, entry in entries.items())

    return write


@pytest.fixture
def told(embedded):
    """The lines of a day in 2026, as {source id: kind}. With a title, the day has that one event."""

    def told(day, title=None, *people):
        agenda = [Occasion(title, people)] if title else []
        return {line.source_id: line.kind for line in embedded.noticed(agenda, date=f"2026-{day}")}

    return told
