"""One call to a model: retried when that is worth it, and over by its deadline."""

import re
import time
from collections.abc import Callable
from functools import partial

import httpx2

from cairn_api import network
from cairn_api.llm import replies
from cairn_api.llm.client import ModelFailure, Reply
from cairn_api.llm.settings import DEFAULT_MODEL, OPENAI_CHAT, Endpoint

PAUSES = (0.25, 0.75)
LONGEST_PAUSE = 10.0
_PASSING = (408, 409, 429, *range(500, 600))
_CAUSES = {
    400: "rejected the request (400). Check its length, CAIRN_MODEL, CAIRN_LLM_MAX_TOKENS and the account's credit",
    402: "wants payment (402). Check the account's credit and billing",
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
        raise ModelFailure(f"The model's provider {_cause(endpoint, response)}.")
    try:
        body = response.json()
    except (ValueError, RecursionError):
        raise ModelFailure(replies.MALFORMED) from None
    reply = read(body, endpoint.model)
    if not endpoint.is_anthropic:
        replies.check_read_whole(reply, f"{system} {prompt}")
    return reply


def _http(endpoint: Endpoint, tap: Callable[[bytes], None] | None) -> httpx2.Client:
    return httpx2.Client(
        verify=network.tls(),
        timeout=endpoint.timeout,
        follow_redirects=False,  # the key and the person's words go to the named host alone
        trust_env=not endpoint.is_loopback,  # nor does a proxy see what was meant to stay on this machine
        event_hooks={"request": [lambda request: tap(request.content)]} if tap else None,
    )


def _persist(send: Callable[[], httpx2.Response], deadline: float) -> httpx2.Response:
    """The rules for trying again are those of Anthropic's SDK, within one deadline."""
    attempt = partial(network.before, deadline, send, "cairn-llm")

    def has_time_for(pause: float) -> bool:
        return pause <= min(LONGEST_PAUSE, (deadline - time.monotonic()) / 2)

    for pause in PAUSES:
        try:
            response = attempt()
        except httpx2.TransportError:
            if not has_time_for(pause):
                raise
        else:
            pause = max(pause, _retry_after(response))
            if not (_may_pass(response) and has_time_for(pause)):
                return response
        time.sleep(pause)
    return attempt()


def _may_pass(response: httpx2.Response) -> bool:
    advice = response.headers.get("x-should-retry")
    return response.is_error and (advice == "true" or (advice != "false" and response.status_code in _PASSING))


def _retry_after(response: httpx2.Response) -> float:
    try:
        if milliseconds := response.headers.get("retry-after-ms"):
            return float(milliseconds) / 1000
        return float(response.headers.get("retry-after", 0))
    except ValueError:  # a date: further off than anyone waits for a briefing
        return float("inf")


def _cause(endpoint: Endpoint, response: httpx2.Response) -> str:
    """The provider's own message may quote the prompt, so it is searched and never shown."""
    status = response.status_code
    if status in (400, 403, 404) and re.search(rb"(?i)workspace[-_ ]id", response.content):
        return f"needs to know this key's workspace ({status}). Set CAIRN_LLM_WORKSPACE_ID to its id"
    if status in (400, 404, 422) and endpoint.model == DEFAULT_MODEL and not endpoint.is_anthropic:
        return (
            f"rejected a request for {DEFAULT_MODEL}, the default ({status}). Set CAIRN_MODEL to a model that this "
            "server has, and check CAIRN_LLM_BASE_URL and CAIRN_LLM_PROTOCOL"
        )
    if status == 401:
        remedy = "ANTHROPIC_API_KEY, or run `cairn key set`" if endpoint.is_anthropic else "CAIRN_LLM_API_KEY"
        return f"did not accept the key (401). Check {remedy}"
    if 300 <= status < 400:
        return f"answered with a redirect ({status}), which is never followed. Check CAIRN_LLM_BASE_URL"
    return _CAUSES.get(status, f"failed with status {status}")
