"""What a load balancer asks. These need no token, and tell nothing of any user."""

from dataclasses import dataclass

from fastapi import APIRouter, Request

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
        raise ModelUnavailable(request.app.state.model_trouble or "The embedding model is still loading.")
    return Health("ready")
