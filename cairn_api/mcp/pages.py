"""Cutting any result into pages of a stated size.

A result is a tree of JSON. Its rows are the objects in its lists that hold no rows themselves: hits, matches, lines.
A page is the same tree with a run of its rows, so every page has the shape of the whole.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple
from zlib import crc32

from pydantic_core import to_json, to_jsonable_python

from reverie.errors import InvalidInput

MAX_BYTES = 20_000
"""Of a result's JSON in UTF-8. Bytes follow a model's tokens more closely than characters do, in any script."""
MAX_FIELD_BYTES = 2_000

Json = dict[str, Any]

_CURSOR = re.compile(r"([\w-]*)~([0-9]{1,6})~([0-9a-f]{8})")


class Cursor(NamedTuple):
    """`inner` is the verb's own cursor. `skip` rows of its page were shown, and `check` sums their ids up."""

    inner: str | None = None
    skip: int = 0
    check: str = "0" * 8

    @classmethod
    def read(cls, text: str | None) -> "Cursor":
        if not text:
            return cls()
        if not (found := _CURSOR.fullmatch(text)):
            raise InvalidInput("cursor is not one that this tool gave out.")
        return cls(found[1] or None, int(found[2]), found[3])

    def __str__(self) -> str:
        return f"{self.inner or ''}~{self.skip}~{self.check}"


def page_of(result: object, cursor: Cursor) -> tuple[Json, list[Json]]:
    """The page, and its rows as they were before any field was clipped."""
    whole: Json = to_jsonable_python(result)
    rows, clipped = list(_rows(whole)), _clipped(whole)
    # If rows came or went since the last page, starting again repeats a few, where going on might skip some.
    first = cursor.skip if cursor.check == _check(rows[: cursor.skip]) else 0

    def ending_at(end: int) -> Json:
        after = Cursor(whole["next_cursor"]) if whole.get("next_cursor") else None
        after = Cursor(cursor.inner, end, _check(rows[:end])) if end < len(rows) else after
        return {**_with_rows(clipped, range(first, end), count()), "next_cursor": after and str(after)}

    ends = range(first + 1, len(rows) + 1)
    end = first + max(bisect_right(ends, MAX_BYTES, key=lambda end: len(to_json(ending_at(end)))), 1)
    return ending_at(end), rows[first:end]


def fitting(text: str, most: int) -> str:
    """The longest start of `text` that takes at most `most` bytes as JSON."""
    return text[: bisect_right(range(1, min(len(text), most) + 1), most, key=lambda end: len(to_json(text[:end])))]


def _holds_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _rows(node: Json) -> Iterator[Json]:
    for child in (child for value in node.values() if _holds_rows(value) for child in value):
        yield from _rows(child) if any(map(_holds_rows, child.values())) else [child]


def _with_rows(node: Json, wanted: range, places: Iterator[int]) -> Json:
    def kept(children: list[Json]) -> Iterator[Json]:
        for child in children:
            if not any(map(_holds_rows, child.values())):
                yield from [child] if next(places) in wanted else []
            elif any(map(_holds_rows, (part := _with_rows(child, wanted, places)).values())):
                yield part

    return {name: list(kept(value)) if _holds_rows(value) else value for name, value in node.items()}


def _clipped(node: Json) -> Json:
    """An object names its fields that were cut short in `clipped`."""
    short: Json = {}
    for name, value in node.items():
        if _holds_rows(value):
            short[name] = list(map(_clipped, value))
        elif isinstance(value, dict):
            short[name] = _clipped(value)
        elif len(to_json(value)) <= MAX_FIELD_BYTES:
            short[name] = value
        else:
            short[name] = fitting(value, MAX_FIELD_BYTES) if isinstance(value, str) else _first_few(value)
            short.setdefault("clipped", []).append(name)
    return short


def _first_few(values: list[Any]) -> list[Any]:
    ends = range(1, len(values) + 1)
    return values[: bisect_right(ends, MAX_FIELD_BYTES, key=lambda end: len(to_json(values[:end])))]


def _check(rows: list[Json]) -> str:
    ids = [row.get("ref") or row.get("id") or row.get("entry_id") for row in rows]
    return f"{crc32(to_json(ids)) if ids else 0:08x}"
