"""Which requests get in, and the rules on every reply."""

import pytest
from fastapi.testclient import TestClient

from cairn_api.app import create_app
from reverie import Reverie
from reverie.errors import InvalidInput
from tests.support.server import SERVICE_TOKEN

ENTRIES = "/v1/users/me/entries"


@pytest.fixture
def listening(folder, embedder, monkeypatch):
    """The application as it is made for an address. No socket is opened."""
    with Reverie.open(folder, embedder=embedder) as reverie:

        def on(address="127.0.0.1", allowed=""):
            monkeypatch.setenv("CAIRN_ALLOWED_HOSTS", allowed)
            app = create_app(reverie, SERVICE_TOKEN, address)
            return TestClient(app, "http://localhost:8000", headers={"Authorization": f"Bearer {SERVICE_TOKEN}"})

        yield on


@pytest.mark.parametrize(
    ("address", "allowed", "welcome", "refused"),
    [
        (
            "127.0.0.1",
            "",
            ["localhost", "LOCALHOST:1", "127.0.0.1:8000", "[::1]:8000"],
            ["other.example", "localhost.other.example", "localhost@other.example", "localhost:80:80", ""],
        ),
        ("::1", " Cairn.example , two.example:8443,", ["cairn.example:443", "two.example"], ["a.cairn.example"]),
        ("127.0.0.2", "", ["127.0.0.2:8000", "localhost"], ["127.0.0.3"]),
        ("0.0.0.0", "", ["other.example", "192.0.2.7:8000"], []),
        ("0.0.0.0", "cairn.example", ["cairn.example", "localhost:8000"], ["other.example"]),
    ],
)
def test_it_answers_to_its_own_names_alone(listening, address, allowed, welcome, refused):
    client = listening(address, allowed)

    for path in ("/", ENTRIES):
        statuses = {host: client.get(path, headers={"Host": host}).status_code for host in welcome + refused}
        assert statuses == dict.fromkeys(welcome, 200) | dict.fromkeys(refused, 400)


@pytest.mark.parametrize("header", [{"Host": "other.example"}, {"Origin": "http://other.example"}])
def test_a_refusal_is_a_problem_document_that_names_the_setting(listening, header):
    reply = listening().get(ENTRIES, headers=header)

    assert reply.headers["content-type"] == "application/problem+json"
    assert "CAIRN_ALLOWED_HOSTS" in reply.json()["detail"]
    assert "other.example" not in reply.text


@pytest.mark.parametrize("allowed", ["https://cairn.example", "*", "*.example", "one two"])
def test_a_setting_that_could_never_match_stops_the_start(listening, allowed):
    with pytest.raises(InvalidInput, match="CAIRN_ALLOWED_HOSTS"):
        listening(allowed=allowed)


def test_another_origin_writes_nothing_even_with_a_token(listening):
    client = listening()

    for origin in (
        "http://localhost:8001",
        "http://127.0.0.1:8000",
        "http://localhost",
        "null",
        "ftp://localhost:8000",
    ):
        assert client.post(ENTRIES, json={"text": "Planted."}, headers={"Origin": origin}).status_code == 403

    assert client.get(ENTRIES, headers={"Origin": "http://localhost:8000"}).json()["total"] == 0


def test_the_page_works_behind_a_proxy_that_ends_tls(listening):
    client = listening(allowed="cairn.example")

    for host in ("cairn.example", "cairn.example:443"):
        assert client.get(ENTRIES, headers={"Host": host, "Origin": "https://cairn.example"}).status_code == 200


def test_no_reply_is_cached_framed_or_allowed_inline_script(listening):
    client = listening()

    for path in ("/", "/docs", ENTRIES, f"{ENTRIES}/none", "/v1/users/me/export", "/nowhere"):
        headers = client.get(path).headers
        assert headers.get_list("cache-control") == ["no-store"]
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]


def test_scripts_are_checked_anew_after_an_upgrade(listening):
    headers = listening().get("/static/main.js").headers

    assert (headers["cache-control"], headers["content-type"].split(";")[0]) == ("no-cache", "text/javascript")
