"""What only a process of its own can show: the cold start, and the server's memory."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

from reverie.recall.embedders import DEFAULT_MODEL

_CAIRN = [sys.executable, "-m", "cairn_api.cli"]


def cold_recall_seconds(store: Path, question: str) -> float:
    return _median_seconds([*_CAIRN, "recall", question], _environment(store))


def sentence_transformers_seconds() -> float:
    code = f"import sentence_transformers as s; s.SentenceTransformer({DEFAULT_MODEL!r}, local_files_only=True)"
    subprocess.run([sys.executable, "-c", code.replace("True", "False")], check=True, capture_output=True)  # download
    return _median_seconds([sys.executable, "-c", code], dict(os.environ))


def server_megabytes(store: Path, questions: Sequence[str]) -> float:
    """The resident memory of `cairn serve` after it has answered `questions`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token = secrets.token_urlsafe(32)
    environment, quiet = {**_environment(store), "CAIRN_SERVICE_TOKEN": token}, subprocess.DEVNULL
    with subprocess.Popen(
        [*_CAIRN, "serve", "--port", str(port)], env=environment, stdout=quiet, stderr=quiet
    ) as server:
        try:
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            for question in questions:
                body = json.dumps({"query": question}).encode()
                _send(Request(f"http://127.0.0.1:{port}/v1/users/me/recall", body, headers), server)
            return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])) * 1024 / 1e6
        finally:
            server.terminate()


def _send(request: Request, server: "subprocess.Popen[bytes]") -> None:
    """Waits for a server that is still starting."""
    while True:
        try:
            build_opener(ProxyHandler({})).open(request).close()
            return
        except URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError) or server.poll() is not None:
                raise
            time.sleep(0.1)


def _environment(store: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CAIRN_", "ANTHROPIC_"))}
    return {**inherited, "CAIRN_STORE": str(store)}


def _median_seconds(command: list[str], environment: dict[str, str]) -> float:
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        seconds.append(time.perf_counter() - start)
    return median(seconds)
