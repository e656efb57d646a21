"""The product's main job on a real diary: Samuel Pepys's.

Embedding all of it takes minutes, so a year of it stands in, unless WHOLE_DIARY is set.
"""

import json
import os
import re
import subprocess

import pytest

from reverie.text import sentences
from tests.support.disk import every_byte
from tests.support.server import CAIRN, Server


@pytest.fixture(scope="module")
def store(shared_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("diary") / "store"
    lines = (shared_data / "pepys.jsonl").read_bytes().splitlines()
    if not os.environ.get("WHOLE_DIARY"):
        lines = [line for line in lines if re.match("166[68]-(0[7-9]|1)", json.loads(line)["occurred_at"])]
    folder.with_name("pepys.jsonl").write_bytes(b"\n".join(lines))
    command = [*CAIRN, "import", folder.with_name("pepys.jsonl"), "--json"]
    report = subprocess.run(command, env={**os.environ, "CAIRN_STORE": str(folder)}, capture_output=True, check=True)
    assert (json.loads(report.stdout)["added"], json.loads(report.stdout)["skipped"]) == (len(lines), 0)
    return folder


@pytest.fixture(scope="module")
def diary(store):
    with Server(store) as server, server.client() as api:
        yield api


def recall(diary, query):
    return diary.post("/recall", json={"query": query}).json()["hits"]


def texts(diary):
    lines = map(json.loads, diary.get("/export").content.splitlines())
    return {line["id"]: line["text"] for line in lines if line["type"] == "entry"}


def every_reply(diary, word):
    briefing = diary.post("/briefings", json={"date": "1669-05-31", "events": [{"title": word}]}).json()
    replies = (recall(diary, word), diary.get("/cells", params={"q": word}).text, diary.get("/overview").text)
    return str((replies, [line["text"] for line in briefing["noticed"]], texts(diary)))


def test_the_buried_cheese_is_found(diary):
    hits = recall(diary, "when did I dig a hole for my cheese")

    assert "1666-09-04" in [hit["occurred_at"][:10] for hit in hits[:3]]


def test_a_dinner_is_briefed_from_the_days_before_it(diary):
    request = {"date": "1666-09-10", "events": [{"title": "Dinner with Sir W. Penn", "start": "12:00"}]}

    noticed = diary.post("/briefings", json=request).json()["noticed"]

    assert noticed and all("Penn" in line["text"] and line["occurred_at"] < "1666-09-11" for line in noticed)


def test_deleting_the_cells_that_hold_a_word_removes_it_everywhere(diary, store):
    assert "Parmazan" in every_reply(diary, "Parmazan") and b"parmazan" in every_byte(store)

    for cell in diary.get("/cells", params={"q": "Parmazan"}).json()["items"]:
        assert diary.delete(f"/cells/{cell['id']}").status_code == 200

    assert "Parmazan" not in every_reply(diary, "Parmazan") and b"parmazan" not in every_byte(store)


def test_forgetting_a_name_takes_its_sentences_and_no_other(diary, store):
    name = re.compile(r"\bDeb\b")
    before = texts(diary)
    assert name.search(every_reply(diary, "Deb"))
    preview = diary.post("/forget/preview", json={"about": "Deb"}).json()

    receipt = diary.post("/forget", json={"refs": [match["ref"] for match in preview["matches"] if match["certain"]]})

    assert receipt.status_code == 200 and not name.search(every_reply(diary, "Deb"))
    # Three letters also turn up by chance among the vectors' bytes, so look for them as they stand in prose.
    assert not re.search(rb"[a-z,] deb(\.? [a-z]{2}|\.?, |\.?\xe2\x80\x99s)", every_byte(store))
    after = texts(diary)
    for entry_id, text in before.items():
        kept = [span.of(text) for span in sentences(text) if not name.search(span.of(text))]
        assert "".join(after.get(entry_id, "").replace("[…]", "").split()) == "".join("".join(kept).split())
