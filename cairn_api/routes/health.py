"""What a load balancer and a monitor ask. These need no token, and tell nothing of any user."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from cairn_api.routes.access import reverie_of
from cairn_api.routes.problems import RESPONSES
from reverie.errors import ModelUnavailable

router = APIRouter(tags=["Health"])


@dataclass(frozen=True, slots=True)
class Health:
    status: str


@router.get("/healthz")
async def healthz() -> Health:
    """200 while the process serves."""
    return Health("ok")


@router.get("/readyz", responses={503: RESPONSES[503]})
async def readyz(request: Request) -> Health:
    """200 once the embedding model is loaded."""
    if not reverie_of(request).embedder.loaded:
        raise ModelUnavailable(request.app.state.loader.trouble)
    return Health("ready")


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Counts and timings, in Prometheus's text format."""
    return Response(generate_latest(request.app.state.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
