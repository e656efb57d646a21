"""The stamps of what an importer has found."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from reverie.records import Found as Found  # programs import it from here too

_Item = TypeVar("_Item")

UNDATED = "undated"
"""In a stamp, in place of the timestamp: alone, or followed by a slash and a hash of the record's name."""


@dataclass(frozen=True, slots=True)
class _Restamped(Found):
    former: tuple[str, ...] = ()


def with_former(item: _Item, stamps: Iterable[str]) -> _Item | Found:
    """`item`, and if it is an entry, with the other stamps under which format 1 may have stored its words."""
    if not isinstance(item, Found):
        return item
    others = tuple(stamp for stamp in dict.fromkeys(stamps) if stamp != item.stamp)
    return _Restamped(item.draft, item.place, item.stamp, item.note, others)


def former_stamps(item: Found) -> tuple[str, ...]:
    return item.former if isinstance(item, _Restamped) else ()


def is_undated(stamp: str) -> bool:
    """Whether nothing at all tells the entries under this stamp apart, but their text."""
    return stamp.endswith(f":{UNDATED}")


def is_named(stamp: str) -> bool:
    """Whether it holds a hash of a name, which could confirm a guess at the person's words."""
    return f":{UNDATED}/" in stamp
