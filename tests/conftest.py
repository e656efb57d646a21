"""Real parts for every test: the embedder, both stores, and the shared data."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from reverie import Reverie
from reverie.recall.embedders import embedder_named
from tests.support import postgres as throwaway
from tests.support.disk import every_byte
from tests.support.missing import missing

# No test, and no process that one starts, may see a real key, keyring or store.
for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CAIRN_"))]:
    if name != "CAIRN_LIVE_TEST_KEY":  # given on purpose, and read by test_live.py alone
        del os.environ[name]
os.environ.update(
    ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring"
)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1_000)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        missing("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def embedder():
    return embedder_named()


@pytest.fixture(scope="session")
def postgres():
    if not throwaway.programs():
        missing("PostgreSQL is not installed")
    with throwaway.Postgres() as server:
        yield server


@pytest.fixture
def folder(tmp_path):
    """Where the embedded store lies."""
    return tmp_path / "store"


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, folder):
    """An empty store of each kind."""
    if request.param == "sqlite":
        yield str(folder)
    else:
        server = request.getfixturevalue("postgres")
        yield (url := server.new_database())
        server.drop_database(url)


@pytest.fixture
def reverie(location, embedder):
    with Reverie.open(location, embedder=embedder) as opened:
        yield opened


@pytest.fixture
def memory(reverie):
    """A memory on each store."""
    return reverie.memory("yusuf")


@pytest.fixture
def embedded(folder, embedder):
    """A memory on the embedded store alone: for tests of its bytes, and for those that no store affects."""
    with Reverie.open(folder, embedder=embedder) as opened:
        yield opened.memory("yusuf")


@pytest.fixture
def bytes_on_disk(folder):
    return lambda: every_byte(folder)
