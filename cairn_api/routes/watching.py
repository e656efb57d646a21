"""Around every request: it is counted and logged, and whatever goes wrong, the client gets a problem document."""

import asyncio
import logging
import time
from http import HTTPMethod

from fastapi import HTTPException, Response
from starlette.datastructures import Headers
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cairn_api.operations.logs import log
from cairn_api.operations.metrics import Metrics
from cairn_api.routes import problems

STALLED = 30.0
"""Seconds without a byte after which a body is given up, since it holds a place in a lane."""

_FAILED = "Cairn failed in a way that it did not expect. Its log says where; `cairn doctor` checks the store."
_STOPPING = "The server is shutting down. Send the request again."


class Watch:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        exchange, began, failure = _Exchange(scope, receive, send), time.perf_counter(), None
        try:
            await self._app(scope, exchange.receive, exchange.send)
        except asyncio.CancelledError:  # only a shutdown whose grace has run out does that
            await exchange.answer(problems.problem(503, _STOPPING))
        except Exception as error:
            failure = error
            await exchange.answer(problems.problem(500, _FAILED))
        self._record(scope, exchange.status, time.perf_counter() - began, failure)

    def _record(self, scope: Scope, status: int, seconds: float, failure: Exception | None) -> None:
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
        route = getattr(scope.get("route"), "path", "/mcp" if scope["path"] == "/mcp" else "unmatched")
        self._metrics.count(method, route, status, seconds)
        troubled = (status == 429 or status >= 500) and route != "/readyz"
        level = logging.ERROR if failure else logging.WARNING if troubled else logging.INFO
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        if troubled and problems.CAUSE in scope:
            fields["cause"] = scope[problems.CAUSE]
        log.log(level, "request", exc_info=failure, extra={"fields": fields})


class _Exchange:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        self._awaits_body = True
        self._answered = False
        self.status = 0

    async def receive(self) -> Message:
        try:
            async with asyncio.timeout(STALLED if self._awaits_body and not self.status else None):
                message = await self._receive()
        except TimeoutError:
            raise HTTPException(400, f"No more of the body came for {STALLED:g} seconds.") from None
        self._awaits_body = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            if message["status"] == 413 and Headers(scope=message).get("content-type") != problems.MEDIA_TYPE:
                await self.answer(problems.body_too_large(self._scope[MAX_BODY_SIZE_SCOPE_KEY]))  # Starlette's is text
            self.status = message["status"]
        if not self._answered:
            await self._send(message)

    async def answer(self, response: Response) -> None:
        """Once a reply has begun, all that is left is to break it off, which the server does when this returns."""
        if not self.status:
            self.status, self._answered = response.status_code, True
            await response(self._scope, self._receive, self._send)
