"""How a verb's arguments become a request, and the reply its result."""

import json
import re
import secrets
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache
from pkgutil import resolve_name
from typing import Any
from urllib.parse import quote

import httpx2
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from cairn_api.client.exchange import Call, Exchange
from reverie import validation
from reverie.errors import InvalidInput, NotFound, Unavailable
from reverie.records import Cell, Draft, Entry, Page, Preview, Receipt, Report, Settings, Skip, Written

Arguments = dict[str, Any]
Plan = Callable[[Arguments], Exchange[Any]]
"""Carries out a verb, given its arguments by name. Its paths lie under the user's prefix."""


@dataclass(frozen=True, slots=True)
class Route:
    """The plan of a verb that is one request. Arguments that the path does not name go in the body or the query.

    `gives` is the result's type, or that type's import path. `under` is the field of the reply that holds it.
    """

    line: str
    gives: Any
    under: str | None = None
    repeatable: bool = True

    def __call__(self, arguments: Arguments) -> Exchange[Any]:
        return self.result((yield self.call(arguments)))

    def call(self, arguments: Arguments) -> Call:
        method, _, template = self.line.partition(" ")
        rest = {name: value for name, value in arguments.items() if value is not None}
        path = re.sub(r"\{(\w+)\}", lambda name: _segment(rest.pop(name[1], None)), template)
        if method in ("POST", "PATCH"):
            return Call(method, path, body=_json(rest), repeatable=self.repeatable)
        return Call(method, path, query=json.loads(_json(rest)), repeatable=self.repeatable)

    def result(self, reply: httpx2.Response) -> Any:
        try:
            return _reader(self.gives).validate_python(reply.json()[self.under] if self.under else reply.json())
        except (ValueError, LookupError, TypeError):  # pydantic's message would quote the reply
            raise Unavailable(f"The reply to {self.line} is not what Cairn gives. Check the URL.") from None


_ADD = Route("POST /entries", Entry)


def observe(arguments: Arguments) -> Exchange[Entry]:
    written = yield from put({"draft": Draft(**arguments)})
    return written.entry


def put(arguments: Arguments) -> Exchange[Written]:
    draft = _only(arguments, "draft")
    reply = yield _ADD.call(_named(draft))
    return _written(reply, added=draft.source_id is None or reply.status_code == 201)


def observe_many(arguments: Arguments) -> Exchange[Report]:
    return Route("POST /entries/batch", Report)({"entries": list(map(_named, _only(arguments, "drafts")))})


def edit(arguments: Arguments) -> Exchange[Written]:
    repeatable = arguments.get("version") is None  # else a second try would find its own change, and call it stale
    return _written((yield Route("PATCH /entries/{entry_id}", Entry, None, repeatable).call(arguments)), added=False)


def cells(arguments: Arguments) -> Exchange[Page[Cell]]:
    """Words stay out of the URL, and so out of a proxy's log, where the route that takes a body will do."""
    is_search = arguments.get("q") and arguments.keys() <= {"q", "limit", "cursor"}
    return Route("POST /cells/search" if is_search else "GET /cells", Page[Cell])(arguments)


def forget_cell(arguments: Arguments) -> Exchange[Receipt]:
    renamed = {"all" if name == "everywhere" else name: value for name, value in arguments.items()}
    return Route("DELETE /cells/{cell_id}", Receipt, repeatable=False)(renamed)


def plan_forget(arguments: Arguments) -> Exchange[Preview]:
    """Without a `limit` the library gives every match, and the route only its largest page."""
    route = Route("POST /forget/preview", Preview)
    preview: Preview = yield from route(arguments)
    while preview.next_cursor and arguments.get("limit") is None:
        more: Preview = yield from route({**arguments, "cursor": preview.next_cursor})
        preview = replace(more, matches=preview.matches + more.matches)
    return preview


def set_timezone(arguments: Arguments) -> Exchange[Settings]:
    return Route("PATCH /settings", Settings)({"timezone": _only(arguments, "name")})


def export(arguments: Arguments) -> Exchange[Iterator[dict[str, Any]]]:
    reply = yield Route("GET /export", None).call(arguments)
    return map(json.loads, reply.content.splitlines())


def restore(arguments: Arguments) -> Exchange[Report]:
    if arguments.pop("progress", None):
        raise InvalidInput("The service tells no progress. Leave that argument out.")
    lines = list(arguments.pop("lines"))
    skips = [line for line in lines if isinstance(line, Skip)]
    body = b"".join(_json(line) + b"\n" for line in lines if not isinstance(line, Skip))
    reply = yield Call("POST", "/imports", {**arguments, "name": "export.jsonl"}, body)
    report: Report = Route("POST /imports", Report).result(reply)
    return replace(report, skipped=report.skipped + len(skips), skips=report.skips + skips)


def users() -> Exchange[list[str]]:
    route, found, cursor = Route("GET /v1/users", Page[dict[str, Any]]), list[str](), None
    while True:
        page = yield from route({"limit": validation.MAX_PAGE, "cursor": cursor})
        found += (user["id"] for user in page.items)
        if (cursor := page.next_cursor) is None:
            return found


def _named(draft: Draft) -> Arguments:
    """Under a `source_id`, a write that is sent twice lands once."""
    return asdict(draft if draft.source_id is not None else replace(draft, source_id=secrets.token_hex(8)))


def _written(reply: httpx2.Response, *, added: bool) -> Written:
    return Written(_ADD.result(reply), added, scrubbed=reply.status_code != 202)


def _only(arguments: Arguments, name: str) -> Any:
    if arguments.keys() != {name}:
        raise TypeError(f"This verb takes {name}, and nothing else.")
    return arguments[name]


def _segment(id: object) -> str:
    """An id such as `..` would name another route: from a deletion, the one that erases the whole person."""
    if not isinstance(id, str) or not id.strip(".") or "/" in id:
        raise NotFound("There is nothing with that id.")
    return quote(id, safe="", errors="replace")


def _json(value: object) -> bytes:
    try:
        return json.dumps(value, default=to_jsonable_python, ensure_ascii=False, allow_nan=False).encode()
    except UnicodeError:
        raise InvalidInput("A text is not valid Unicode: it has a lone surrogate.") from None
    except (ValueError, TypeError):
        raise InvalidInput("An argument is of a type that can't be sent as JSON.") from None


@cache
def _reader(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(resolve_name(kind) if isinstance(kind, str) else kind)
