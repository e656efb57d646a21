"""Nobody's work holds up anybody else's, and overload is said plainly."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from fastapi import HTTPException
from fastapi.testclient import TestClient

from cairn_api.app import create_app
from cairn_api.operations import admission, loading
from cairn_api.operations.admission import Lane, Limits
from reverie import Memory, Reverie
from reverie.errors import ModelUnavailable
from tests.support.llm_server import Scripted
from tests.support.server import SERVICE_TOKEN
from tests.support.waiting import eventually

one_store = pytest.mark.parametrize("location", ["sqlite"], indirect=True)


class Gated:
    """The real model. It loads only once `ready` is set, and stops at the word "heavy" until `through` is."""

    def __init__(self, embedder, failures=0):
        self._embedder, self._failures = embedder, failures
        self.name, self.loaded = embedder.name, False
        self.ready, self.through = Event(), Event()

    def load(self):
        assert self.ready.wait(60)
        if self._failures:
            self._failures -= 1
            raise ModelUnavailable("The network is down.")
        self.loaded = True

    def embed(self, texts):
        self.load()
        assert "heavy" not in " ".join(texts) or self.through.wait(60)
        return self._embedder.embed(texts)


@contextmanager
def serving(folder, model):
    """A client, and threads to send with."""
    headers = {"Authorization": f"Bearer {SERVICE_TOKEN}"}
    with (
        Reverie.open(folder, embedder=model) as reverie,
        TestClient(create_app(reverie, SERVICE_TOKEN), base_url="http://localhost", headers=headers) as client,
        ThreadPoolExecutor(100) as pool,
    ):
        try:
            yield client, pool
        finally:
            model.ready.set()
            model.through.set()


def test_while_the_model_loads_writes_wait_and_land_once_and_all_else_answers(embedded, folder, embedder):
    old, model = embedded.observe("My locker code is 7xk41q."), Gated(embedder)
    with serving(folder, model) as (client, pool):
        entry = {"text": "It rained.", "source_id": "rain"}
        users = ["yusuf"] * 20 + [f"user{number}" for number in range(40)]
        writes = [pool.submit(client.post, f"/v1/users/{user}/entries", json=entry) for user in users]
        eventually(lambda: client.app.state.lanes["embedding"].under_way == 60)

        assert (client.get("/healthz").status_code, client.get("/readyz").status_code) == (200, 503)
        assert client.get("/v1/users/yusuf/entries").json()["total"] == 1
        assert client.delete(f"/v1/users/yusuf/entries/{old.id}").status_code == 200

        model.ready.set()
        assert sorted(write.result().status_code for write in writes) == [200] * 19 + [201] * 41
        assert embedded.entries().total == 1 and client.get("/readyz").status_code == 200


def test_a_model_that_failed_to_load_is_tried_again(folder, embedder, monkeypatch):
    monkeypatch.setattr(loading, "FIRST_PAUSE", 0.01)
    model = Gated(embedder, failures=2)
    model.ready.set()
    with serving(folder, model) as (client, _):
        eventually(lambda: client.get("/readyz").status_code == 200)
        assert client.app.state.loader.trouble == "The network is down."


def test_one_users_bulk_work_starves_nobody_and_its_excess_is_a_429(folder, embedder):
    model, most = Gated(embedder), admission.LIMITS["bulk"].under_way_per_user
    model.ready.set()
    with serving(folder, model) as (client, pool):

        def batch(user, text):
            return client.post(f"/v1/users/{user}/entries/batch", json={"entries": [{"text": text, "source_id": "1"}]})

        def upload(user, text):
            return client.post(f"/v1/users/{user}/imports?name=2026-01-02.txt", content=text)

        heavy = [pool.submit(batch, "mover", "A heavy box.") for _ in range(most)]
        heavy += [pool.submit(upload, "mover", "A heavy piano.") for _ in range(10)]
        eventually(lambda: sum(lane.under_way for lane in client.app.state.lanes.values()) == most + 10)

        refused = batch("mover", "One more.")
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        assert batch("ann", "It rained.").json()["added"] == upload("ann", "It snowed.").json()["added"] == 1
        assert client.post("/v1/users/mover/entries", json={"text": "A light lamp."}).status_code == 201
        assert client.post("/v1/users/ann/recall", json={"query": "rain"}).json()["hits"]

        model.through.set()
        assert {reply.result().status_code for reply in heavy} == {200}


@one_store
def test_a_hundred_briefings_hang_while_others_recall(api, memory, claude):
    memory.observe("My home is in Utrecht.")
    claude.reply = Scripted("Good morning.", hang=True)
    with ThreadPoolExecutor(100) as pool:
        hanging = [pool.submit(api.post, "/briefings", json={"events": [{"title": "Lunch"}]}) for _ in range(100)]
        try:
            claude.wait_for(100, timeout=55)
            assert api.post("/recall", json={"query": "home"}).json()["hits"]
            assert api.post("/entries", json={"text": "It rained."}).status_code == 201
        finally:
            claude.release()
    assert {reply.result().json()["briefing"] for reply in hanging} == {"Good morning."}


def test_a_user_who_is_erased_during_a_briefing_gets_none_of_their_words_and_stays_erased(api, reverie, memory, claude):
    memory.observe("The dentist Dr. Okafor said my molar needs a crown.", occurred_at="2026-01-05")
    claude.reply = lambda request: (memory.erase(), request.prompt)[1]

    reply = api.post("/briefings", json={"date": "2026-01-09", "events": [{"title": "Dentist, Dr. Okafor"}]})

    assert "molar" in claude.requests[0].prompt and "molar" not in reply.text
    assert reply.json()["briefing"] is None and reverie.users() == []


def test_a_request_that_gets_no_turn_is_refused_and_leaves_its_place(monkeypatch):
    monkeypatch.setattr(admission, "PATIENCE", 0.01)

    async def status(lane, user):
        try:
            async with lane.admit(user):
                return 200
        except HTTPException as refusal:
            return refusal.status_code

    async def story():
        lane = Lane(Limits(running=1, running_per_user=1, under_way=2, under_way_per_user=2))
        async with lane.admit("ann"):
            assert (await status(lane, "ann"), await status(lane, "bo")) == (429, 503)
            assert await asyncio.gather(status(lane, "ann"), status(lane, "ann")) == [429, 503]
        assert (lane.under_way, await status(lane, "bo")) == (0, 200)

    asyncio.run(story())


@one_store
def test_an_export_keeps_its_turn_while_it_streams(api, monkeypatch):
    lane = api.app.state.lanes["export"]
    monkeypatch.setattr(Memory, "export", lambda _: ({"running": lane.running} for _ in range(5)))
    assert api.get("/export").text.splitlines()[-1] == '{"running": 1}' and lane.running == 0


@one_store
def test_every_lane_is_given_to_routes_that_exist(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert set(admission.LANE_OF) <= {route["operationId"] for path in paths.values() for route in path.values()}
