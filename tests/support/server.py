"""`cairn serve` as a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2

SERVICE_TOKEN = "service-token-for-tests"
CAIRN = [sys.executable, "-m", "cairn_api.cli"]


class Server:
    """`log` is all that it has printed. `client(user)` is rooted at that user's routes."""

    def __init__(self, location, *arguments, **env):
        self._command = [*CAIRN, "serve", "--port", "0", *arguments]
        self._env = {**os.environ, "CAIRN_STORE": str(location), "CAIRN_SERVICE_TOKEN": SERVICE_TOKEN, **env}

    def __enter__(self):
        descriptor, name = tempfile.mkstemp(prefix="cairn-log-")
        self._log = Path(name)
        self.process = subprocess.Popen(self._command, env=self._env, stdout=descriptor, stderr=descriptor)
        os.close(descriptor)
        self.url = self._until(lambda: re.search(r"Cairn is at (http://[^,\s]+)", self.log))[1]
        self._until(lambda: httpx2.get(f"{self.url}/healthz", timeout=60, trust_env=False).is_success)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self._log.unlink()

    @property
    def log(self):
        return self._log.read_text()

    @property
    def sign_in_link(self):
        return re.search(r"Open your memory: (\S+)", self.log)[1]

    def client(self, user="me", token=SERVICE_TOKEN):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx2.Client(base_url=f"{self.url}/v1/users/{user}", headers=headers, timeout=120, trust_env=False)

    def _until(self, probe):
        deadline = time.monotonic() + 90
        while not (found := probe()):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.02)
        return found
