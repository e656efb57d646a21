"""One briefing and one question, end to end. Against Claude this costs money, so it takes a key of its own."""

import os

import pytest

from tests.support.llm_server import LlmServer
from tests.support.server import Server

LIVE_KEY = os.environ.get("CAIRN_LIVE_TEST_KEY")
LOCAL_URL = os.environ.get("LLAMA_SERVER_URL")

_PRIVATE = "Odile still owes me an apology."
_ENTRIES = [
    {"text": "Odile is allergic to walnuts.", "occurred_at": "2026-03-14"},
    {"text": "The spare key is under the blue pot.", "occurred_at": "2026-03-15"},
    {"text": _PRIVATE, "occurred_at": "2026-03-16", "private": True},
]
_REQUESTS = [
    ("/briefings", "briefing", {"date": "2026-03-20", "events": [{"title": "Lunch with Odile"}]}, "walnuts"),
    ("/ask", "answer", {"question": "Where is the spare key?", "now": "2026-03-20"}, "blue pot"),
]


def brief_and_ask(store, settings, *, must_cite=True):
    """Checks each reply's citations and its line in the log, and gives the prompts as they were previewed."""
    previewed = []
    with Server(store, **settings) as server, server.client() as api:
        api.post("/entries/batch", json={"entries": _ENTRIES}).raise_for_status()
        for path, prose, body, fact in _REQUESTS:
            preview = api.post(path, json={**body, "send": False}).raise_for_status().json()
            reply = api.post(path, json={**body, "expect": preview["digest"]}).raise_for_status().json()
            log = api.get("/audit", params={"disclosures": True}).json()["items"]
            previewed.append(preview["prompt"])

            assert reply["sent"] and reply[prose], reply["note"]
            assert reply["prompt"] == preview["prompt"] and _PRIVATE not in reply["prompt"]["user"]
            assert len(log) == len(previewed)
            assert (log[0]["outcome"], log[0]["model"]) == ("answered", reply["model"])
            assert any(fact in source["text"] for source in reply["citations"]) or not must_cite, reply[prose]
            for source in reply["citations"]:
                assert f"[{source['number']}]" in reply[prose]
                assert source["text"] in api.get(f"/entries/{source['entry_id']}").json()["text"]
                assert set(source["cell_ids"]) <= set(log[0]["cell_ids"])
    return previewed


@pytest.mark.skipif(not LIVE_KEY, reason="CAIRN_LIVE_TEST_KEY is not set")
def test_against_claude(folder):
    brief_and_ask(folder, {"ANTHROPIC_API_KEY": LIVE_KEY})


@pytest.mark.skipif(not LOCAL_URL, reason="LLAMA_SERVER_URL is not set")
@pytest.mark.parametrize(("protocol", "path"), [("anthropic-messages", ""), ("openai-chat", "/v1")])
def test_against_llama_server(folder, protocol, path):
    """A small model may cite nothing. What it does cite is checked."""
    settings = {"CAIRN_LLM_BASE_URL": LOCAL_URL + path, "CAIRN_LLM_PROTOCOL": protocol, "CAIRN_MODEL": "local"}
    brief_and_ask(folder, settings, must_cite=False)


def test_against_a_loopback_model_which_gets_the_prompts_that_were_previewed(folder):
    def cites_the_fact(request):
        [line] = [line for line in request.prompt.splitlines() if _REQUESTS[len(model.requests) - 1][-1] in line]
        return f"You wrote so {line.split()[0]}."

    with LlmServer(cites_the_fact) as model:
        previewed = brief_and_ask(folder, model.env())

    assert [{"system": one.system, "user": one.prompt} for one in model.requests] == previewed
