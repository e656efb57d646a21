"""The two clients. They differ only in how they send and wait."""

import time
from itertools import count
from typing import Any, Self

import anyio
import httpx2

from cairn_api.client import routes
from cairn_api.client.exchange import Call, Exchange, Outcome, Result, pause_before_retry
from cairn_api.client.verbs import AsyncRemoteMemory, RemoteMemory
from reverie.errors import InvalidInput

TIMEOUT = 180.0
"""Seconds for a reply: more than a wait for a turn and then for a model."""
RETRIES = 5

_CONNECTING = 10.0


class Cairn:
    """A Cairn service, in the place of a `Reverie`. Safe to share between threads."""

    def __init__(
        self,
        url: str,
        token: str,
        *,
        timeout: float = TIMEOUT,
        retries: int = RETRIES,
        transport: httpx2.BaseTransport | None = None,
    ) -> None:
        self._http, self._retries = httpx2.Client(**_settings(url, token, timeout), transport=transport), retries

    def memory(self, user: str) -> RemoteMemory:
        return RemoteMemory(user, self._run)

    def users(self) -> list[str]:
        """This takes the service token."""
        return self._run(routes.users(), "")

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, exchange: Exchange[Result], prefix: str) -> Result:
        try:
            call = next(exchange)
            while True:
                call = exchange.send(self._send(call, prefix))
        except StopIteration as done:
            result: Result = done.value
            return result

    def _send(self, call: Call, prefix: str) -> httpx2.Response:
        attempts = count()
        while True:
            try:
                outcome: Outcome = self._http.request(**_request(call, prefix))
            except httpx2.RequestError as error:
                outcome = error
            if isinstance(outcome, httpx2.Response) and outcome.is_success:
                return outcome
            time.sleep(pause_before_retry(call, outcome, next(attempts), self._retries))


class AsyncCairn:
    """`Cairn`, with verbs to await."""

    def __init__(
        self,
        url: str,
        token: str,
        *,
        timeout: float = TIMEOUT,
        retries: int = RETRIES,
        transport: httpx2.AsyncBaseTransport | None = None,
    ) -> None:
        self._http, self._retries = httpx2.AsyncClient(**_settings(url, token, timeout), transport=transport), retries

    def memory(self, user: str) -> AsyncRemoteMemory:
        return AsyncRemoteMemory(user, self._run)

    async def users(self) -> list[str]:
        """This takes the service token."""
        return await self._run(routes.users(), "")

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _run(self, exchange: Exchange[Result], prefix: str) -> Result:
        try:
            call = next(exchange)
            while True:
                call = exchange.send(await self._send(call, prefix))
        except StopIteration as done:
            result: Result = done.value
            return result

    async def _send(self, call: Call, prefix: str) -> httpx2.Response:
        attempts = count()
        while True:
            try:
                outcome: Outcome = await self._http.request(**_request(call, prefix))
            except httpx2.RequestError as error:
                outcome = error
            if isinstance(outcome, httpx2.Response) and outcome.is_success:
                return outcome
            await anyio.sleep(pause_before_retry(call, outcome, next(attempts), self._retries))


def _settings(url: str, token: str, timeout: float) -> dict[str, Any]:
    if not url.lower().startswith(("http://", "https://")):
        raise InvalidInput("Cairn's URL starts with http:// or https://, as in http://127.0.0.1:8000.")
    if not (token := token.strip()) or not (token.isascii() and token.isprintable()):
        raise InvalidInput("The token is empty, or has characters that no token has.")
    headers = {
        "Authorization": f"Bearer {token}",
        "Content-Type": "application/json",
        "Prefer": "handling=strict",  # else a filter that the service does not know would be ignored
    }
    waits = httpx2.Timeout(timeout, connect=min(timeout, _CONNECTING), pool=None)
    return {"base_url": url, "headers": headers, "timeout": waits}


def _request(call: Call, prefix: str) -> dict[str, Any]:
    return {"method": call.method, "url": prefix + call.path, "params": call.query, "content": call.body}
