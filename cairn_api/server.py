"""Running the application on a socket."""

import gc
import os
import signal
import socket
import sys
from datetime import timedelta
from threading import Timer
from urllib.parse import urlencode

import uvicorn
from fastapi import FastAPI

from cairn_api import settings
from cairn_api.app import create_app
from cairn_api.operations import logs
from reverie import Reverie
from reverie.admin import SERVICE, Admin, Tokens
from reverie.errors import Unavailable

SIGN_IN_LIFETIME = timedelta(days=7)
GRACE = 25
"""Seconds that requests get to finish at a shutdown: within the 30 that orchestrators commonly allow."""

_CLOSING = 3  # seconds more, to close the store
_KEEP_ALIVE = 75  # longer than a proxy's usual minute, so that it never reuses a connection just as that is closed
_SWITCH_INTERVAL = 0.001  # a recall gives up the interpreter's lock many times, and an import makes it wait each time


def serve(reverie: Reverie, host: str, port: int, sign_in: str | None) -> None:
    logs.configure()
    service_token = settings.setting("CAIRN_SERVICE_TOKEN")
    with _listening(host, port) as listener:
        app = create_app(reverie, service_token, listener.getsockname()[0])
        _greet(Admin(reverie).tokens, _url(listener), sign_in, has_service_token=service_token is not None)
        run(app, listener)


def run(app: FastAPI, listener: socket.socket) -> None:
    """Until SIGTERM or Ctrl-C, which let the requests under way finish."""
    config = uvicorn.Config(
        app,
        access_log=False,  # it would hold query strings
        log_config=None,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE,
        timeout_graceful_shutdown=GRACE,
    )
    server = uvicorn.Server(config)
    # Uvicorn raises these again when it is done, before the store is closed.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    sys.setswitchinterval(_SWITCH_INTERVAL)
    set_modules_aside()
    server.run([listener])
    # Python would wait for the threads of requests that were cut off. Leaving them is as safe as a kill.
    last_resort = Timer(_CLOSING, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def set_modules_aside() -> None:
    """The garbage collector would walk every module again each few dozen cold users. No entry has been read yet."""
    gc.collect()
    gc.freeze()


def _listening(host: str, port: int) -> socket.socket:
    """Bound before anything is printed, so that a busy port is a plain error and the address is the real one."""
    try:
        family, _, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        bound = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "not a host name"
        raise Unavailable(f"Can't listen on {host}:{port}: {cause}. Try another --host or --port.") from None
    # asyncio turns Nagle's delay off only on a socket that names its protocol.
    return socket.socket(family, socket.SOCK_STREAM, protocol, bound.detach())


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greet(tokens: Tokens, url: str, user: str | None, *, has_service_token: bool) -> None:
    lines = [f"Cairn is at {url}, and its API is described at {url}/docs"]
    if user:  # in the fragment, which a browser sends to no server
        fragment = urlencode({"user": user, "token": tokens.issue(user, SIGN_IN_LIFETIME).token})
        lines.append(f"Open your memory: {url}/#{fragment}")
    if not has_service_token and not tokens.page(SERVICE, 1).total:
        lines.append(f"Service token for a backend, shown this once: {tokens.issue(SERVICE).token}")
    print("\n".join(lines), flush=True)
