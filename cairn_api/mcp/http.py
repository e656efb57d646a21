"""MCP over streamable HTTP. A user's token decides whose memory it is."""

import hmac
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from fastapi import HTTPException, Request
from mcp.server.auth.middleware.auth_context import AuthContextMiddleware
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.mcpserver import Context
from mcp.server.transport_security import TransportSecuritySettings
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import Receive, Scope, Send

from cairn_api.mcp.server import Server
from cairn_api.operations.admission import LANE_OF_TOOL, Lane, lane_of_question
from reverie import Memory, Reverie
from reverie.errors import Unavailable

MAX_BODY_BYTES = 256 << 10  # the SDK parses on the event loop


class Door:
    """An ASGI application, which serves while `running` is entered. `user_of` checks a request's token."""

    def __init__(
        self,
        reverie: Reverie,
        lanes: Mapping[str, Lane],
        user_of: Callable[[Request], Awaitable[str]],
        service_token: str | None,
    ) -> None:
        self._reverie, self._lanes, self._user_of = reverie, lanes, user_of
        self._key = hmac.digest(service_token.encode(errors="replace"), b"mcp", "sha256") if service_token else None

    def running(self) -> AbstractAsyncContextManager[None]:
        server = Server(self._turn, self._key, sets_up_logging=False)
        # Cairn's own guard has checked Host and Origin, and knows the names that it may answer to.
        server.streamable_http_app(transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False))
        handle = AuthContextMiddleware(server.session_manager.handle_request)
        self._app = RequestBodyLimitMiddleware(handle, MAX_BODY_BYTES)
        return server.session_manager.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        user = await self._user_of(Request(scope))
        # The SDK binds a session, and a question to the person, to this identity.
        scope["user"] = AuthenticatedUser(AccessToken(token="", client_id=user, subject=user, scopes=[]))
        await self._app(scope, receive, send)

    @asynccontextmanager
    async def _turn(self, context: Context, tool: str, arguments: Mapping[str, Any]) -> AsyncIterator[Memory]:
        request = context.request_context.request
        assert request is not None
        user: str = request.user.username
        lane = await lane_of_question(arguments["question"]) if tool == "answer" else None
        try:
            async with self._lanes[lane or LANE_OF_TOOL.get(tool, "plain")].admit(user):
                yield self._reverie.memory(user)
        except HTTPException as refusal:
            raise Unavailable(refusal.detail) from None
