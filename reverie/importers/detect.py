"""The way in: tell a source's format from its content, and read it."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TextIO

from reverie.errors import InvalidInput, TooLarge
from reverie.importers import (
    chatgpt,
    claude,
    containers,
    dayone,
    journey,
    jrnl,
    json_stream,
    keep,
    limits,
    notes,
    plain,
    tables,
)
from reverie.importers.containers import File
from reverie.importers.decoding import decode, encoding_of, errors_for
from reverie.importers.source import MALFORMED, Item, Options, Record, Source, reason_for, storable
from reverie.records import Found, Skip
from reverie.text.dates.stamps import Dates

_APPS = (chatgpt, claude, dayone, journey, keep, jrnl)
_HEAD_BYTES = 1 << 20
_UNREADABLE = (InvalidInput, OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)
_FORMATS = "Cairn imports JSON, JSON Lines, CSV, Markdown and text, alone or in a folder or a zip."
_NOT_ENTRIES = (
    (r"(?i)\s*BEGIN:VCALENDAR", "A calendar steers a briefing and is not stored. Use cairn brief --calendar."),
    (
        r"(?is)(?=(?:From |[\w-]+: ))(?=(?:[^\n]+\n){0,200}?(?:Message-ID|MIME-Version|Received): )",
        "Mail steers a briefing and is not stored. Use cairn brief --mail.",
    ),
    (r"(?i)\s*(?:<\?xml|<!doctype|<html|%PDF-|\{\\rtf)", f"This kind of document can't be imported. {_FORMATS}"),
)


@dataclass(frozen=True, slots=True)
class Upload:
    """An open, seekable file that has no path."""

    name: str
    stream: IO[bytes]


Origin = Path | Upload


def read(origins: Sequence[Origin], options: Options) -> Iterator[Item]:
    """The entries of files, zips and folders, and what was left out.

    A file that can't be read is skipped. If no origin can be read, the first raises `InvalidInput`.
    """
    walk = _Walk(options)
    dates = Dates(options.date_order, (origin.name for origin in origins))
    failures: list[tuple[Origin, Exception]] = []
    for origin in origins:
        try:
            if isinstance(origin, Path) and origin.is_dir():
                errors: list[OSError] = []
                files = containers.in_folder(origin, errors.append)
                yield from (Skip(containers.shown(error.filename), _reason(error)) for error in errors)
                yield from walk.many(files, depth=0)
            else:
                yield from walk.one(_file(origin), dates, depth=0)
        except _UNREADABLE as error:
            failures.append((origin, error))
    if failures and len(failures) == len(origins):
        raise _refusal(*failures[0])
    yield from (Skip(_place(origin), _reason(error)) for origin, error in failures)


def is_export(origin: Origin) -> bool:
    """Whether this is Cairn's own export, whose `export_lines` go to `Memory.restore`."""
    try:
        return _is_export(decode(_head(_file(origin))))
    except OSError:  # a folder, or a file that `read` will report
        return False


def exported_at(origin: Origin) -> str:
    """When an export was made, as text that sorts by time."""
    found = re.search(r'"exported_at":\s*"([^"]+)"', decode(_head(_file(origin))))
    return found[1] if found else ""


def export_lines(origin: Origin) -> Iterator[Record | Skip]:
    try:
        with _text_stream(_file(origin)) as stream:
            for where, line in json_stream.records(stream):
                yield line if isinstance(line, dict) else Skip(where, _flaw(line))
    except _UNREADABLE as error:
        raise _refusal(origin, error) from None


