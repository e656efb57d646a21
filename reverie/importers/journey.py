"""Journey's export: one JSON file an entry, in HTML or, in older ones, Markdown."""

from collections.abc import Iterator

from reverie.importers.html import html_text
from reverie.importers.markdown import plain_text
from reverie.importers.source import Item, Record, Source
from reverie.text.dates.stamps import since_epoch, zone_or_none


def recognises(record: Record) -> bool:
    return "date_journal" in record


def read(record: Record, source: Source) -> Iterator[Item]:
    text = record.get("text") or ""
    is_html = record.get("type") == "html" or text.lstrip().startswith(("<p>", "<p ", "<div"))
    yield source.entry(
        "journey",
        html_text(text) if is_html else plain_text(text),
        since_epoch(int(record["date_journal"]) / 1000),
        id=record.get("id"),
        zone=zone_or_none(record.get("timezone")),
        tags=record.get("tags") or (),
    )
