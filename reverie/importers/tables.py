"""CSV as spreadsheets save it: any usual separator, a title above the header, blank and broken rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reverie.importers import daylio, notion, plain
from reverie.importers.containers import File
from reverie.importers.limits import MAX_TEXT_BYTES, check_records
from reverie.importers.source import Item, Record, Source
from reverie.text.dates.stamps import is_only_a_date

_HEADER_WITHIN_LINES = 30
_LINES_OF_A_ROW = 100

csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))  # the default is less than a long entry


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str
    names: list[str]


def header_in(lines: list[str], *, expected: bool) -> Header | None:
    """The row that names the columns. Where no table is `expected`, it must name a date too, and rows must follow."""
    if expected and (implied := _implied_header(lines[0][:10_000])):
        return implied
    found = []
    for number, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
        for separator in ",;\t|" if expected else ",;\t":
            header = Header(number, separator, _cells(line[:10_000], separator))
            names = set(map(plain.field_name, header.names))
            has_date = any(name in plain.DATE or name.endswith("_date") for name in names)
            if plain.text_fields(names) and (expected or (has_date and _rows_follow(lines, header))):
                found.append((has_date, len(names), header))
    if not found:
        return None
    return max(found, key=lambda each: (each[0], each[1] > 1, -each[2].line, each[1]))[2]


def _implied_header(first_line: str) -> Header | None:
    """Rows of a date and a text need none."""
    for separator in ",;\t":
        cells = _cells(first_line, separator)
        if len(cells) == 2 and is_only_a_date(cells[0]):
            return Header(-1, separator, ["date", "text"])
    return None


def names_in(lines: list[str]) -> list[str]:
    """The cells of the first row if they look like the names of columns, for a refusal to show."""
    names = _first_row(lines).names
    return (
        [name for name in names if name]
        if all(len(name) < 30 and not re.search(r"\d\d", name) for name in names)
        else []
    )


def read(lines: list[str], header: Header, source: Source) -> Iterator[Item]:
    rows, broken = _records(lines, header, source)
    if daylio.recognises([plain.field_name(name) for name in header.names]):
        by_name = [(where, {plain.field_name(name): cell for name, cell in row.items()}) for where, row in rows]
        yield from daylio.read(by_name, source)
    elif rows:
        yield from plain.read(rows, source, exact=False)
    yield from broken


def read_notion(lines: list[str], pages: Sequence[File], source: Source) -> Iterator[Item]:
    rows, broken = _records(lines, _first_row(lines), source)
    yield from notion.read(rows, pages, source)
    yield from broken


def _first_row(lines: list[str]) -> Header:
    """The first that has several cells, since a title has one, by the separator that gives it the most."""
    top = enumerate(lines[:_HEADER_WITHIN_LINES])
    rows = (Header(number, mark, _cells(line[:10_000], mark)) for number, line in top for mark in ",;\t")
    several = (row for row in rows if sum(map(bool, row.names)) > 1)
    first = next(several, Header(0, ",", _cells(lines[0][:10_000], ",")))
    rivals = (Header(first.line, mark, _cells(lines[first.line][:10_000], mark)) for mark in ",;\t")
    return max(rivals, key=lambda row: len(row.names))


def _records(lines: list[str], header: Header, source: Source) -> tuple[list[tuple[str, Record]], list[Item]]:
    names = list(header.names) or [""]
    while len(names) > 1 and not names[-1]:
        names.pop()
    columns = [plain.field_name(name) for name in names]
    ends_in_text = columns[-1] in plain.text_fields(columns)
    rows: list[tuple[str, Record]] = []
    broken: list[Item] = []
    for where, cells in _rows(lines, header):
        check_records(len(rows) + len(broken))
        if cells is None:
            broken.append(source.at(where).skip("A quotation mark is never closed."))
        elif any(cells[len(names) :]) and not ends_in_text and len(names) == len(header.names):
            broken.append(source.at(where).skip("It has more cells than the header. Put the text in quotes."))
        elif any(cells) and cells != header.names:
            # Separators in a last column of text that nobody quoted.
            last = cells[len(names) - 1 :] if len(names) == len(header.names) else cells[len(names) - 1 : len(names)]
            cells = [*cells[: len(names) - 1], f"{header.separator} ".join(filter(None, last))] + [""] * len(names)
            rows.append((where, dict(zip(names, cells, strict=False))))
    return rows, broken


def _rows(lines: list[str], header: Header) -> Iterator[tuple[str, list[str] | None]]:
    """Rows with their line. A stray quotation mark spoils its own row, and swallows none after it."""
    start = header.line + 1
    read_in_vain = 0
    while start < len(lines):
        # A mark that is never closed is sought to the end of the file, which only a few of them may cost.
        end = len(lines) if read_in_vain < 10 * len(lines) else min(start + _LINES_OF_A_ROW, len(lines))
        rest = (lines[number] + "\n" for number in range(start, end))
        reader = csv.reader(rest, delimiter=header.separator, skipinitialspace=True, strict=True)
        try:
            yield f"line {start + 1}", [cell.strip() for cell in next(reader)]
            start += reader.line_num
        except csv.Error:
            read_in_vain += reader.line_num
            is_whole = lines[start].count('"') % 2 == 0
            yield f"line {start + 1}", _cells(lines[start], header.separator) if is_whole else None
            start += 1


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def _rows_follow(lines: list[str], header: Header) -> bool:
    cells = next((cells for _, cells in _rows(lines, header) if cells and any(cells)), [])
    return len(cells) >= len(header.names) and any(re.search(r"\d\d", cell) for cell in cells)