class _Walk:
    """One import: what its files have held so far, and what the zip in hand, with those in it, unpacks to."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._unpacked = self._limit = 0
        self._earlier: Counter[tuple[str, str]] = Counter()

    def many(self, files: list[File], depth: int) -> Iterator[Item]:
        if not files:
            raise InvalidInput(f"It holds nothing to import. {_FORMATS}")
        dates = Dates(self._options.date_order, (file.stem for file in files))
        for file in files:
            try:
                yield from self.one(file, dates, depth)
            except _UNREADABLE as error:
                if len(files) == 1 and (file.size or isinstance(error, TooLarge)):
                    raise
                yield Skip(file.path, _reason(error))

    def one(self, file: File, dates: Dates, depth: int) -> Iterator[Item]:
        source = Source(file.path, self._options)
        if file.suffix in containers.OTHER_WRITING:
            raise InvalidInput(f"Files of type {file.suffix} can't be imported. Save it as CSV or as plain text.")
        head = _head(file)
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from self._zip(file, depth + 1)
            return
        start = decode(head)
        _refuse_unless_entries(start)
        if json_stream.is_json(start) or (file.suffix in containers.JSON and re.search(r'(?m)^\s*\{"', start)):
            limits.check_size(file.size, limits.MAX_JSON_BYTES, "The file")
            with _text_stream(file) as stream:
                yield from self._once(_json(stream, source))
            return
        if file.suffix in containers.JSON:
            raise InvalidInput("It is not JSON with one object for each entry.")
        limits.check_size(file.size, limits.MAX_TEXT_BYTES, "The file")
        with file.open() as whole:
            text = decode(whole.read())
        yield from self._once(_text(text, file, source, dates))

    def _once(self, items: Iterator[Item]) -> Iterator[Item]:
        """Two like entries in one file are two entries. In two files, the second is a copy."""
        here: Counter[tuple[str, str]] = Counter()
        for item in items:
            if isinstance(item, Found) and item.stamp:
                key = (item.stamp, item.draft.text)
                here[key] += 1
                if here[key] <= self._earlier[key]:
                    item = Skip(item.place, "It is a copy of an entry in an earlier file.")
            yield item
        for key, count in here.items():
            self._earlier[key] = max(count, self._earlier[key])

    def _zip(self, file: File, depth: int) -> Iterator[Item]:
        if depth > limits.MAX_ZIP_DEPTH:
            raise TooLarge(f"Zips are nested over {limits.MAX_ZIP_DEPTH} deep. Unpack the outer one.")
        with file.open() as stream:
            files = containers.in_zip(stream, file.path)
            if depth == 1:
                self._unpacked = 0
                self._limit = limits.unpacked_limit(file.size)
            self._unpacked += sum(each.size for each in files)
            limits.check_size(self._unpacked, self._limit, "What it unpacks to", "Unpack it, and import the folder.")
            yield from self.many(files, depth)


def _json(stream: TextIO, source: Source) -> Iterator[Item]:
    """Each record is read by the app whose fields it has. Those of no app wait, since their dates are read together."""
    app: Any = None
    others: list[tuple[str, Record]] = []
    broken: list[Skip] = []
    for where, record in json_stream.records(stream):
        at = source.at(where)
        if not isinstance(record, dict):
            broken.append(at.skip(_flaw(record)))
        elif own := next((each for each in _APPS if "source_id" not in record and each.recognises(record)), None):
            app = own
            try:
                yield from app.read(record, at)
            except MALFORMED as error:
                yield at.skip(reason_for(error))
        else:
            others.append((where, record))
    if app:
        yield from (source.at(where).skip("It lacks the fields of the other records.") for where, _ in others)
    elif others:
        yield from plain.read(others, source, exact=True)
    elif broken:
        raise InvalidInput(f"No entry could be read. {broken[0].reason}")
    yield from broken


def _flaw(value: object) -> str:
    return value.reason if isinstance(value, json_stream.Broken) else "It is not an object."


def _text(text: str, file: File, source: Source, dates: Dates) -> Iterator[Item]:
    lines = text.split("\n")
    is_table = file.suffix in containers.TABLES
    if is_table and lines[0].startswith("```"):
        lines = ["" if re.fullmatch(r"```\w*", line) else line for line in lines]
    # A note may quote a table or a log, so in Markdown they count only from the first line.
    is_note = file.suffix in containers.MARKDOWN or text.startswith("---\n")
    header = tables.header_in(lines, expected=is_table)
    if header and (is_table or not _has_writing_above(lines, header.line, is_note)):
        return tables.read(lines, header, source)
    if is_table:
        raise InvalidInput(f"No header row was found. {plain.NO_TEXT_FIELD}")
    headings = jrnl.headings_in(lines)
    if headings and not _has_writing_above(lines, headings[0].line, is_note):
        return jrnl.read_text(lines, headings, source)
    return notes.read(text, file, source, dates)


def _has_writing_above(lines: list[str], line: int, is_note: bool) -> bool:
    return len("".join(lines[:line]).strip()) > (0 if is_note else notes.TITLE_CHARACTERS)


def _refuse_unless_entries(start: str) -> None:
    if not start.strip() and len(start) < _HEAD_BYTES // 4:
        raise InvalidInput("The file is empty.")
    if len(re.findall(r"[\0-\x08\x0e-\x1a]", start[:4096])) > 2 + len(start[:4096]) // 50:
        raise InvalidInput(f"It is not text. {_FORMATS}")
    if _is_export(start):
        raise InvalidInput("It is an export from Cairn. Import that file by itself, to restore it.")
    for pattern, reason in _NOT_ENTRIES:
        if re.match(pattern, start[:20_000]):
            raise InvalidInput(reason)


def _is_export(start: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{[^{}]*"type"\s*:\s*"cairn-export"', start[:4096]))


def _file(origin: Origin) -> File:
    if isinstance(origin, Path):
        return containers.on_disk(origin)
    return containers.borrowed(origin.stream, storable(origin.name))


def _head(file: File) -> bytes:
    with file.open() as stream:
        return stream.read(_HEAD_BYTES)


@contextmanager
def _text_stream(file: File) -> Iterator[TextIO]:
    encoding = encoding_of(_head(file))
    with file.open() as stream:
        text = io.TextIOWrapper(stream, encoding, errors_for(encoding))
        try:
            yield text
        finally:
            text.detach()  # or it would close a stream that is the caller's


def _place(origin: Origin) -> str:
    return containers.shown(origin) if isinstance(origin, Path) else storable(origin.name)


def _refusal(origin: Origin, error: Exception) -> InvalidInput:
    return (TooLarge if isinstance(error, TooLarge) else InvalidInput)(f"{_place(origin)}: {_reason(error)}")


def _reason(error: Exception) -> str:
    if isinstance(error, InvalidInput):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"It can't be read: {error.strerror.lower()}."
    return "The zip is damaged. Export or download it again."
