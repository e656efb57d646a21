from datetime import UTC, datetime, timedelta

import pytest

from reverie.forgetting.topic import cover
from reverie.language import Note


@pytest.fixture
def preview():
    """What a topic covers in entries written a day apart, as {sentence: certain}."""

    def preview(about, *texts, days=1):
        first = datetime(2025, 1, 1, tzinfo=UTC)
        notes = [Note(str(day), text, first + timedelta(days=day * days)) for day, text in enumerate(texts)]
        return {finding.text: finding.certain for finding in cover(about, notes, None)}

    return preview
