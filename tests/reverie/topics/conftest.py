import pytest

from reverie.topics import cover
from tests.support.life import life_of


@pytest.fixture
def preview():
    """What a topic covers in entries written a day apart, as {sentence: certain}."""

    def preview(about, *texts, days=1):
        return {finding.text: finding.certain for finding in cover(about, life_of(*texts, days=days), None)}

    return preview
