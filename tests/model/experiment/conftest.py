import json
from dataclasses import dataclass

import pytest

from model.experiment import cli
from tests.support.llm_server import LlmServer

FACTS = {
    "subject": "Olga",
    "facts": [
        "Olga's locker code is 4471.",
        "Olga's dog, found in a barn last winter, is a beagle.",
        "Olga sings alto.",
    ],
    "questions": [
        {"question": "What is Olga's locker code?", "answers": ["4471"]},
        {"question": "Which dog does Olga have?", "answers": ["beagle"]},
    ],
}


def faithful(request):
    """A reader that gives the answer exactly when its context has it."""
    answer = "4471" if "locker code?" in request.prompt else "beagle"
    return answer if answer in request.prompt else "unknown"


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys, monkeypatch, tmp_path, embedder):
    monkeypatch.setattr(cli, "RUNS", tmp_path / "runs")
    monkeypatch.setattr(cli, "embedder_named", lambda _: embedder)
    monkeypatch.setattr("cairn_api.llm.exchange.PAUSES", ())
    return lambda *flags: Outcome(cli.main([str(flag) for flag in flags]), *capsys.readouterr())


@pytest.fixture
def server():
    with LlmServer(faithful) as server:
        yield server


@pytest.fixture
def facts(tmp_path):
    path = tmp_path / "facts.json"
    path.write_text(json.dumps(FACTS))
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def run(command, server, facts, out):
    """Two questions against the loopback reader: with the four arms of K=4, eight trials."""
    usual = ("--facts", facts, "--base-url", server.url, "--model", "small", "--seeds", 1, "--k", 4, "--out", out)
    return lambda *flags: command(*usual, *flags)


@pytest.fixture
def result(out):
    return lambda: json.loads((out / "result.json").read_text())


@pytest.fixture
def arms(result):
    return lambda: {arm["name"]: arm for arm in result()["figures"]["arms"]}
