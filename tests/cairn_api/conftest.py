"""The doors, on each store."""

import json
import os
from dataclasses import dataclass

import pytest
from fastapi.testclient import TestClient

from cairn_api.app import create_app
from cairn_api.cli import main
from tests.support.llm_server import LlmServer
from tests.support.server import SERVICE_TOKEN


@pytest.fixture
def client(reverie):
    """The whole application, with the service token."""
    headers = {"Authorization": f"Bearer {SERVICE_TOKEN}"}
    with TestClient(create_app(reverie, SERVICE_TOKEN), base_url="http://localhost", headers=headers) as opened:
        yield opened


@pytest.fixture
def api(client):
    """The same, rooted at the routes of the user whom `memory` belongs to."""
    client.base_url = "http://localhost/v1/users/yusuf"
    return client


@pytest.fixture
def claude(monkeypatch):
    """A model on loopback, which Cairn reaches through the real SDK."""
    with LlmServer() as server:
        for name, value in server.env().items():
            monkeypatch.setenv(name, value)
        yield server


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cairn(folder, monkeypatch, capfd, tmp_path):
    """Runs the command line in this process, on the embedded store."""
    monkeypatch.setenv("CAIRN_STORE", str(folder))

    def run(*arguments, typed=""):
        (tmp_path / "typed").write_text(typed)
        with (tmp_path / "typed").open() as keyboard, pytest.raises(SystemExit) as stop:
            monkeypatch.setattr("sys.stdin", keyboard)
            main([os.fspath(argument) for argument in arguments])
        return Ran(stop.value.code, *capfd.readouterr())

    return run
