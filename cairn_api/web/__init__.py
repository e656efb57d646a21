"""The page at `/` and the API's description at `/docs`: static files, and the guard that stands before everything."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cairn_api import settings
from cairn_api.web.guard import Guard
from cairn_api.web.hosts import SETTING, allowed_hosts

_STATIC = Path(__file__).with_name("static")


def install(app: FastAPI, address: str) -> None:
    """`address` is the IP address that the server listens on. Make `app` with `docs_url=None`."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which browsers won't run
    app.add_route("/", _page, include_in_schema=False)
    app.add_route("/docs", _docs, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, hosts=allowed_hosts(address, settings.setting(SETTING)))


async def _page(_: Request) -> FileResponse:
    return FileResponse(_STATIC / "index.html")


async def _docs(_: Request) -> FileResponse:
    return FileResponse(_STATIC / "docs" / "index.html")
