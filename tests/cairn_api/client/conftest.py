import pytest

from tests.support.llm_server import LlmServer
from tests.support.server import Server


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    """One real server for all these tests, with a model on loopback. `store` is its folder."""
    store = tmp_path_factory.mktemp("service") / "store"
    with LlmServer("Good morning.") as model, Server(store, **model.env()) as server:
        server.store, server.model = store, model
        yield server
