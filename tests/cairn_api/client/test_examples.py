"""The example and the docs' snippets, as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.server import SERVICE_TOKEN

ROOT = Path(__file__).parents[3]


def test_the_morning_example_briefs_every_user(service):
    for number in range(20):
        service.client(f"riser{number}").post("/entries", json={"text": "My friend Joost got a new job."})
    command = [sys.executable, ROOT / "examples/morning.py", service.url]

    ran = subprocess.run(
        command, env={**os.environ, "CAIRN_SERVICE_TOKEN": SERVICE_TOKEN}, capture_output=True, text=True
    )

    assert (ran.returncode, ran.stderr) == (0, "")
    assert all(f"--- riser{number}\nGood morning." in ran.stdout for number in range(20))
    assert sum("new job" in request.prompt for request in service.model.requests) >= 20


def test_the_snippets_for_a_backend_run(service, monkeypatch, capsys):
    monkeypatch.setenv("CAIRN_SERVICE_TOKEN", SERVICE_TOKEN)

    for snippet in re.findall(r"```python\n(.*?)```", (ROOT / "docs/backend.md").read_text(), re.DOTALL):
        exec(snippet.replace("http://127.0.0.1:8000", service.url), {})

    said = capsys.readouterr().out
    assert said.count("near the canal") == 2 and said.endswith("Good morning.\n")


def test_the_containers_health_check_passes_on_a_ready_server(service):
    service.client("ready").post("/entries", json={"text": "This waits for the model."})
    check = re.search(r'HEALTHCHECK .*"-c", "(.*)"\]', (ROOT / "Dockerfile").read_text())[1]

    assert subprocess.run([sys.executable, "-c", check.replace("8000", service.url.rpartition(":")[2])]).returncode == 0
