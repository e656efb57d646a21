"""The HTTP application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from anyio import to_thread
from fastapi import FastAPI

from cairn_api import web
from cairn_api.mcp.http import Door
from cairn_api.operations import admission
from cairn_api.operations.loading import Loader
from cairn_api.operations.metrics import Metrics
from cairn_api.routes import (
    access,
    account,
    briefings,
    cells,
    entries,
    findings,
    forgetting,
    health,
    life,
    problems,
    recall,
    transfer,
    users,
)
from cairn_api.routes.watching import Watch
from reverie import Reverie

_DESCRIPTION = """\
A personal memory that its owner can read and truly erase.

Send `Authorization: Bearer TOKEN`. The service token acts for any user, and a user's token for that user alone. \
A user comes into being at the first write. Errors are RFC 9457 problem documents."""


def create_app(reverie: Reverie, service_token: str | None = None, address: str = "127.0.0.1") -> FastAPI:
    """`address` is the IP address that it will listen on, which decides the host names that it answers to."""
    app = FastAPI(
        title="Cairn",
        description=_DESCRIPTION,
        version=version("reverie-cairn"),
        lifespan=_lifespan,
        redirect_slashes=False,  # else DELETE /tokens/ with an empty id would be sent on to revoke them all
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},  # spans hold queries
    )
    app.state.reverie, app.state.service_token = reverie, service_token
    app.state.loader, app.state.lanes = Loader(reverie.embedder), admission.new_lanes()
    app.state.metrics = Metrics(reverie, app.state.lanes)
    app.add_middleware(Watch, metrics=app.state.metrics)
    problems.install(app)
    for routes in (entries, cells, recall, findings, life, briefings, forgetting, transfer, account, users, health):
        app.include_router(routes.router)
    app.state.mcp = Door(reverie, app.state.lanes, access.user_of, service_token)
    # No GET: Cairn has nothing to announce, and a stream that stays open would hold up a shutdown.
    app.add_route("/mcp", app.state.mcp, methods=["POST", "DELETE"], include_in_schema=False)
    web.install(app, address)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = admission.THREADS  # the lanes do the limiting
    with app.state.loader:
        async with app.state.mcp.running():
            yield
