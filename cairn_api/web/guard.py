"""What keeps other sites from driving Cairn, and a browser from keeping or running what a person wrote."""

from fastapi import Response
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cairn_api.routes.problems import problem
from cairn_api.web.hosts import SETTING, is_own_origin, name_of

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",  # with no policy to be had, no string can ever become markup
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_UNKNOWN_HOST = f"Cairn does not answer to the name in this request's Host header. To allow it, add it to {SETTING}."
_FOREIGN_ORIGIN = (
    "This request comes from another site's page: its Origin differs from its Host. "
    f"Behind a proxy, pass the Host header on unchanged, and add that name to {SETTING}."
)


class Guard:
    """Refuses an unknown Host or a foreign Origin, and puts the browser's rules on every reply."""

    def __init__(self, app: ASGIApp, hosts: frozenset[str] | None) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_with_rules(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**_HEADERS, "Cache-Control": caching})
            await send(message)

        await (self._refusal(Headers(scope=scope)) or self._app)(scope, receive, send_with_rules)

    def _refusal(self, headers: Headers) -> Response | None:
        host = headers.get("host", "")
        if self._hosts is not None and name_of(host) not in self._hosts:
            return problem(400, _UNKNOWN_HOST, "UnknownHost")
        if not all(is_own_origin(origin, host) for origin in headers.getlist("origin")):
            return problem(403, _FOREIGN_ORIGIN, "ForeignOrigin")
        return None
