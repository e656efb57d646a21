import pytest

from tests.support.llm_server import LlmServer
from tests.support.memory_keyring import MemoryKeyring, keyring_of


@pytest.fixture(autouse=True)
def keyring():
    with keyring_of(MemoryKeyring()) as backend:
        yield backend


@pytest.fixture
def server():
    with LlmServer() as server:
        yield server


@pytest.fixture(params=["anthropic-messages", "openai-chat"])
def protocol(request):
    return request.param
