"""No door is a way round a lane, and no body is read on the event loop."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from cairn_api.operations import admission
from cairn_api.routes import parsing
from reverie import Memory
from tests.support.waiting import eventually

pytestmark = pytest.mark.parametrize("location", ["sqlite"], indirect=True)

_QUESTION = "What do you remember about me?"
_JSON = {"Content-Type": "application/json"}


def over_mcp(client, token):
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "by hand", "version": "1"}}

    def send(method, params, **id):
        return client.post("/mcp", json={"jsonrpc": "2.0", "method": method, "params": params, **id}, headers=headers)

    headers["Mcp-Session-Id"] = send("initialize", hello, id=1).headers["mcp-session-id"]
    send("notifications/initialized", {})
    return send("tools/call", {"name": "answer", "arguments": {"question": _QUESTION}}, id=2)


def test_a_question_that_the_overview_answers_waits_in_its_lane_at_every_door(client, memory, monkeypatch):
    memory.observe("My home is in Utrecht.")
    token, prefix = client.post("/v1/users/yusuf/tokens").json()["token"], "/v1/users/yusuf"
    lane, go, begun, overview = client.app.state.lanes["bulk"], Event(), [], Memory.overview

    def held(*args, **kwargs):
        begun.append(1)
        assert go.wait(60)
        return overview(*args, **kwargs)

    monkeypatch.setattr(Memory, "overview", held)
    doors = [
        lambda: client.get(f"{prefix}/overview"),
        lambda: client.post(f"{prefix}/ask", json={"question": _QUESTION}),
        lambda: over_mcp(client, token),
    ]
    with ThreadPoolExecutor(9) as pool:
        replies = [pool.submit(door) for door in doors * 3]
        try:
            eventually(lambda: lane.under_way == 9)
            assert client.post(f"{prefix}/ask", json={"question": "Where is my home?"}).json()["hits"]
            assert len(begun) <= lane.running == admission.LIMITS["bulk"].running_per_user
        finally:
            go.set()
    assert all('"sections"' in reply.result().text for reply in replies)


def test_a_large_body_is_parsed_and_checked_off_the_event_loop(api, monkeypatch):
    on_the_loop = {}

    def noting(step, function):
        def noted(given, *args, **kwargs):
            if len(given) > 1_000_000:
                on_the_loop.setdefault(step, set()).add(asyncio._get_running_loop() is not None)
            return function(given, *args, **kwargs)

        return noted

    body = json.dumps({"entries": [{"text": "a" * 15_000}] * 1_000})
    monkeypatch.setattr(json, "loads", noting("parsed", json.loads))
    monkeypatch.setattr(Memory, "observe_many", lambda memory, _: memory.import_entries([]))
    monkeypatch.setattr("cairn_api.routes.bodies._MOST_FIELDS", Limit(on_the_loop))

    assert api.post("/entries/batch", content=body, headers=_JSON).status_code == 200

    assert on_the_loop == {"parsed": {False}, "checked": {False}}


class Limit:
    """Stands for the limit on an object's fields, and notes where each object is held against it."""

    def __init__(self, on_the_loop):
        self._on_the_loop = on_the_loop

    def __lt__(self, _):
        self._on_the_loop.setdefault("checked", set()).add(asyncio._get_running_loop() is not None)
        return False


def test_a_body_of_millions_of_values_is_refused_unparsed_but_commas_in_text_do_not_count(api, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_TOKENS", 1_000)

    refused = api.post("/entries", content=b"[" + b"[]," * 1_000, headers=_JSON)

    assert (refused.status_code, refused.json()["code"]) == (413, "TooLarge")
    assert api.post("/entries", json={"text": 'Tea \\", [' + ", " * 2_000}).status_code == 201
