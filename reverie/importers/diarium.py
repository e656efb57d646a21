"""Diarium's JSON: a heading and HTML, dated by the writer's own clock."""

from collections.abc import Iterator

from reverie.importers.html import html_text
from reverie.importers.source import Item, Record, Source, titled
from reverie.records import Remark
from reverie.text.dates.stamps import Dates


def recognises(record: Record) -> bool:
    return "date" in record and "html" in record and not record.keys() & {"text", "content", "body"}


def read(record: Record, source: Source) -> Iterator[Item]:
    yield source.entry(
        "diarium",
        titled(record.get("heading") or "", html_text(record["html"] or "")),
        Dates(source.options.date_order).read(record["date"]),
        tags=[*(record.get("tags") or ()), *(record.get("people") or ())],
    )
    if any(record.get(name) for name in ("rating", "tracker", "location", "weather")):
        yield Remark("Diarium's ratings, trackers, places and weather were left out.")
