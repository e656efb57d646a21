"""One call to a model: retried when that is worth it, and over by its deadline."""

import ssl
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from threading import Thread

import httpx2

from cairn_api.llm import replies
from cairn_api.llm.client import ModelFailure, Reply
from cairn_api.llm.settings import OPENAI_CHAT, Endpoint

PAUSES = (0.25, 0.75)
LONGEST_PAUSE = 10.0
_PASSING = (408, 429, 500, 502, 503, 504, 529)
_CAUSES = {
    400: "rejected the request (400). Check its length, CAIRN_MODEL and the account's credit",
    403: "denied this key access (403)",
    404: "knows no such model or path (404). Check CAIRN_MODEL, CAIRN_LLM_BASE_URL and CAIRN_LLM_PROTOCOL",
    413: "found the request too large (413)",
    429: "is limiting the rate of requests (429). Try again later",
    529: "is overloaded (529). Try again later",
}


def exchange(
    endpoint: Endpoint, *, system: str, prompt: str, max_tokens: int, tap: Callable[[bytes], None] | None = None
) -> Reply:
    """Ask `endpoint`. `tap` sees the body of each request as it leaves."""
    if endpoint.protocol == OPENAI_CHAT:
        from cairn_api.llm.openai_chat import post

        read = replies.from_chat_completion
    else:
        from cairn_api.llm.anthropic_messages import post  # the SDK takes seconds to import

        read = replies.from_message

    deadline = time.monotonic() + endpoint.timeout
    try:
        with _http(endpoint, tap) as http:
            response = _persist(partial(post, http, endpoint, system, prompt, max_tokens), deadline)
    except (TimeoutError, httpx2.TimeoutException):
        raise ModelFailure(
            f"The model timed out after {endpoint.timeout:g} seconds. CAIRN_LLM_TIMEOUT sets that limit."
        ) from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError):
        raise ModelFailure(f"The model at {endpoint.host} is unreachable, or broke the connection.") from None
    if not response.is_success:
        raise ModelFailure(f"The model's provider {_cause(endpoint, response.status_code)}.")
    try:
        body = response.json()
    except (ValueError, RecursionError):
        raise ModelFailure(replies.MALFORMED) from None
    return read(body, endpoint.model)


def _http(endpoint: Endpoint, tap: Callable[[bytes], None] | None) -> httpx2.Client:
    return httpx2.Client(
        verify=_tls(),
        timeout=endpoint.timeout,
        follow_redirects=False,  # the key and the person's words go to the named host alone
        trust_env=not endpoint.is_loopback,  # nor does a proxy see what was meant to stay on this machine
        event_hooks={"request": [lambda request: tap(request.content)]} if tap else None,
    )


@cache
def _tls() -> ssl.SSLContext:
    """Reading the certificates costs more than all the rest of a call."""
    return httpx2.create_ssl_context()


def _persist(send: Callable[[], httpx2.Response], deadline: float) -> httpx2.Response:
    response = _before(deadline, send)
    for pause in PAUSES:
        pause = max(pause, _retry_after(response))
        if response.status_code not in _PASSING or pause > min(LONGEST_PAUSE, (deadline - time.monotonic()) / 2):
            break
        time.sleep(pause)
        response = _before(deadline, send)
    return response


def _before(deadline: float, send: Callable[[], httpx2.Response]) -> httpx2.Response:
    """A socket's time-out starts again with each byte and does not cover name look-up, so wait on a thread instead."""
    outcome: Future[httpx2.Response] = Future()

    def work() -> None:
        try:
            outcome.set_result(send())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=work, name="cairn-llm", daemon=True).start()
    return outcome.result(deadline - time.monotonic())


def _retry_after(response: httpx2.Response) -> float:
    try:
        return float(response.headers.get("retry-after", 0))
    except ValueError:  # a date: further off than anyone waits for a briefing
        return float("inf")


def _cause(endpoint: Endpoint, status: int) -> str:
    if status == 401:
        remedy = "ANTHROPIC_API_KEY, or run `cairn key set`" if endpoint.is_anthropic else "CAIRN_LLM_API_KEY"
        return f"did not accept the key (401). Check {remedy}"
    if 300 <= status < 400:
        return f"answered with a redirect ({status}), which is never followed. Check CAIRN_LLM_BASE_URL"
    return _CAUSES.get(status, f"failed with status {status}")
