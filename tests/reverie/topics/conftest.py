import pytest

from model.bench.storeless import life_of
from reverie.topics import cover


@pytest.fixture
def preview():
    """What a topic covers in entries written a day apart, as {sentence: certain}."""

    def preview(about, *texts, days=1):
        return {finding.text: finding.certain for finding in cover(about, life_of(*texts, days=days), None)}

    return preview
