"""A write whose old words are still on disk answers 202, and says `scrubbed: false`."""

from typing import Any, TypeVar

from fastapi import Response
from pydantic_core import to_json, to_jsonable_python

from reverie.records import Entry, Receipt, Report, Written

Result = TypeVar("Result", Receipt, Report)


def pending(model: type) -> dict[int | str, dict[str, Any]]:
    """The route's `responses`."""
    return {202: {"model": model, "description": "Done, with `scrubbed: false`: the scrub is retried until it is done"}}


def accepted(result: Result, response: Response) -> Result:
    if not result.scrubbed:
        response.status_code = 202
    return result


def written(result: Written, response: Response) -> Entry | Response:
    if not result.scrubbed:
        body = to_json({**to_jsonable_python(result.entry), "scrubbed": False})
        return Response(body, 202, media_type="application/json")
    response.status_code = 201 if result.added else 200
    return result.entry
