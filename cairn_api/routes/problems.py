"""Errors become HTTP here, and only here: RFC 9457 problem documents that never echo what was sent."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY

from reverie import errors

MEDIA_TYPE = "application/problem+json"
CAUSE = "cairn.cause"
"""Where a request's scope keeps the reason for an error, for the log."""

_STATUSES = {
    errors.TooLarge: 413,
    errors.InvalidInput: 422,
    errors.Denied: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Unavailable: 503,
}
_UNREADABLE = "The body can't be read as JSON: it is not UTF-8, is nested too deeply, or has a number that is too long."
_MEANINGS = {
    400: "The request can't be read",
    401: "The token is missing or unknown",
    403: "The token is another user's",
    404: "Nothing has that id",
    409: "It does not fit what the memory holds now",
    413: "It is over a limit",
    422: "A value is not valid",
    429: "This user has too much under way; see Retry-After",
    503: "The store or the model is not available, or the server is overloaded; see Retry-After",
}


class Problem(BaseModel):
    """`code` names the kind of error for a program; `count` comes with a cell that stands in several entries."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str
    count: int | None = None


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"description": meaning, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for status, meaning in _MEANINGS.items()
}


def problem(
    status: int,
    detail: str,
    code: str | None = None,
    headers: Mapping[str, str] | None = None,
    count: int | None = None,
) -> Response:
    title = HTTPStatus(status).phrase
    body = Problem(title=title, status=status, detail=detail, code=code or title.replace(" ", ""), count=count)
    retry = {"Retry-After": "1"} if status in (429, 503) else {}
    return Response(json.dumps(body.model_dump(exclude_none=True)), status, {**retry, **(headers or {})}, MEDIA_TYPE)


def body_too_large(limit: int) -> Response:
    return problem(
        413, f"The body is too large; the limit for this route is {limit:,} bytes.", errors.TooLarge.__name__
    )


def install(app: FastAPI) -> None:
    @app.exception_handler(errors.ReverieError)
    async def from_reverie(request: Request, error: errors.ReverieError) -> Response:
        request.scope[CAUSE] = str(error)
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        return problem(status, str(error), type(error).__name__, count=getattr(error, "count", None))

    @app.exception_handler(HTTPException)
    async def from_http(request: Request, error: HTTPException) -> Response:
        if error.status_code == 413:
            return body_too_large(request.scope[MAX_BODY_SIZE_SCOPE_KEY])
        if isinstance(error.__cause__, errors.ReverieError):  # FastAPI wraps whatever reading a body raises
            return await from_reverie(request, error.__cause__)
        if isinstance(error.__cause__, RequestValidationError):
            return await from_validation(request, error.__cause__)
        if isinstance(error.__cause__, RecursionError | ValueError):  # FastAPI would say only that parsing failed
            return problem(422, _UNREADABLE, errors.InvalidInput.__name__)
        request.scope[CAUSE] = str(error.detail)
        return problem(error.status_code, str(error.detail), headers=error.headers)

    @app.exception_handler(RequestValidationError)
    async def from_validation(_: Request, error: RequestValidationError) -> Response:
        faults = error.errors()[:5]
        kind = errors.TooLarge if faults[0]["type"] == "too_long" else errors.InvalidInput
        return problem(_STATUSES[kind], " ".join(map(_fault, faults)), kind.__name__)


def _fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not valid JSON, at character {fault['loc'][-1]}."
    if fault["loc"] == ("body",) and fault["type"] != "value_error":
        return "The body must be a JSON object, sent with Content-Type: application/json."
    where = ".".join(str(part)[:40] for part in fault["loc"][1:]).encode(errors="replace").decode() or "body"
    if fault["type"] == "too_long":
        return f"{where} has too many items; the limit is {fault['ctx']['max_length']:,}."
    return f"{where}: {fault['msg']}."
