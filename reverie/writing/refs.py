"""Refs: how a preview names a part of an entry without quoting it."""

import re
from typing import NamedTuple

from reverie.errors import InvalidInput

_REF = re.compile(r"([0-9a-f]{16})\.([0-9a-f]{16})\.(sentence|tag|author|source_id|entry)\.([0-9]{1,9})-([0-9]{1,9})")


class Ref(NamedTuple):
    """A part of one version of an entry. `start` and `end` bound text to cut; for a tag, `start` is its place."""

    entry_id: str
    version: str
    part: str
    start: int = 0
    end: int = 0

    def __str__(self) -> str:
        return f"{self.entry_id}.{self.version}.{self.part}.{self.start}-{self.end}"


def read_ref(text: str) -> Ref:
    if not isinstance(text, str) or not (found := _REF.fullmatch(text)):
        raise InvalidInput("A ref is not one that a preview gave out.")
    return Ref(found[1], found[2], found[3], int(found[4]), int(found[5]))
