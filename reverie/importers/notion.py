"""The CSV of a Notion database. A row is a page, which an export may also hold as Markdown, with its text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from reverie.importers import plain
from reverie.importers.containers import File
from reverie.importers.decoding import decode
from reverie.importers.source import Item, Record, Source
from reverie.records import Remark
from reverie.text.dates.stamps import is_only_a_date

_TABLE = re.compile(r"((.{0,255}) [0-9a-f]{32})(?:_all)?\.csv", re.IGNORECASE)
_LINK = re.compile(r" \((?:https://www\.notion\.so/[^\s()]*|[^\s()]*[0-9a-f]{32}\.(?:md|csv))\)")


def is_table(name: str) -> bool:
    return bool(_TABLE.fullmatch(name))


def folder_names(table: str) -> Sequence[str]:
    """Where its pages may lie. Newer exports leave the id out of a folder's name."""
    found = _TABLE.fullmatch(table)
    return found.groups() if found else ()


def read(rows: Sequence[tuple[str, Record]], pages: Sequence[File], source: Source) -> Iterator[Item]:
    titles = Counter(_words(decode(page.head(8000)).partition("\n")[0]) or "untitled" for page in pages)
    alone = []
    for where, row in rows:
        title = _words(row[_title_column(row)]) or "untitled"
        titles[title] -= 1
        if titles[title] < 0:
            alone.append((where, _as_plain(row)))
    if len(alone) < len(rows):
        yield Remark("Where a row of a Notion table has a page, the page was read in its place.")
    if alone:
        yield from plain.read(alone, source, exact=False)


def _title_column(row: Record) -> str:
    """Notion puts it first, under any name. A spreadsheet may have moved it."""
    return "Name" if "Name" in row else next(iter(row))


def _words(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", title.casefold()))


def _as_plain(row: Record) -> Record:
    """Properties that neither date nor label the row follow its title, as on its page."""
    column = _title_column(row)
    title, properties = row[column], [(name, _LINK.sub("", value)) for name, value in row.items() if name != column]
    starts = {name: value.partition(" → ")[0] for name, value in properties}
    dated = {plain.field_name(name): name for name, start in starts.items() if is_only_a_date(start)}
    date = next((dated[name] for name in (*plain.DATE, "created_time", *dated) if name in dated), None)
    labels = {name: value for name, value in properties if plain.field_name(name) in ("tags", "private")}
    rest = [(name, value) for name, value in properties if name not in labels and (name != date or " → " in value)]
    text = "\n".join(f"{name}: {value}" for name, value in rest if value)
    is_day = is_only_a_date(title.removeprefix("@"))
    when = title.removeprefix("@") if is_day else starts[date] if date else ""
    return {"title": "" if is_day else title, "text": text, "date": when} | labels
