"""The server as its operator sees it: logs, metrics, a full disk and a shutdown."""

import asyncio
import json
import logging
import resource
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import HTTPException
from prometheus_client.parser import text_string_to_metric_families

from cairn_api.operations.logs import JsonLines
from cairn_api.routes import watching
from reverie import Memory, Reverie
from tests.support.llm_server import Scripted
from tests.support.server import Server
from tests.support.waiting import eventually

one_store = pytest.mark.parametrize("location", ["sqlite"], indirect=True)


def test_logs_and_metrics_name_routes_and_hold_nothing_that_a_client_sent(folder):
    with Server(folder, "--no-sign-in", CAIRN_LOG_LEVEL="info") as server:
        client = server.client("7xk41q")
        client.post("/entries", json={"text": "My locker code is 7xk41q."})
        client.post("/recall", json={"query": "7xk41q"})
        client.post("/imports", content="7xk41q", headers={"Content-Type": "multipart/form-data; boundary=7xk41q"})
        for path in ("/cells?q=7xk41q", "/entries/7xk41q", "/7xk41q"):
            client.get(path)
        client.request("7XK41Q", "/entries")
        metrics, log = client.get(f"{server.url}/metrics").text, server.log

    assert "7xk41q" not in (metrics + log).lower()
    samples = [sample for family in text_string_to_metric_families(metrics) for sample in family.samples]
    counted = {tuple(one.labels.values()): one.value for one in samples if one.name == "cairn_requests_total"}
    assert counted["GET", "/v1/users/{user}/entries/{entry_id}", "404"] == 1
    assert [one.value for one in samples if one.name == "cairn_cache_users"] == [1]
    lines = [json.loads(line) for line in log.splitlines()[1:]]
    assert ("/v1/users/{user}/cells", 200) in {(line.get("route"), line.get("status")) for line in lines}


@one_store
def test_an_unexpected_failure_is_a_problem_and_a_log_line_without_its_message(api, monkeypatch, caplog):
    def fail(_, query, **__):
        raise KeyError(query)

    monkeypatch.setattr(Memory, "recall", fail)

    reply = api.post("/recall", json={"query": "7xk41q"})

    assert (reply.status_code, reply.headers["content-type"]) == (500, "application/problem+json")
    [line] = [JsonLines().format(record) for record in caplog.records if record.levelno == logging.ERROR]
    assert json.loads(line)["exception"] == "KeyError" and json.loads(line)["frames"][-1].endswith(" fail")
    assert "7xk41q" not in line + reply.text


def test_a_body_that_stalls_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(watching, "STALLED", 0.01)
    with pytest.raises(HTTPException, match="No more of the body"):
        asyncio.run(watching._Exchange({}, asyncio.Event().wait, None).receive())


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it limits another process, as only Linux can")
def test_a_full_disk_refuses_writes_clearly_while_reads_go_on_and_then_recovers(folder, embedder):
    with Reverie.open(folder, embedder=embedder) as earlier:
        earlier.memory("cold").observe("It snowed.")
    with Server(folder) as server:
        warm, cold, new = (server.client(user) for user in ("warm", "cold", "new"))
        warm.post("/entries", json={"text": "It rained."})
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

        for client in (warm, cold, new):
            refused = client.post("/entries", json={"text": "It hailed."})
            assert refused.status_code == 503 and "full" in refused.json()["detail"]
        for client, text in ((warm, "It rained."), (cold, "It snowed.")):
            assert [hit["text"] for hit in client.post("/recall", json={"query": "weather"}).json()["hits"]] == [text]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        for client, total in ((warm, 2), (cold, 2), (new, 1)):
            assert client.post("/entries", json={"text": "It hailed."}).status_code == 201
            assert client.get("/entries").json()["total"] == total


def test_a_shutdown_lets_requests_finish_and_closes_the_store(folder, claude):
    claude.reply = Scripted("Good morning.", hang=True)
    with Server(folder) as server, ThreadPoolExecutor() as pool:
        address = ("127.0.0.1", int(server.url.rpartition(":")[2]))
        server.client().post("/entries", json={"text": "It rained."})
        briefing = pool.submit(server.client().post, "/briefings", json={"events": [{"title": "Lunch"}]})
        claude.wait_for(1)

        server.process.terminate()
        eventually(lambda: is_closed(address))
        claude.release()

        assert briefing.result().json()["briefing"] == "Good morning."
        assert server.process.wait(30) == 0 and not list(folder.rglob("*-wal"))


def test_a_shutdown_does_not_wait_for_a_request_that_outlasts_its_grace(folder, claude, monkeypatch):
    hurried = "from cairn_api import cli, server; server.GRACE = server._CLOSING = 0; cli.main()"
    monkeypatch.setattr("tests.support.server.CAIRN", [sys.executable, "-c", hurried])
    claude.reply = Scripted(hang=True)
    with Server(folder, CAIRN_LLM_TIMEOUT="600") as server, ThreadPoolExecutor() as pool:
        briefing = pool.submit(server.client().post, "/briefings", json={"events": [{"title": "Lunch"}]})
        claude.wait_for(1)

        server.process.terminate()

        assert "shutting down" in briefing.result().json()["detail"] and server.process.wait(30) == 0


def is_closed(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) != 0
