"""The API as a whole: it only grows, every route is guarded, and no input makes it fail."""

import json
import re
import subprocess
import sys

import pytest

from reverie.admin.tokens import Tokens
from tests.cairn_api.operations.openapi_snapshot import SNAPSHOT, breaks, current
from tests.support.server import SERVICE_TOKEN, Server

_CHECKS = ("not_a_server_error", "status_code_conformance", "content_type_conformance", "response_schema_conformance")
_OPEN_TO_ALL = {"/healthz", "/readyz", "/metrics"}


def test_the_openapi_document_has_only_grown():
    assert breaks(json.loads(SNAPSHOT.read_bytes()), current()) == []


@pytest.mark.parametrize(
    ("schema", "change", "is_break"),
    [
        ("Hit", lambda one: one["properties"].pop("text"), True),
        ("Hit", lambda one: one["properties"]["score"].update(type="string"), True),
        ("Hit", lambda one: one["required"].remove("text"), True),
        ("EventIn", lambda one: one["properties"].pop("title"), True),
        ("NewEntry", lambda one: one["required"].append("author"), True),
        ("NewEntry", lambda one: one["properties"]["text"].update(maxLength=5), True),
        ("RecallRequest", lambda one: one["properties"]["limit"].update(maximum=5), True),
        ("RecallRequest", lambda one: one["properties"]["limit"].update(maximum=10**6), False),
        ("NewEntry", lambda one: one["properties"].update(mood={"type": "string"}), False),
        ("Hit", lambda one: (one["properties"].update(mood={"type": "string"}), one["required"].append("mood")), False),
    ],
)
def test_growth_is_told_from_a_break(schema, change, is_break):
    old, new = (json.loads(SNAPSHOT.read_bytes()) for _ in range(2))
    change(new["components"]["schemas"][schema])
    assert bool(breaks(old, new)) == is_break


def test_every_route_refuses_a_missing_token_and_another_users(client, reverie, memory):
    entry = memory.observe("My locker code is 7xk41q.")
    stranger = Tokens(reverie.store).issue("ann").token
    ids = {"user": "yusuf", "entry_id": entry.id, "cell_id": entry.cells[0].id, "token_id": "0" * 16}
    ids |= {"notice_id": "0" * 16, "person_id": "0" * 16}
    paths = client.get("/openapi.json").json()["paths"]
    guarded = [(method, path) for path in paths.keys() - _OPEN_TO_ALL for method in paths[path]]
    del client.headers["Authorization"]

    for method, path in guarded:
        for token, status in ((None, 401), ("cairn_unknown", 401), (stranger, 403)):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            reply = client.request(method, path.format(**ids), headers=headers, json={})
            assert (reply.status_code, reply.json()["status"]) == (status, status), (method, path)

    assert len(guarded) > 20 and memory.entry(entry.id) == entry


def test_schemathesis_finds_no_server_error(location, tmp_path):
    with Server(location) as server:
        server.client().post("/entries/sample")
        assert server.client().post("/imports?name=", content="A note with no name.").json()["added"] == 1
        (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.user" = "me"\n')
        options = {
            "--checks": ",".join(_CHECKS),
            "--phases": "examples,fuzzing",
            "--max-examples": "8",
            "--seed": "1",
            "--request-timeout": "120",
            "--header": f"Authorization: Bearer {SERVICE_TOKEN}",
            "--exclude-path": "/readyz",
            "--generation-database": "none",
        }
        command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
        command += [f"{server.url}/openapi.json", *(f"{flag}={value}" for flag, value in options.items())]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

        assert ran.returncode == 0 and re.search(r"\d{3,} generated", ran.stdout), ran.stdout + ran.stderr + server.log


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_a_hostile_body_is_a_problem_that_states_the_limit(api):
    mebibyte = b" " * 2**20
    for path, body, status, cause in [
        ("/entries", mebibyte * 17, 413, "16,777,216 bytes"),
        ("/entries", iter([mebibyte] * 17), 413, "16,777,216 bytes"),
        ("/recall", mebibyte, 413, "65,536 bytes"),
        ("/entries/batch", json.dumps({"entries": [{"text": "a"}] * 1001}), 413, "1,000"),
        ("/briefings", json.dumps({"events": [{"title": "a"}] * 201}), 413, "200"),
        ("/entries", json.dumps(dict.fromkeys(range(999))), 422, "100 fields"),
        ("/entries", b"[" * 100_000, 422, "nested too deeply"),
        ("/entries", b'{"text": "\xff"}', 422, "not UTF-8"),
        ("/recall", b'{"query": "a", "limit": ' + b"9" * 5000 + b"}", 422, "number that is too long"),
        ("/recall", b'{"query": "a", "limit": 1e999}', 422, "finite"),
        ("/entries", b'{"text": "a", "\\ud800": NaN}', 422, ""),
    ]:
        reply = api.post(path, content=body, headers={"Content-Type": "application/json"})
        assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json"), cause
        assert cause in reply.json()["detail"]
