"""The page at `/` and the API's description at `/docs`: static files, and the guard that stands before everything."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from cairn_api import llm, settings
from cairn_api.routes.access import user_router
from cairn_api.web.guard import Guard
from cairn_api.web.hosts import SETTING, allowed_hosts

_STATIC = Path(__file__).with_name("static")

_router = user_router("The page")


@_router.get("/model", include_in_schema=False)
def _model() -> dict[str, str | None]:
    """The model that Send would reach, or why there is none, so that the page can say so first. Nothing is sent."""
    try:
        return {"name": llm.connect().model, "note": None}
    except llm.NoModel as error:
        return {"name": None, "note": str(error)}


def install(app: FastAPI, address: str) -> None:
    """`address` is the IP address that the server listens on. Make `app` with `docs_url=None`."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which browsers won't run
    app.add_route("/", _page, include_in_schema=False)
    app.add_route("/docs", _docs, include_in_schema=False)
    app.add_route("/docs/", _to_docs, include_in_schema=False)
    app.include_router(_router)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, hosts=allowed_hosts(address, settings.setting(SETTING)))


async def _page(_: Request) -> FileResponse:
    return FileResponse(_STATIC / "index.html")


async def _docs(_: Request) -> FileResponse:
    return FileResponse(_STATIC / "docs" / "index.html")


async def _to_docs(_: Request) -> RedirectResponse:
    return RedirectResponse("../docs")  # relative, so that it holds behind a proxy's prefix
