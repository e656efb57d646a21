"""The promise that forgotten means gone, through every door of a running service."""

import json
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio
import httpx2
from mcp import Client

from cairn_api.mcp import create_server
from reverie import Reverie
from tests.support.server import Server

SECRET = re.compile(r"zq[0-9]{8}k")
FILLER = "We walked along the harbour and talked about the winter. "


class Doors:
    """Each erases the secrets of the entries that it is given."""

    def __init__(self, api, cairn, memory):
        self.api, self.cairn, self.memory = api, cairn, memory

    def done(self, method, path, **options):
        reply = self.api.request(method, path, **options)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def delete_entry(self, entries):
        for entry in entries:
            self.done("DELETE", f"/entries/{entry['id']}")

    def delete_cell(self, entries):
        for entry in entries:
            self.done("DELETE", f"/cells/{secret_cell(entry)}")

    def edit(self, entries):
        for entry in entries:
            self.done("PATCH", f"/entries/{entry['id']}", json={"text": FILLER})

    def update(self, entries):
        for entry in entries:
            self.done("POST", "/entries", json={"text": FILLER, "source_id": entry["source_id"]})

    def batch(self, entries):
        self.done("POST", "/entries/batch", json={"entries": blanked(entries)})

    def upload(self, entries):
        self.done("POST", "/imports", files={"file": ("a.jsonl", "\n".join(map(json.dumps, blanked(entries))))})

    def topic(self, entries):
        self.forget(self.done("POST", "/forget/preview", json={"about": entries[0]["topic"]}))

    def dates(self, entries):
        day = entries[0]["occurred_at"][:10]
        self.forget(self.done("POST", "/forget/preview", json={"since": day, "until": day}))

    def command_cell(self, entries):
        for entry in entries:
            assert self.cairn("forget", "--cell", secret_cell(entry), "--json").json["scrubbed"]

    def command_topic(self, entries):
        assert self.cairn("forget", entries[0]["topic"], "--yes", "--json").json["scrubbed"]

    def mcp(self, entries):
        async def conversation():
            async with Client(create_server(self.memory)) as client:
                pages = [(await client.call_tool("preview", about)).structured_content]
                while cursor := pages[-1].get("next_cursor"):  # a page may hold nothing but suggestions
                    pages.append((await client.call_tool("preview", about | {"cursor": cursor})).structured_content)
                for refs in filter(None, map(certain, pages)):
                    assert (await client.call_tool("forget", {"refs": refs})).structured_content["scrubbed"]

        about = {"about": entries[0]["topic"]}
        anyio.run(conversation)

    def forget(self, preview):
        self.done("POST", "/forget", json={"refs": certain(preview)})


SHARES = {"delete_entry": 30, "delete_cell": 30, "edit": 30, "update": 30, "command_cell": 10, "batch": 120}
SHARES |= {"upload": 120, "topic": 150, "dates": 120, "command_topic": 130, "mcp": 130, "person": 100}


def certain(preview):
    return [match["ref"] for match in preview["matches"] if match["certain"]]


def blanked(entries):
    return [{"text": FILLER, "source_id": entry["source_id"], "occurred_at": entry["occurred_at"]} for entry in entries]


def secret_cell(entry):
    return next(cell["id"] for cell in entry["cells"] if SECRET.search(cell["template"]))


def drafts(rng):
    """1,000 secrets in entries of every size, shuffled, so that each page of the file holds several doors' secrets."""
    numbers = iter(rng.sample(range(10**8), sum(SHARES.values())))
    made = [
        {
            "text": f"{FILLER * rng.choice([0, 0, 1, 2, 9])}The word for project-{day} is zq{next(numbers):08}k. Rain.",
            "occurred_at": f"2026-01-{day:02}",
            "source_id": f"{door}:{index}",
        }
        for day, (door, share) in enumerate(SHARES.items(), 1)
        for index in range(share)
    ]
    return rng.sample(made, len(made))


def keep_reading(server, secrets, stop):
    with server.client() as api:
        for rounds, secret in enumerate(secrets * 1_000):
            assert api.post("/recall", json={"query": f"the word {secret}"}).status_code == 200
            assert api.get("/cells", params={"q": secret}).status_code == 200
            if stop.wait(0.02):
                return rounds
    return 0


def test_a_thousand_secrets_forgotten_by_every_door_are_in_no_file_or_log(cairn, folder, embedder, bytes_on_disk):
    planted = drafts(random.Random(7))
    secrets = {draft["source_id"]: SECRET.search(draft["text"])[0] for draft in planted}

    def on_disk():
        return set(SECRET.findall(bytes_on_disk().decode("latin-1")))

    with Server(folder) as server, server.client() as api, server.client("guest") as guest:
        for client, theirs in ((api, False), (guest, True)):
            own = [draft for draft in planted if draft["source_id"].startswith("person") == theirs]
            client.post("/entries/batch", json={"entries": own}).raise_for_status()
        entries = api.get("/entries", params={"limit": 1_000}).json()["items"]
        left = set(secrets.values())
        assert on_disk() == left and len(left) == 1_000

        stop = threading.Event()
        with Reverie.open(folder, embedder=embedder) as reverie, ThreadPoolExecutor() as pool:
            readers = [pool.submit(keep_reading, server, list(secrets.values()), stop) for _ in range(2)]
            try:
                doors = Doors(api, cairn, reverie.memory("me"))
                for day, door in enumerate(list(SHARES)[:-1], 1):
                    own = [
                        {**one, "topic": f"project-{day}"} for one in entries if one["source_id"].startswith(f"{door}:")
                    ]
                    getattr(doors, door)(own)
                    left -= {secrets[entry["source_id"]] for entry in own}
                    assert on_disk() == left, door
                guest.delete(f"{server.url}/v1/users/guest").raise_for_status()
                assert on_disk() == set()
            finally:
                stop.set()
            assert all(reader.result() > 0 for reader in readers)
        assert not SECRET.search(server.log + api.get("/export").text + httpx2.get(f"{server.url}/metrics").text)
