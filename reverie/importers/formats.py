"""One file: tell its format from its content, and hand it to that format's reader."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, TextIO

from reverie.errors import InvalidInput
from reverie.importers import (
    bear,
    chatgpt,
    claude,
    containers,
    dayone,
    diarium,
    enex,
    format_1,
    journey,
    jrnl,
    json_stream,
    keep,
    limits,
    notes,
    notion,
    plain,
    rednotebook,
    roam,
    simplenote,
    standard_notes,
    tables,
    telegram,
    whatsapp,
)
from reverie.importers.containers import File
from reverie.importers.decoding import decode, encoding_of, errors_for
from reverie.importers.found import with_former
from reverie.importers.source import IN_TRASH, MALFORMED, Item, Record, Source, is_trashed, reason_for
from reverie.records import Skip
from reverie.text.dates.stamps import Dates

FORMATS = "Cairn imports JSON, JSON Lines, CSV, ENEX, Markdown and text, alone or in a folder, a zip or a tgz."

_APPS = (chatgpt, claude, dayone, journey, keep, jrnl, simplenote, standard_notes, diarium, roam, telegram)
_NOT_ENTRIES = (
    (r"(?i)\s*BEGIN:VCALENDAR", "A calendar steers a briefing and is not stored. Use cairn brief --calendar."),
    (
        r"(?is)(?=(?:From |[\w-]+: ))(?=(?:[^\n]+\n){0,200}?(?:Message-ID|MIME-Version|Received): )",
        "Mail steers a briefing and is not stored. Use cairn brief --mail.",
    ),
    (r"(?i)\s*(?:<\?xml|<!doctype|<html|%PDF-|\{\\rtf)", f"This kind of document can't be imported. {FORMATS}"),
)


def read(file: File, head: bytes, source: Source, dates: Dates, budget: limits.Budget) -> Iterator[Item]:
    """`dates` knows the order of day and month in the names of the files around this one."""
    start = decode(head)
    if enex.recognises(start):
        with text_stream(file) as stream:
            yield from enex.read(stream, source)
        return
    if not (file.companions and not start):  # an encrypted note is empty, and its companion says why
        _refuse_unless_entries(start)
    is_json = json_stream.is_json(start) or (file.suffix in containers.JSON and re.search(r'(?m)^\s*\{"', start))
    if is_json and not file.companions:
        limits.check_size(file.size, limits.MAX_JSON_BYTES, "The file")
        with text_stream(file) as stream:
            yield from format_1.with_copies(_json(stream, source, budget), file.copies, source)
        return
    if file.suffix in containers.JSON:
        raise InvalidInput("It is not JSON with one object for each entry.")
    limits.check_size(file.size, limits.MAX_TEXT_BYTES, "The file")
    with file.open() as whole:
        text = decode(whole.read())
    budget.spend(text.count("\n"))
    if file.companions and file.suffix not in containers.TABLES:
        yield from _once_a_note(_bundle(text, file, source, dates), text, file, source)
    else:
        yield from _text(text, file, source, dates)


def is_export(start: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{[^{}]*"type"\s*:\s*"cairn-export"', start[:4096]))


def is_known(file: File, budget: limits.Budget) -> bool:
    """Whether this JSON is that of an app which has a reader."""
    with text_stream(file) as stream:
        first = next((record for _, record in json_stream.records(stream, _is_whole, budget.most)), None)
    return isinstance(first, dict) and _app_of(first) is not None


@contextmanager
def text_stream(file: File) -> Iterator[TextIO]:
    encoding = encoding_of(file.head())
    with file.open() as stream:
        text = io.TextIOWrapper(stream, encoding, errors_for(encoding))
        try:
            yield text
        finally:
            text.detach()  # or it would close a stream that is the caller's


def _app_of(record: Record) -> Any:
    return next((app for app in _APPS if "source_id" not in record and app.recognises(record)), None)


def _is_whole(record: Record) -> bool:
    return bool(_app_of(record) or claude.why_not_own(record))


def _json(stream: TextIO, source: Source, budget: limits.Budget) -> Iterator[Item]:
    """Each record is read by the app whose fields it has. Those of no app wait, since their dates are read together."""
    app: Any = None
    others: list[tuple[str, Record]] = []
    broken: list[Skip] = []
    for where, record in json_stream.records(stream, _is_whole, budget.most):
        budget.spend(1)
        limits.check_records(len(others) + len(broken))
        at = source.at(where)
        if not isinstance(record, dict):
            broken.append(at.skip(json_stream.flaw(record)))
        elif own := _app_of(record):
            app = own
            try:
                yield from [at.skip(IN_TRASH)] if is_trashed(record) else app.read(record, at)
            except MALFORMED as error:
                yield at.skip(reason_for(error))
        elif reason := claude.why_not_own(record):
            broken.append(at.skip(reason))
        else:
            others.append((where, record))
    if app:
        yield from (source.at(where).skip("It lacks the fields of the other records.") for where, _ in others)
    elif others:
        yield from plain.read(others, source, exact=True)
    elif broken:
        raise InvalidInput(f"No entry could be read. {broken[0].reason}")
    yield from broken


def _bundle(text: str, file: File, source: Source, dates: Dates) -> Iterator[Item]:
    try:
        if fields := bear.fields_in(file.companions[0]):
            return iter(list(bear.read(text, fields, source)))
    except MALFORMED:
        raise InvalidInput("Its info.json is damaged, so it may be a note from the trash.") from None
    # The text of every bundle has the same name, and the bundle has the note's.
    return _text(text, replace(file, path=str(PurePosixPath(file.path).parent.with_suffix(".md"))), source, dates)


def _text(text: str, file: File, source: Source, dates: Dates) -> Iterator[Item]:
    lines = text.split("\n")
    if re.search(r"\nencryption_applied: \d\n.*\ntype_: \d+\s*$", text[-1000:], re.DOTALL):
        raise InvalidInput("It is a record of Joplin, whose raw exports are not read. Export Markdown + Front Matter.")
    if notion.is_table(file.name):
        return tables.read_notion(lines, file.companions, source)
    is_table = file.suffix in containers.TABLES
    if is_table and lines[0].startswith("```"):
        lines = ["" if re.fullmatch(r"```\w*", line) else line for line in lines]
    # A note may quote a table or a log, so in Markdown they count only from the first line.
    is_note = file.suffix in containers.MARKDOWN or text.startswith("---\n")
    if file.suffix not in containers.MARKDOWN and not is_table and rednotebook.recognises(text, file.stem):
        return _once_a_note(rednotebook.read(text, file.stem, source), text, file, source)
    header = tables.header_in(lines, expected=is_table)
    if header and (is_table or not _has_writing_above(lines, header.line, is_note)):
        return tables.read(lines, header, source)
    if is_table:
        raise InvalidInput(plain.no_text(tables.names_in(lines)))
    messages = [] if is_note else whatsapp.headings_in(lines, file.path)
    if messages and not _has_writing_above(lines, messages[0].line, is_note):
        return whatsapp.read(lines, messages, file, source)
    headings = jrnl.headings_in(lines)
    if headings and not _has_writing_above(lines, headings[0].line, is_note):
        return jrnl.read_text(lines, headings, source)
    return notes.read(text, file, source, dates)


def _once_a_note(items: Iterator[Item], text: str, file: File, source: Source) -> Iterator[Item]:
    """The entries of a file that format 1 took for a plain note."""
    stamps = format_1.of_note(text, file, source)
    return (with_former(item, stamps) for item in items)


def _has_writing_above(lines: list[str], line: int, is_note: bool) -> bool:
    return len("".join(lines[:line]).strip()) > (0 if is_note else notes.TITLE_CHARACTERS)


def _refuse_unless_entries(start: str) -> None:
    if not start.strip() and len(start) < containers.HEAD_BYTES // 4:
        raise InvalidInput("The file is empty.")
    if len(re.findall(r"[\0-\x08\x0e-\x1a]", start[:4096])) > 2 + len(start[:4096]) // 50:
        raise InvalidInput(f"It is not text. {FORMATS}")
    if is_export(start):
        raise InvalidInput("It is an export from Cairn. Import that file by itself, to restore it.")
    for pattern, reason in _NOT_ENTRIES:
        if re.match(pattern, start[:20_000]):
            raise InvalidInput(reason)
