"""Make the committed runs anew. `make experiment-results` runs this."""

import argparse
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from model.experiment import cli
from model.experiment.runs import ROOT

RESULTS = ROOT / "model" / "results" / "experiment"
_START_SECONDS = 120


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gguf", type=Path, help="a chat model for the protocol suite; without one, that run is kept")
    parser.add_argument("--llama-server", default="llama-server", help="the program that serves it")
    asked = parser.parse_args()
    if asked.gguf:
        with _serving(asked.llama_server, asked.gguf) as url:
            _rerun("protocol", ["--base-url", url, "--model", asked.gguf.stem, "--max-tokens", "64"])
    for suite in ("published", "haystack"):
        _rerun(suite, ["--reader", "local"])
    if not asked.gguf:
        print("\nThe protocol run is kept as it was. To make it anew, set GGUF and LLAMA_SERVER.")


def _rerun(suite: str, flags: Sequence[str]) -> None:
    """The committed run gives way only to one that is whole."""
    with TemporaryDirectory() as folder:
        if status := cli.main(["--suite", suite, "--out", folder, *flags]):
            sys.exit(status)
        shutil.rmtree(RESULTS / suite, ignore_errors=True)
        (RESULTS / suite).mkdir(parents=True)
        for path in Path(folder).iterdir():
            shutil.copy(path, RESULTS / suite)


@contextmanager
def _serving(program: str, gguf: Path) -> Iterator[str]:
    if not (shutil.which(program) and gguf.is_file()):
        sys.exit(f"The protocol suite needs the program {program} and the file {gguf}; one of them is missing.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # With a prompt cache, the second request of each pair would be the faster one.
    flags = ["--host", "127.0.0.1", "--port", str(port), "--temp", "0", "--no-cache-prompt", "--log-disable"]
    with subprocess.Popen([program, "--model", gguf, "--alias", gguf.stem, *flags]) as server:
        try:
            yield _when_ready(server, f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


def _when_ready(server: subprocess.Popen[bytes], url: str) -> str:
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if httpx2.get(f"{url}/health", trust_env=False).is_success:
                return url
        time.sleep(0.2)
    sys.exit("llama-server did not start. Run it by hand with this model to see why.")


if __name__ == "__main__":
    main()
