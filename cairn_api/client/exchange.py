"""One request, its retries and its errors.

Nothing here does any I/O. An `Exchange` yields what it wants done, so the sync and the async client share all of it.
"""

import random
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx2

from reverie import errors

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Call:
    """`repeatable` says that it may be sent again when nobody knows whether it was carried out."""

    method: str
    path: str
    query: Mapping[str, Any] = field(default_factory=dict)
    body: bytes | None = None
    repeatable: bool = True


Outcome = httpx2.Response | httpx2.RequestError
Exchange = Generator[Call, httpx2.Response, Result]
"""Yields calls, is sent the successful reply to each, and returns the verb's result."""

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 60.0
_TURNED_AWAY = (429, 503)
_LOST_BY_A_PROXY = (502, 504)
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)
_BY_STATUS: dict[int, type[errors.ReverieError]] = {
    400: errors.InvalidInput,
    401: errors.Denied,
    403: errors.Denied,
    413: errors.TooLarge,
}


def pause_before_retry(call: Call, outcome: Outcome, attempt: int, retries: int) -> float:
    """Seconds to wait after a failed attempt, which counts from 0. Raises its error if there is to be no other."""
    status = outcome.status_code if isinstance(outcome, httpx2.Response) else None
    not_done = status in _TURNED_AWAY or isinstance(outcome, _NEVER_SENT)
    unknown = not not_done and status in (None, *_LOST_BY_A_PROXY)
    asked = _retry_after(outcome)
    if attempt < retries and asked <= _LONGEST_PAUSE and (not_done or (unknown and call.repeatable)):
        # The random part keeps clients that were turned away together from coming back together.
        return asked + random.uniform(0.5, 1) * min(_FIRST_PAUSE * 2.0 ** min(attempt, 10), _LONGEST_PAUSE)
    if unknown:
        cause = f"status {status}" if status else type(outcome).__name__
        raise errors.Unavailable(f"No reply came from Cairn ({cause}). The request may have been carried out.")
    if isinstance(outcome, httpx2.Response):
        raise _error(outcome)
    raise errors.Unavailable(f"Cairn can't be reached: {str(outcome) or type(outcome).__name__}. Check its URL.")


def _retry_after(outcome: Outcome) -> float:
    value = outcome.headers.get("retry-after", "") if isinstance(outcome, httpx2.Response) else ""
    try:
        seconds = (
            int(value) if value.isdecimal() else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        )
    except (ValueError, TypeError):
        return 0
    return max(seconds, 0)


def _error(reply: httpx2.Response) -> errors.ReverieError:
    """The error that `Memory` raised in the service, by the problem document's `code`."""
    try:
        problem = reply.json()
        code, detail = str(problem["code"]), str(problem["detail"])
    except (ValueError, LookupError, TypeError):
        return errors.Unavailable(f"The reply, with status {reply.status_code}, is not Cairn's. Check the URL.")
    kind = getattr(errors, code, None)
    if kind is errors.SharedCell:
        return errors.SharedCell(problem["count"])
    if isinstance(kind, type) and issubclass(kind, errors.ReverieError):
        return kind(detail)
    return _BY_STATUS.get(reply.status_code, errors.Unavailable)(detail)
