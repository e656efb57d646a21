"""Day One's JSON: Markdown with escaped punctuation, dated in UTC beside the zone in which it was written."""

import json
import re
from collections.abc import Iterator

from reverie.importers.markdown import plain_text
from reverie.importers.source import Item, Record, Source
from reverie.text.dates.stamps import Dates, zone_or_none

_CODE = re.compile(r"```[^`]*```|`[^`\n]+`")
_ESCAPE = re.compile(r"\\([!-/:-@\[-_{-~])")


def recognises(record: Record) -> bool:
    return "creationDate" in record and ("uuid" in record or "timeZone" in record)


def read(record: Record, source: Source) -> Iterator[Item]:
    # Day One escapes punctuation inside code too, where Markdown would leave the backslash standing.
    markdown = _CODE.sub(lambda code: _ESCAPE.sub(r"\1", code[0]), record.get("text") or _rich_text(record))
    yield source.entry(
        "dayone",
        plain_text(markdown),
        Dates().read(record.get("creationDate")),
        id=record.get("uuid"),
        zone=zone_or_none(record.get("timeZone")) or zone_or_none((record.get("location") or {}).get("timeZoneName")),
        tags=record.get("tags") or (),
    )


def _rich_text(record: Record) -> str:
    """Some entries have only this second copy of their text."""
    contents = json.loads(record.get("richText") or "{}").get("contents", ())
    return "".join(run.get("text", "") for run in contents)
