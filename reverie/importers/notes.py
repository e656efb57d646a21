"""Markdown and text: a note dated by its front matter or its file name, or a diary with dated headings."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import PurePosixPath

import yaml

from reverie.errors import InvalidInput
from reverie.importers import plain
from reverie.importers.containers import File
from reverie.importers.headings import Heading, headings_in, sections
from reverie.importers.markdown import hashtags, plain_text
from reverie.importers.source import Item, Record, Source, opaque, storable, titled
from reverie.records import Found
from reverie.text.dates.stamps import AmbiguousDate, Dates, find_date, is_only_a_date, tidy

ID_FIELD = "cairn_id"  # marks a note of Cairn's own Markdown export

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_CREATED = ("created", "created_at", "date_created", "creation_date", "created_date", "title")
TITLE_CHARACTERS = 120


def read(text: str, file: File, source: Source, dates: Dates) -> Iterator[Item]:
    """`dates` knows the order of day and month in the names of the files around this one."""
    fields, text = _front_matter(text)
    lines = text.split("\n")
    when = _own_date(fields, file, dates)
    year = re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", file.stem)
    headings = [] if ID_FIELD in fields else headings_in(lines, int(year[0]) if year else None)
    note = _Note(fields, file)
    if not _is_diary(lines, headings, file, when):
        yield note.whole(text, when, source)
        return
    entries = sections(lines, headings, source, note.entry)
    above = "\n".join(lines[: headings[0].line]).strip()
    if len(above) > TITLE_CHARACTERS:
        yield note.whole(above, when, source)
    elif re.search(r"[^\W\d]", re.sub(r"(?m)^#.*", "", above)):
        yield source.at("line 1").skip("It stands above the first date.")
    yield from entries


class _Note:
    def __init__(self, fields: Record, file: File) -> None:
        self._fields = fields
        self._file = file

    def whole(self, text: str, when: datetime | None, source: Source) -> Item:
        if own_id := self._fields.get(ID_FIELD):
            text = text.removeprefix("\n").removesuffix("\n")
            return plain.as_entry(self._fields | {"source_id": own_id}, text, when, source, exact=True)
        first, _, rest = text.strip().partition("\n")
        if is_only_a_date(first.strip("#*[] ")) and when:
            text = rest
        if not self._words(text):
            return source.skip("It has no text.")
        item = self.entry(self._title(first), text, when, source)
        if when is None and isinstance(item, Found):
            # A file's time changes with every copy, so it dates the note but can't identify it.
            draft = replace(item.draft, occurred_at=source.local(self._file.modified))
            return Found(draft, item.place, f"{item.stamp}/{opaque(self._file.stem)}")
        return item

    def entry(self, title: str, body: str, when: datetime | None, source: Source) -> Item:
        return source.entry(
            "notes",
            titled(self._words(title), self._words(body)),
            when,
            tags=[*plain.tags_in(self._fields.get("tags")), *hashtags(body)],
            private=True if plain.is_private(self._fields.get("private")) else None,
        )

    def _words(self, text: str) -> str:
        if self._file.suffix == ".txt":
            return "\n".join(line.rstrip() for line in storable(text).strip().split("\n"))
        return plain_text(text)

    def _title(self, first_line: str) -> str:
        title = self._fields.get("title")
        if isinstance(title, str):
            return "" if is_only_a_date(title) else title
        # Obsidian and Logseq show a page's file name as its title.
        is_page = self._file.suffix == ".md" and not first_line.startswith("# ") and not _date_in_name(self._file)
        return self._file.stem if is_page and re.search(r"[^\W\d_]", self._file.stem) else ""


def _front_matter(text: str) -> tuple[Record, str]:
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    try:
        fields = yaml.load(found[1], yaml.BaseLoader) or {}  # strings only: no object is built, no date guessed
    except (yaml.YAMLError, RecursionError):
        fields = dict(re.findall(r"(?m)^([\w -]+): +(.*)", found[1])) or None
    if not isinstance(fields, dict):  # a rule above the text, then
        return {}, text
    return {plain.field_name(key): value for key, value in fields.items()}, text[found.end() :]


def _own_date(fields: Record, file: File, dates: Dates) -> datetime | None:
    for written in (fields.get("date"), _date_in_name(file), *(fields.get(name) for name in _CREATED)):
        try:
            if isinstance(written, str):
                return dates.read(written.strip("[]\"' "))
        except AmbiguousDate:
            raise
        except InvalidInput:
            continue
    return None


def _date_in_name(file: File) -> str | None:
    if found := find_date(tidy(file.stem)):
        return found[0]
    if week := re.fullmatch(r"([12]\d{3})-W(0[1-9]|[1-4]\d|5[0-3])", file.stem):
        return str(date.fromisocalendar(int(week[1]), 1, 1) + timedelta(weeks=int(week[2]) - 1))
    # Or spread over folders, as in 2024/03/02.md and 2024/03-March/02.md.
    path = file.path.removesuffix(PurePosixPath(file.path).suffix)
    nested = re.search(r"(?:^|/)(\d{4})/(\d\d?)(?:[- ][^\W\d]+)?[/-](\d\d?)(?:[- /]\D*)?$", path)
    return "-".join(nested.groups()) if nested else None


def _is_diary(lines: list[str], headings: list[Heading], file: File, when: datetime | None) -> bool:
    """A day's note may list other dates, and a diary may have the day of its export in its name."""
    if not headings:
        return False
    lines_above = sum(bool(line.strip()) for line in lines[: headings[0].line])
    if when is None:
        return len(headings) > 1 or lines_above <= 1
    return len(headings) > 1 and lines_above <= 1 and not is_only_a_date(file.stem)
