import subprocess
import sys

import httpx2
import pytest
from keyring.backends import fail, null

from cairn_api.llm import NoModel, connect
from cairn_api.llm.keys import clear_key, key_source, store_key
from reverie.errors import InvalidInput, Unavailable
from tests.support.memory_keyring import keyring_of


@pytest.fixture
def ambient_settings(monkeypatch, server):
    """What another tool may have left in the shell."""
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "ambient-token")
    monkeypatch.setenv("ANTHROPIC_PROFILE", "ambient-profile")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Api-Key: ambient")


@pytest.fixture
def intercepted(monkeypatch):
    """Requests, caught just before a connection would be made."""
    requests = []

    def catch(_, request):
        requests.append(request)
        return httpx2.Response(200, json={"content": [{"type": "text", "text": "Caught."}]})

    monkeypatch.setattr(httpx2.HTTPTransport, "handle_request", catch)
    return requests


def test_without_a_key_or_an_endpoint_the_person_is_told_how_to_add_one(ambient_settings):
    with pytest.raises(NoModel, match=r"cairn key set.*CAIRN_LLM_BASE_URL"):
        connect({"ANTHROPIC_API_KEY": " ", "CAIRN_LLM_API_KEY": "for-an-endpoint"})


@pytest.mark.parametrize(("env", "key"), [({}, "dummy-stored"), ({"ANTHROPIC_API_KEY": "dummy-env"}, "dummy-env")])
def test_claudes_key_goes_to_anthropic_whatever_the_shell_says(ambient_settings, intercepted, env, key):
    store_key("dummy-stored\n")
    client = connect(env)

    client.complete(system="", prompt="Hello", max_tokens=5)

    [request] = intercepted
    assert str(request.url) == "https://api.anthropic.com/v1/messages"
    assert request.headers["authorization"] == f"Bearer {key}"
    assert "ambient" not in str(request.headers.raw)
    assert client.model == "claude-sonnet-4-6"
    assert key not in repr(client)


@pytest.mark.parametrize(("own_key", "header"), [("", None), ("own-key", "Bearer own-key")])
def test_an_endpoint_gets_its_own_key_and_never_claudes(
    ambient_settings, monkeypatch, server, protocol, own_key, header
):
    store_key("claude-stored")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "claude-env")
    env = server.env(protocol, ANTHROPIC_API_KEY="claude-env", CAIRN_LLM_API_KEY=own_key)

    connect(env).complete(system="", prompt="Hello", max_tokens=5)

    headers = server.requests[0].headers
    assert headers.get("authorization") == header
    assert "claude" not in str(headers)
    assert "ambient" not in str(headers)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CAIRN_LLM_PROTOCOL", "grpc"),
        ("CAIRN_LLM_MAX_TOKENS", "8k"),
        ("CAIRN_LLM_WORKSPACE_ID", "My workspace"),
        *[("CAIRN_LLM_BASE_URL", url) for url in ("localhost:8080", "http://", "http://[::1", "http://localhost:port")],
        ("CAIRN_LLM_BASE_URL", "http://me:hunter2@localhost"),
        *[("CAIRN_LLM_TIMEOUT", seconds) for seconds in ("soon", "0", "-1", "nan", "inf")],
    ],
)
def test_a_bad_setting_is_named(server, name, value):
    with pytest.raises(NoModel, match=name) as refusal:
        connect({**server.env(), name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_other_protocol_needs_an_endpoint():
    with pytest.raises(NoModel, match="CAIRN_LLM_BASE_URL"):
        connect({"CAIRN_LLM_PROTOCOL": "openai-chat", "ANTHROPIC_API_KEY": "dummy"})


@pytest.mark.parametrize("key", ["two words", "line\nbreak", "sleutel-é"])
def test_a_mangled_key_is_refused_without_being_quoted(key):
    with pytest.raises(InvalidInput):
        store_key(key)
    with pytest.raises(NoModel) as refusal:
        connect({"ANTHROPIC_API_KEY": key})
    assert key not in str(refusal.value)


def test_a_key_is_stored_found_and_cleared():
    assert key_source() is None

    store_key("dummy")
    assert key_source() == "the system keyring"
    assert key_source({"ANTHROPIC_API_KEY": "other"}) == "ANTHROPIC_API_KEY"

    assert [clear_key(), clear_key()] == [True, False]
    assert key_source() is None


def test_a_headless_machine_has_no_key_and_says_why_it_cannot_store_one():
    with keyring_of(fail.Keyring()):
        assert key_source() is None
        assert clear_key() is False
        with pytest.raises(Unavailable, match=r"no system keyring.*ANTHROPIC_API_KEY"):
            store_key("dummy")


def test_a_keyring_that_keeps_nothing_is_not_said_to_hold_the_key():
    with keyring_of(null.Keyring()), pytest.raises(Unavailable, match="not stored"):
        store_key("dummy")


def test_heavy_libraries_wait_until_a_model_is_asked():
    code = (
        "import sys, cairn_api.llm; cairn_api.llm.connect({'ANTHROPIC_API_KEY': 'dummy'});"
        "print({'anthropic', 'httpx2', 'keyring'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
