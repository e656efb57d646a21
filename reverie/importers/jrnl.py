"""jrnl's text files, with or without brackets, and its JSON. Both give the same entries."""

import re
from collections.abc import Iterator
from datetime import datetime

from reverie.importers.headings import Heading, sections
from reverie.importers.source import ABOVE_THE_FIRST, Item, Record, Source
from reverie.text.dates.stamps import Dates, find_date, is_only_a_date, tidy

_BRACKETED = re.compile(r"\[([^\[\]]{6,60})\](?:\s(.*))?")
_VERSION_1 = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?(?: [AP]M)?) (?![AP]M$)(?=[^\s|–—-])(.*)")


def recognises(record: Record) -> bool:
    return {"title", "body", "date", "time"} <= record.keys() and ("starred" in record or len(record) == 4)


def read(record: Record, source: Source) -> Iterator[Item]:
    when = Dates(source.options.date_order).read(f"{record['date']} {record['time']}")
    yield _entry(record["title"] or "", record["body"] or "", when, source)


def headings_in(lines: list[str]) -> list[Heading]:
    """The line that opens each entry, or nothing if this is no jrnl file. A file has one style throughout."""
    first = [number for number, line in enumerate(lines[:50]) if line.strip()][:3]  # room for a title
    for start in first:
        for style in (_BRACKETED, _VERSION_1):
            if _heading(style, start, lines[start]):
                found = (_heading(style, number, line) for number, line in enumerate(lines))
                return [heading for heading in found if heading]
        if find_date(tidy(lines[start][:200])) and not re.search(r"(?i)export", lines[start]):
            break
    return []


def read_text(lines: list[str], headings: list[Heading], source: Source) -> Iterator[Item]:
    if any(line.strip() for line in lines[: headings[0].line]):
        yield source.at("line 1").skip(ABOVE_THE_FIRST)
    yield from sections(lines, headings, source, _entry)


def _heading(style: re.Pattern[str], number: int, line: str) -> Heading | None:
    found = style.fullmatch(line.rstrip())
    written = tidy(found[1]) if found else ""
    return Heading(number, written, found[2] or "") if found and is_only_a_date(written) else None


def _entry(title: str, body: str, when: datetime, source: Source) -> Item:
    lines = [title.strip().removesuffix(" *"), *body.strip().split("\n")]
    text = "\n".join(line.rstrip() for line in lines)
    return source.entry("jrnl", text, when, tags=re.findall(r"(?<!\S)@(\w[\w-]{0,60})", text))
