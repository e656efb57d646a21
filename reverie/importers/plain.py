"""Records of no known app, from JSON, JSON Lines or CSV, read by the usual names of their fields."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from reverie.errors import InvalidInput
from reverie.importers.found import Found
from reverie.importers.source import (
    IN_TRASH,
    Item,
    Record,
    Source,
    identifier,
    is_trash_field,
    is_trashed,
    is_yes,
    listed,
    titled,
)
from reverie.records import Remark
from reverie.text.dates.stamps import is_only_a_date, tidy, zone_or_none

# In order of preference.
_TEXT = ["text", "content", "body", "entry", "note", "notes", "message", "memory", "journal", "diary", "description"]
_TEXT += ["comment", "comments", "tekst", "notitie", "inhalt", "eintrag", "notiz", "texte", "contenu", "texto"]
_TEXT += ["contenido", "nota", "testo"]
DATE = ["occurred_at", "datetime", "date_time", "date", "entry_date", "timestamp", "created_at", "created"]
DATE += ["creation_date", "date_created", "created_date", "create_time", "datum", "fecha"]
_TIME = ("time", "tijd", "uhrzeit", "zeit", "heure", "hora")
_TITLE = ("title", "subject", "heading", "titel", "titre", "título", "titolo")
_TAGS = ("tags", "tag", "labels", "categories", "category")
_IDS = ("uuid", "guid", "id", "entry_id")
_ZONES = ("timezone", "time_zone", "tz")
_READ = {*_TIME, *_TITLE, *_TAGS, *_IDS, *_ZONES, "source_id", "author", "private", "is_private", "metadata", "meta"}
_READ |= {"year", "month", "day"}
_UNIQUE_ID = re.compile(r"(?i)[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}|(?=.*[a-f])[0-9a-f]{24}")


def no_text(names: Sequence[str]) -> str:
    seen = f" in {listed(names)}" if names else ""
    return f'No text was found{seen}. Name the column or field that holds the entries "text".'


def field_name(name: object) -> str:
    """`Created At`, `createdAt` and `created_at (UTC)` are one name."""
    words = re.sub(r"\([^()]*\)", "", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(name)[:100]))
    return re.sub(r"[\W_]+", "_", words.lower()).strip("_")


def text_fields(names: Collection[str]) -> list[str]:
    """Those that may hold an entry, best first: `text`, or failing such a name, `journal_text`."""
    known = [name for name in _TEXT if name in names]
    return known or [name for name in names if name.rpartition("_")[2] in _TEXT[:6]]


def read(records: Sequence[tuple[str, Record]], source: Source, *, exact: bool) -> Iterator[Item]:
    """With `exact`, not a space of the text changes."""
    rows = [(where, _by_name(record)) for where, record in records]
    names = dict.fromkeys(name for _, row in rows for name in row)
    if not (texts := text_fields(names)):
        raise InvalidInput(no_text([name for name in names if name != "private"]))
    dated_by = _date_fields([row for _, row in rows], texts)
    dates = source.dates([(where, _written_date(row, dated_by)) for where, row in rows])

    def entry(row: Record, at: Source) -> Item:
        if is_trashed(row):
            return at.skip(IN_TRASH)
        written = _written_date(row, dated_by)
        when = dates.read(written) if written or (dated_by and not row.get("source_id")) else None
        text = _first(row, texts) or ""
        if not exact:  # a spreadsheet may have a column of notes beside its entries
            text = "\n\n".join(dict.fromkeys(row[name] for name in texts if row[name]))
        elif isinstance(text, list):
            text = "\n".join(text)
        if not row.keys() & {"source_id", "occurred_at"}:  # these are Cairn's own fields, whose text is complete
            text = titled(str(_first(row, _TITLE) or ""), text)
        return as_entry(row, text, when, at, exact=exact)

    yield from source.each(rows, entry)
    if not dated_by:
        yield Remark("Records from a file that has no dates were dated at the time of their first import.")
    filled = {name: None for _, row in rows for name, value in row.items() if value not in (None, "", [], {})}
    used = {*_READ, *texts, *dated_by}
    if unread := [name for name in filled if name not in used and not is_trash_field(name)]:
        yield Remark(f"These fields were left out: {listed(unread)}.")


def as_entry(row: Record, text: str, when: datetime | None, source: Source, *, exact: bool) -> Item:
    """An entry with the ids, tags and other fields of its row. A `source_id` is the caller's, and is kept as it is."""
    other_id = identifier(_first(row, _IDS))
    author = row.get("author")
    item = source.entry(
        "table",
        text,
        when,
        id=unique_id(other_id),
        name=other_id,
        zone=zone_or_none(_first(row, _ZONES)),
        tags=tags_in(_first(row, _TAGS)),
        author=tidy(author) or None if isinstance(author, str) else None,
        private=None if row.get("private") is None else is_private(row["private"]),
        exact=exact,
    )
    if isinstance(item, Found) and (own_id := identifier(row.get("source_id"))):
        return Found(replace(item.draft, source_id=own_id), item.place)
    return item


