"""Google Keep in a Takeout: one JSON file a note, without an id or a zone."""

from collections.abc import Iterator

from reverie.importers.source import Item, Record, Source, titled
from reverie.text.dates.stamps import since_epoch


def recognises(record: Record) -> bool:
    return "userEditedTimestampUsec" in record or "createdTimestampUsec" in record


def read(record: Record, source: Source) -> Iterator[Item]:
    items = [item for item in record.get("listContent") or () if item.get("text", "").strip()]
    checklist = "\n".join(f"{'☑' if item.get('isChecked') else '☐'} {item['text']}" for item in items)
    # Older Takeouts have no time of creation.
    microseconds = record.get("createdTimestampUsec") or record["userEditedTimestampUsec"]
    yield source.entry(
        "keep",
        titled(record.get("title") or "", record.get("textContent") or checklist),
        since_epoch(int(microseconds) / 1e6),
        tags=[label["name"] for label in record.get("labels") or ()],
    )
