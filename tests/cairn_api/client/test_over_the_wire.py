"""What only a client has to do: tokens, retries, pages, and staying light."""

import socket
import subprocess
import sys
from secrets import token_hex

import anyio
import httpx2
import pytest
from pydantic_core import to_json

from cairn_api.client import AsyncCairn, Cairn, connections, every_async
from reverie import Draft
from reverie.errors import Conflict, Denied, Unavailable
from tests.support.server import SERVICE_TOKEN


class Unreliable(httpx2.HTTPTransport):
    """The real connection, with mishaps first: a reply to give instead, or "lost" for one that never arrives."""

    def __init__(self, *mishaps):
        super().__init__()
        self.mishaps = list(mishaps)

    def handle_request(self, request):
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if isinstance(mishap, httpx2.Response):
            return mishap
        reply = super().handle_request(request)
        if mishap == "lost":
            reply.close()
            raise httpx2.ReadError("The connection was reset.")
        return reply


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(connections, "time", type("Clock", (), {"sleep": staticmethod(taken.append)}))
    return taken


@pytest.fixture
def wire():
    return Unreliable()


@pytest.fixture
def memory(service, wire, pauses):
    with Cairn(service.url, SERVICE_TOKEN, retries=2, transport=wire) as cairn:
        yield cairn.memory(token_hex(4))


def busy(seconds):
    return httpx2.Response(429, headers={"Retry-After": seconds}, json={"code": "TooManyRequests", "detail": "Busy."})


def test_a_write_whose_reply_was_lost_lands_once(memory, wire):
    wire.mishaps = ["lost", "lost"]
    assert memory.put(Draft("Tea.")).added
    wire.mishaps = ["lost"]
    memory.observe_many([Draft("Coffee."), Draft("Milk.")])

    assert sorted(entry.text for entry in memory.entries().items) == ["Coffee.", "Milk.", "Tea."]


def test_a_briefing_whose_reply_was_lost_is_not_paid_for_twice(memory, wire, service):
    wire.mishaps, before = ["lost"], len(service.model.requests)

    with pytest.raises(Unavailable, match="may have been carried out"):
        memory.brief(events=[{"title": "Lunch"}])

    assert len(service.model.requests) == before + 1


def test_retry_after_is_honoured_until_the_retries_run_out(memory, wire, pauses):
    wire.mishaps = [busy("7"), busy("Thu, 01 Jan 1970 00:00:00 GMT")]
    assert memory.brief(events=[{"title": "Lunch"}]).briefing == "Good morning."
    assert 7 < pauses[0] < 8 and pauses[1] < 1

    for mishaps in ([busy("1")] * 3, [busy("3600")]):
        wire.mishaps = mishaps
        with pytest.raises(Unavailable, match="Busy"):
            memory.entries()
    assert len(pauses) == 4


def test_a_reply_from_something_else_or_none_is_a_clear_error(memory, wire):
    for status in (200, 404):
        wire.mishaps = [httpx2.Response(status, text="<html>")]
        with pytest.raises(Unavailable, match="Check the URL"):
            memory.entries()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with (
            Cairn(f"http://127.0.0.1:{deaf.getsockname()[1]}", "t") as cairn,
            pytest.raises(Unavailable, match="reach"),
        ):
            cairn.users()


def test_a_preview_without_a_limit_is_whole(memory, wire):
    memory.observe_many(Draft(f"Day {day}.", f"2026-03-0{day}") for day in (1, 2, 3))
    first = memory.plan_forget(since="2026-01-01", limit=2)

    wire.mishaps = [httpx2.Response(200, content=to_json(first))]  # as if the route's largest page were of two
    whole = memory.plan_forget(since="2026-01-01")

    assert ([match.text for match in whole.matches], whole.next_cursor) == (["Day 1.", "Day 2.", "Day 3."], None)


def test_a_users_token_reaches_that_user_alone(service):
    token = service.client("bo").post("/tokens").json()["token"]
    with Cairn(service.url, token) as own, Cairn(service.url, "cairn_unknown") as unknown:
        assert own.memory("bo").entries().total == 0
        for attempt in (own.users, own.memory("ann").entries, unknown.memory("bo").entries):
            with pytest.raises(Denied):
                attempt()


def test_the_async_client_pages_asks_and_sends_what_was_shown(service):
    async def story():
        async with AsyncCairn(service.url, SERVICE_TOKEN) as cairn:
            memory = cairn.memory(token_hex(4))
            await memory.observe_many([Draft("My home is in Utrecht."), Draft("It rained.")])
            assert len([entry async for entry in every_async(memory.entries, limit=1)]) == 2
            shown = await memory.ask("Where is my home?", send=False)
            with pytest.raises(Conflict):
                await memory.ask("Where is my home now?", expect=shown.digest)
            assert (await memory.ask("Where is my home?", expect=shown.digest)).sent
            assert service.model.requests[-1].prompt == shown.prompt.user

    anyio.run(story)


def test_the_client_works_without_the_heavy_libraries(service):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["numpy", "faiss", "onnxruntime", "sqlalchemy", "fastapi"]))
from cairn_api.client import Cairn
from reverie import Draft, ReverieError
memory = Cairn({service.url!r}, {SERVICE_TOKEN!r}).memory("light")
memory.put(Draft("My home is in Utrecht."))
memory.brief(send=False)
print(memory.ask("Where is my home?", send=False).hits[0].text)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)

    assert ran.stdout == "My home is in Utrecht.\n", ran.stderr
