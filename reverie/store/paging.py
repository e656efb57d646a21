"""Cursors. One names the last item seen, so a list that changes meanwhile skips and repeats nothing."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from reverie.errors import InvalidInput

Item = TypeVar("Item")

_NUMBER = "(-?[0-9]{1,18})"


def cursor_at(*position: int | str) -> str:
    return "_".join(map(str, position))


def position(cursor: str, parts: int) -> tuple[int, ...]:
    return tuple(map(int, _read(cursor, "_".join([_NUMBER] * parts))))


def time_and_id(cursor: str) -> tuple[int, str]:
    time, id = _read(cursor, _NUMBER + "_([0-9a-f]{16})")
    return int(time), id


def split(rows: Sequence[Item], limit: int, cursor_of: Callable[[Item], str]) -> tuple[Sequence[Item], str | None]:
    """From `limit + 1` rows or fewer: the page, and the cursor after it."""
    return rows[:limit], cursor_of(rows[limit - 1]) if len(rows) > limit else None


def _read(cursor: str, pattern: str) -> tuple[str, ...]:
    if not (found := re.fullmatch(pattern, cursor)):
        raise InvalidInput("cursor is not one that this list gave out.")
    return found.groups()
