"""Markdown and text: a note dated by its front matter or its file name, or a diary with dated headings."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import PurePosixPath

from reverie.errors import InvalidInput
from reverie.importers import plain, properties
from reverie.importers.containers import MARKDOWN, File
from reverie.importers.found import with_former
from reverie.importers.headings import Heading, headings_in, sections
from reverie.importers.markdown import comments_in, hashtags, plain_text, without_code, without_comments
from reverie.importers.properties import Properties
from reverie.importers.source import ABOVE_THE_FIRST, Item, Record, Source, storable, titled
from reverie.importers.vault import NOTION_ID, Location
from reverie.records import Found, Remark
from reverie.text.dates.stamps import AmbiguousDate, Dates, find_date, is_only_a_date, tidy

ID_FIELD = "cairn_id"  # marks a note of Cairn's own Markdown export
TITLE_CHARACTERS = 120

_PLACEHOLDER = re.compile(r"\{\{ ?(?:date|time|title)(?::[^{}\n]{0,40})? ?\}\}")
_LETTER = re.compile(r"[^\W\d_]")
_BY_FILE_TIME = "Notes with no date in their properties or their name were dated by their file's time."
_BY_TODAY = "Notes with no date in their properties, their name or their file were dated now."


def read(text: str, file: File, source: Source, dates: Dates) -> Iterator[Item]:
    """`dates` knows the order of day and month in the names of the files around this one."""
    found = properties.under_the_title(text) if NOTION_ID.search(file.stem) else properties.front_matter(text)
    if not found.is_readable:
        yield Remark(f"{source.place}: its front matter could not be read as YAML. Check its date and its labels.")
    when = _own_date(found.fields, file, dates)
    if own_id := found.fields.get(ID_FIELD):
        private = properties.says_private(found.written, []) and not found.is_readable
        fields = found.fields | {"source_id": own_id} | ({"private": True} if private else {})
        yield plain.as_entry(fields, found.rest.removeprefix("\n").removesuffix("\n"), when, source, exact=True)
        return
    note = _Note(found, file)
    if note.location.is_template or (when is None and _PLACEHOLDER.search(without_code(found.rest))):
        yield source.skip("It is a template.")
        return
    lines = (without_comments(found.rest) if file.suffix in MARKDOWN else found.rest).split("\n")
    year = re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", _name_of(file))
    headings = headings_in(lines, int(year[0]) if year else None)
    if _is_diary(lines, headings, file, when):
        yield from note.diary(lines, headings, when, source)
    else:
        yield from note.whole(found.rest, when, source)


def undated_stamp(file: File, source: Source) -> str:
    return source.stamp("notes", None, file.stem)


class _Note:
    def __init__(self, found: Properties, file: File) -> None:
        self._fields, self._file = found.fields, file
        self.location = Location(file)
        self._tags = plain.tags_in(self._fields.get("tags") or self._fields.get("tag"))
        self._private = (
            self.location.is_private
            or plain.is_private(self._fields.get("private"))
            or properties.says_private(found.written, self._tags)
        )
        self._rest = found.rest

    def whole(self, text: str, when: datetime | None, source: Source) -> Iterator[Item]:
        first, _, rest = text.strip().partition("\n")
        if is_only_a_date(first.strip("#*[] ")) and when:
            text = rest
        title = self._words(self._title(first))
        subject = title or (self._words(first) if first.startswith("# ") and text is not rest else "")
        lines = dict(properties.as_lines(self._fields, subject[:TITLE_CHARACTERS]))
        yield from _left_out(name for name, line in lines.items() if line is None)
        body = "\n\n".join(filter(None, [self._words(text), "\n".join(filter(None, lines.values()))]))
        if not body:
            yield source.skip("It has no text.")
            return
        words = titled(title, body)
        item = self._entry(words, text, when, source)
        if isinstance(item, Found):
            item = replace(item, note=self.location.of_note(titled=words != body))
            if when is None:  # a file's time changes with every copy, so it dates the note but can't identify it
                draft = replace(item.draft, occurred_at=source.local(self._file.modified))
                item = replace(item, draft=draft, stamp=undated_stamp(self._file, source))
                yield Remark(_BY_FILE_TIME if self._file.modified else _BY_TODAY)
            elif NOTION_ID.search(self._file.stem):  # format 1 did not read a page's properties
                item = with_former(item, [undated_stamp(self._file, source)])
        yield item

    def diary(self, lines: list[str], headings: list[Heading], when: datetime | None, source: Source) -> Iterator[Item]:
        above = "\n".join(lines[: headings[0].line]).strip()
        # What marks the file as private may stand in a comment, or on the first lines below a lone heading.
        hidden = self._rest if len(headings) == 1 else comments_in(self._rest)
        self._private |= any(properties.says_private(text, hashtags(text)) for text in (above, hidden))
        is_title = len(headings) == 1 and not headings[0].title and not lines[headings[0].line].startswith("#")
        if len(above) > TITLE_CHARACTERS:
            yield from self.whole(above, when, source)
        else:
            yield from _left_out(name for name, _ in properties.as_lines(self._fields, ""))
            if is_title:
                headings = [replace(headings[0], title=above)]
            elif _LETTER.search(re.sub(r"(?m)^#.*", "", above)):
                yield source.at("line 1").skip(ABOVE_THE_FIRST)

        def section(title: str, body: str, day: datetime, at: Source) -> Item:
            return self._entry(titled(self._words(title), self._words(body)), f"{title}\n{body}", day, at)

        items, names = list(sections(lines, headings, source, section)), []
        seen: Counter[str] = Counter()
        for index, item in enumerate(items):
            if isinstance(item, Found) and item.stamp:
                seen[item.stamp] += 1
                names.append(f"{item.stamp.partition(':')[2]}#{seen[item.stamp]}")
                items[index] = replace(item, note=self.location.of_section(names[-1], names))
        yield from items

    def _entry(self, words: str, markdown: str, when: datetime | None, source: Source) -> Item:
        tags = [*self._tags, *hashtags(markdown)]
        private = self._private or properties.says_private(markdown, tags)
        return source.entry("notes", words, when, tags=tags, private=private or None)

    def _words(self, text: str) -> str:
        if self._file.suffix == ".txt":
            return "\n".join(line.rstrip() for line in storable(text).strip().split("\n"))
        return plain_text(text)

    def _title(self, first_line: str) -> str:
        """Obsidian and Logseq show a page's file name as its title."""
        title = self._fields.get("title")
        if isinstance(title, str):
            return "" if is_only_a_date(title) else title
        name, is_page = _name_of(self._file), self._file.suffix in MARKDOWN
        if found := find_date(name):
            beside = f"{name[: found.start()]} {name[found.end() :]}" if is_page or not found.start() else ""
            name = "" if is_only_a_date(name) else " ".join(beside.replace("()", "").split()).strip(" -–—_,.")
        elif not is_page or first_line.startswith("# ") or _date_in_name(self._file):
            return ""
        return name if _LETTER.search(name) else ""


def _left_out(names: Iterator[str]) -> Iterator[Remark]:
    return (Remark(f"The notes' property `{name}` was left out.") for name in names)


def _name_of(file: File) -> str:
    return tidy(NOTION_ID.sub("", file.stem))


def _own_date(fields: Record, file: File, dates: Dates) -> datetime | None:
    for written in (fields.get("date"), _date_in_name(file), *map(fields.get, (*properties.CREATED, "title"))):
        try:
            if isinstance(written, str):
                return dates.read(written.partition("→")[0].strip("[]\"' "))
        except AmbiguousDate:
            raise
        except InvalidInput:
            continue
    return None


def _date_in_name(file: File) -> str | None:
    if found := find_date(_name_of(file)):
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
