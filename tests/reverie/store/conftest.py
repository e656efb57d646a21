import pytest

from reverie import Reverie


@pytest.fixture
def replica(location, embedder):
    """The same store, opened a second time, as by another process."""
    with Reverie.open(location, embedder=embedder) as opened:
        yield opened
