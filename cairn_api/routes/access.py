"""Who may act for which user, and what every route under a user shares."""

import hmac
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.types import Receive, Scope, Send

from cairn_api.operations.admission import LANE_OF, Lane
from cairn_api.routes.parsing import CheckedRequest
from cairn_api.routes.problems import RESPONSES
from reverie import Memory, Reverie, validation
from reverie.admin import SERVICE, Admin
from reverie.errors import InvalidInput

MAX_BODY_BYTES = 16 << 20
MAX_QUESTION_BYTES = 64 << 10  # room for the longest query with every character escaped

TIME = "ISO 8601. A time without an offset, or a bare date, is in the user's zone."
TAGS = "Only the entries that have each of these tags, in any case."
AUTHOR = "Only the entries by this author, in any case; if empty, those that have none."


class GuardedRoute(APIRoute):
    """Checks the token and waits for a turn before the body is read. The turn lasts until the reply is out."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if self.methods and request.method not in self.methods:  # FastAPI answers 405
            await super().handle(scope, receive, send)
            return
        user = request.path_params.get("user", SERVICE)  # a route about everyone is for the service alone
        if await _owner(request) not in (SERVICE, user):
            raise HTTPException(
                403, "This token is for another user." if user != SERVICE else "This takes the service token."
            )
        if "handling=strict" in request.headers.get("prefer", ""):
            self._refuse_unknown_parameters(request)
        async with lane(request, LANE_OF.get(self.name, "plain")).admit(user):
            await super().handle(scope, receive, send)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()
        if self.body_field is None:
            return handler
        check = partial(self.body_field.validate, loc=("body",))

        async def checking(request: Request) -> Response:
            return await handler(CheckedRequest(request, check))

        return checking

    def _refuse_unknown_parameters(self, request: Request) -> None:
        """A client asks for this as RFC 7240 says. It is not the default, since older programs may send others."""
        known = [field.alias for field in self.dependant.query_params]
        if not request.query_params.keys() <= set(known):
            raise InvalidInput(f"The query has an unknown parameter. This route takes: {', '.join(known) or 'none'}.")


def user_router(tag: str, prefix: str = "/v1/users/{user}") -> APIRouter:
    """A router under `/v1/users/{user}`. No route can be added to it without the token check."""
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=GuardedRoute,
        dependencies=[Depends(HTTPBearer(auto_error=False))],  # only describes the scheme
        responses=RESPONSES,
        max_body_size=MAX_BODY_BYTES,
    )


def reverie_of(request: Request) -> Reverie:
    reverie: Reverie = request.app.state.reverie
    return reverie


def lane(request: Request, name: str) -> Lane:
    lanes: dict[str, Lane] = request.app.state.lanes
    return lanes[name]


async def user_of(request: Request) -> str:
    """For a door whose path names no user, so that the token must."""
    if (owner := await _owner(request)) == SERVICE:
        raise HTTPException(403, "This takes a user's own token, which says whose memory it is. See `cairn token`.")
    return owner


async def _owner(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    secret = secret.strip() if scheme.lower() == "bearer" else ""
    configured: str | None = request.app.state.service_token
    if secret and configured and hmac.compare_digest(secret.encode("latin-1"), configured.encode(errors="replace")):
        return SERVICE
    if secret:
        async with lane(request, "token").admit():
            if owner := await run_in_threadpool(Admin(reverie_of(request)).tokens.owner, secret):
                return owner
    detail = "The token is unknown, expired or revoked." if secret else "Send a token: Authorization: Bearer TOKEN."
    raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


async def _memory(
    request: Request,
    user: Annotated[str, Path(examples=["me"], json_schema_extra={"pattern": f"^{validation.USER_ID}$"})],
) -> Memory:
    return reverie_of(request).memory(user)


UserMemory = Annotated[Memory, Depends(_memory)]
Limit = Annotated[int, Query(ge=1, le=validation.MAX_PAGE)]
Cursor = Annotated[str | None, Query(description="The `next_cursor` of the page before.")]
Time = Annotated[str | None, Query(description=TIME)]
