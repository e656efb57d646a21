"""The SDK's own client against a real server, in both eras of the protocol."""

from contextlib import asynccontextmanager
from secrets import token_hex

import anyio
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult

from tests.support.server import SERVICE_TOKEN, Server

_HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "by hand", "version": "1"}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    store = tmp_path_factory.mktemp("mcp") / "store"
    with Server(store, CAIRN_ALLOWED_HOSTS="cairn.example.org", CAIRN_LOG_LEVEL="info") as running:
        yield running


def token_of(server, user):
    return server.client(user).post("/tokens").json()["token"]


@asynccontextmanager
async def connected(server, token, **options):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(f"{server.url}/mcp", http_client=http), **options) as client,
    ):
        yield client


def post(server, token, method="initialize", params=_HELLO, **headers):
    headers = {"Accept": "application/json, text/event-stream", **headers}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return httpx2.post(f"{server.url}/mcp", json=message, headers=headers, timeout=60, trust_env=False)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_token_decides_whose_memory_it_is_and_forgetting_asks_first(server, mode):
    user, asked = token_hex(4), []

    async def person(_, question):
        asked.append(question.message)
        return ElicitResult(action="accept", content={"erase": True})

    async def story():
        async with (
            connected(server, token_of(server, user), mode=mode, elicitation_callback=person) as own,
            connected(server, token_of(server, "stranger"), mode=mode) as other,
        ):
            kept = (await own.call_tool("remember", {"text": "Zelimir sold me his kayak."})).structured_content
            [match] = (await own.call_tool("preview", {"about": "Zelimir"})).structured_content["matches"]

            assert (await other.call_tool("recall", {"query": "kayak"})).structured_content["hits"] == []
            assert (await other.call_tool("entry", {"entry_id": kept["entry_id"]})).is_error
            assert (await other.call_tool("forget", {"refs": [match["ref"]]})).is_error
            assert server.client(user).get("/entries").json()["total"] == 1 and not asked

            return (await own.call_tool("forget", {"refs": [match["ref"]]})).structured_content

    receipt = anyio.run(story)

    assert (receipt["entries_deleted"], receipt["cells_already_sent"], len(asked)) == (1, 1, 1)
    assert server.client(user).get("/audit?disclosures=true").json()["items"][0]["model"] == "MCP client mcp"
    assert '"route": "/mcp"' in server.log and "Zelimir" not in server.log


def test_a_session_serves_only_its_own_user_and_only_while_the_token_lasts(server):
    token = token_of(server, "ann")
    session = {"Mcp-Session-Id": post(server, token).headers["mcp-session-id"]}

    assert post(server, token, "ping", {}, **session).status_code == 200
    assert post(server, token_of(server, "bo"), "ping", {}, **session).status_code == 404
    server.client("ann").delete("/tokens")
    assert post(server, token, "ping", {}, **session).status_code == 401


def test_the_door_has_the_checks_of_the_routes(server):
    token = token_of(server, "cy")

    assert post(server, token, Host="cairn.example.org").status_code == 200
    for reply, status in [
        (post(server, None), 401),
        (post(server, "cairn_unknown"), 401),
        (post(server, SERVICE_TOKEN), 403),
        (post(server, token, Host="elsewhere.example.org"), 400),
        (post(server, token, Origin="https://elsewhere.example.org"), 403),
        (post(server, token, params={"padding": " " * 300_000}), 413),
        (httpx2.get(f"{server.url}/mcp", trust_env=False), 405),
    ]:
        assert (reply.status_code, reply.json()["status"]) == (status, status)
