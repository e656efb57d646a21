from datetime import UTC, datetime

import pytest

from model.bench.datasets import routine
from model.bench.systems import import_records
from reverie import Reverie


@pytest.fixture(scope="session")
def crowded(tmp_path_factory, embedder):
    """A memory with 2,000 everyday entries of 2025. Tests add to it, each on a subject of its own."""
    with Reverie.open(tmp_path_factory.mktemp("crowded"), embedder=embedder) as reverie:
        memory = reverie.memory("me")
        year = datetime(2025, 1, 1, tzinfo=UTC), datetime(2025, 12, 31, tzinfo=UTC)
        import_records(memory, list(routine(2000, *year)))
        yield memory