def unique_id(written: str) -> str | None:
    """A row number is no id: the next file has the same ones, and an inserted row shifts them."""
    return written if _UNIQUE_ID.fullmatch(written) else None


def tags_in(value: Any) -> list[str]:
    if isinstance(value, str):
        return [tag.strip(" #[]\"'") for tag in re.split(r"[,;|]| (?=#)", value)]
    tags = value if isinstance(value, list) else ()
    named = (tag.get("name") if isinstance(tag, dict) else tag for tag in tags)
    return [str(tag) for tag in named if isinstance(tag, str | int | float)]


def is_private(value: Any) -> bool:
    """Anything but a plain no counts as a yes: the other mistake would send the entry to a model."""
    return is_yes(value)


def _by_name(record: Record) -> Record:
    nested = _first(record, ("metadata", "meta"))
    row: Record = {}
    for written, value in [*record.items(), *(nested.items() if isinstance(nested, dict) else ())]:
        name = field_name(written)
        if re.search(r"(?i)(?:\b|_)utc\b", written) and re.search(r"[ T]\d\d?:[\d:.]+$", str(value)[:100]):
            value = f"{value}Z"
        row.setdefault(name.removesuffix("_utc"), value)
    if all(row.get(part) for part in ("year", "month", "day")):
        row.setdefault("date", f"{row['year']}-{row['month']}-{row['day']}")
    return row | {"private": _first(row, ("private", "is_private"))}


def _first(row: Record, names: Sequence[str]) -> Any:
    return next((row[name] for name in names if row.get(name) not in (None, "")), None)


def _date_fields(rows: list[Record], texts: list[str]) -> list[str]:
    """Those with a usual name, or else the first that holds dates. Only a file with none is dated today."""
    if known := [name for name in DATE if any(row.get(name) for row in rows)]:
        return known
    for row in rows[:20]:
        for name, value in row.items():
            is_count = re.search(r"(?:^|_)(?:time|date|ts|at|on)$", name) and re.fullmatch(
                r"\d{9,19}(\.\d+)?", str(value)
            )
            if name not in (*texts, "source_id", "id") and (is_count or is_only_a_date(str(value))):
                return [name]
    return []


def _written_date(row: Record, dated_by: list[str]) -> str:
    date, time = (tidy(str(_first(row, names) or "")) for names in (dated_by, _TIME))
    if re.fullmatch(r"0[.,]\d+", time):  # a spreadsheet's part of a day
        time = "{}:{:02}".format(*divmod(round(float(time.replace(",", ".")) * 1440), 60))
    is_clock = re.match(r"\D{0,3}\d\d?:\d\d|\d\d?h\d\d|\d\d?\.\d\d$|\d\d? ?[aApP]", time)
    if not date or not is_clock or re.search(r"\d:\d|\d{9}", date):
        return date
    return f"{date} {time}"
