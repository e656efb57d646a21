"""The HTTP application, put together."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from threading import Thread

from fastapi import FastAPI

from cairn_api.routes import account, briefings, cells, entries, forgetting, health, problems, recall, transfer
from cairn_api.routes.access import MAX_BODY_BYTES
from reverie import Reverie
from reverie.errors import ModelUnavailable

_DESCRIPTION = """\
A personal memory that its owner can read and truly erase.

Send `Authorization: Bearer TOKEN`. The service token acts for any user, and a user's token for that user alone. \
A user comes into being at the first write. Errors are RFC 9457 problem documents."""


def create_app(reverie: Reverie, service_token: str | None = None) -> FastAPI:
    app = FastAPI(
        title="Cairn",
        description=_DESCRIPTION,
        version=version("reverie-cairn"),
        lifespan=_lifespan,
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},  # spans hold queries
    )
    app.state.reverie, app.state.service_token, app.state.model_trouble = reverie, service_token, None
    problems.install(app)
    for routes in (entries, cells, recall, briefings, forgetting, transfer, account, health):
        app.include_router(routes.router)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    Thread(target=_load_model, args=(app,), name="cairn-model", daemon=True).start()
    yield


def _load_model(app: FastAPI) -> None:
    """In the background, so that health, listing, export and deletion answer meanwhile, or without it."""
    try:
        app.state.reverie.embedder.load()
    except ModelUnavailable as error:
        app.state.model_trouble = str(error)
        logging.getLogger("cairn").error("%s", error)
