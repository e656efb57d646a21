"""The limits on what a memory takes, checked in one place for every door."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import tzinfo

from reverie.errors import InvalidInput, TooLarge
from reverie.records import Draft
from reverie.text import CUT
from reverie.times import moment

MAX_ENTRY_CHARS = 1_000_000
MAX_QUERY_CHARS = 4_000
MAX_SOURCE_ID_CHARS = 512
MAX_LABEL_CHARS = 256
MAX_TAGS = 100
MAX_BATCH = 1_000
MAX_PAGE = 1_000
MAX_PREVIEW_PAGE = 20_000  # each page reads the whole memory again, so one should nearly always do

USER_ID = r"[A-Za-z0-9][A-Za-z0-9._@+:|-]{0,79}"

_SURROGATE = re.compile("[\ud800-\udfff]")


def user_id(name: str) -> str:
    if not isinstance(name, str) or not re.fullmatch(USER_ID, name):
        raise InvalidInput("A user id is 1 to 80 ASCII letters, digits or . _ @ + : | -, and starts with no mark.")
    return name


def words(value: str, field: str, longest: int) -> str:
    """`value`, if it is text that every store can keep exactly."""
    if not isinstance(value, str):
        raise InvalidInput(f"{field} must be text.")
    if len(value) > longest:
        raise TooLarge(f"{field} has {len(value):,} characters; the limit is {longest:,}.")
    if not value.strip():
        raise InvalidInput(f"{field} is empty.")
    if "\0" in value:
        raise InvalidInput(f"{field} has a NUL character at position {value.index(chr(0))}. Remove it.")
    if found := _SURROGATE.search(value):
        raise InvalidInput(f"{field} is not valid Unicode: there is a lone surrogate at position {found.start()}.")
    return value


def entry_text(text: str) -> str:
    if not words(text, "text", MAX_ENTRY_CHARS).replace(CUT, "").strip():
        raise InvalidInput(f"text is empty: {CUT} only marks a place where words were erased.")
    return text


def author(name: str) -> str:
    """An empty name stands for no author."""
    return "" if isinstance(name, str) and not name.strip() else words(name, "author", MAX_LABEL_CHARS)


def tags(labels: Sequence[str]) -> tuple[str, ...]:
    if isinstance(labels, str) or not isinstance(labels, Sequence):
        raise InvalidInput("tags must be a list of texts.")
    if len(labels) > MAX_TAGS:
        raise TooLarge(f"There are {len(labels):,} tags; the limit is {MAX_TAGS}.")
    return tuple(dict.fromkeys(words(label, "A tag", MAX_LABEL_CHARS) for label in labels))


def draft(given: Draft, zone: tzinfo) -> Draft:
    """`given`, checked, with its time fixed in `zone` unless it has an offset of its own."""
    if given.source_id is not None:
        words(given.source_id, "source_id", MAX_SOURCE_ID_CHARS)
    if not isinstance(given.private, bool | None):
        raise InvalidInput("private must be true or false.")
    return replace(
        given,
        text=entry_text(given.text),
        occurred_at=None if given.occurred_at is None else moment(given.occurred_at, zone, field="occurred_at"),
        author=None if given.author is None else author(given.author),
        tags=None if given.tags is None else tags(given.tags),
    )


def limit(value: int, most: int = MAX_PAGE) -> int:
    if not 1 <= value <= most:
        raise InvalidInput(f"limit must be from 1 to {most:,}.")
    return value
