"""Servers that start quickly: each is forked from a process that has already imported Cairn and loaded the model."""

import multiprocessing
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

_WARM = "model.drills.warm"


@contextmanager
def forked_server(location: str) -> Iterator[tuple[BaseProcess, str]]:
    """The process and its URL. A request that comes early waits in the socket's backlog."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([_WARM])
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        process = context.Process(target=_serve, args=(location, listener), daemon=True)
        process.start()
    try:
        yield process, url
    finally:
        process.kill()
        process.join()


def _serve(location: str, listener: socket.socket) -> None:
    from model.drills.warm import serve

    serve(location, listener)
