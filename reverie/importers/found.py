"""The stamps of what an importer has found."""

from reverie.records import Found as Found  # programs import it from here too

UNDATED = "undated"
"""In a stamp, in place of the timestamp: alone, or followed by a slash and a hash of the record's name."""


def is_undated(stamp: str) -> bool:
    """Whether nothing at all tells the entries under this stamp apart, but their text."""
    return stamp.endswith(f":{UNDATED}")


def is_named(stamp: str) -> bool:
    """Whether it holds a hash of a name, which could confirm a guess at the person's words."""
    return f":{UNDATED}/" in stamp
