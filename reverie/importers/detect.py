"""The way in: walk through files, archives and folders, and say what was left out or assumed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO

from reverie.errors import InvalidInput, TooLarge
from reverie.importers import containers, formats, json_stream, layouts, limits
from reverie.importers.containers import UNREADABLE, File
from reverie.importers.decoding import decode
from reverie.importers.source import IN_TRASH, Item, Options, Record, Source, listed, storable
from reverie.records import Found, Remark, Skip
from reverie.text.dates.stamps import Dates

_KEEPS_DATES = re.compile(r"(?i)\ASQLite format|creat(?:ed|ion)|modified|updated|trash|deleted|\bdate\b|timestamp")
_SPEAKER = "--speaker NAME (speaker over HTTP)"


@dataclass(frozen=True, slots=True)
class Upload:
    """An open, seekable file that has no path. `modified` is its time on the sender's disk, if that is known."""

    name: str
    stream: IO[bytes]
    modified: datetime | None = None


Origin = Path | Upload


def read(origins: Sequence[Origin], options: Options) -> Iterator[Item]:
    """The entries of files, archives and folders, what was left out, and each remark once.

    A file that can't be read is skipped. If no origin can be read, the first raises `InvalidInput`.
    """
    remarks: dict[Remark, None] = {}
    authors: dict[str, Counter[str]] = defaultdict(Counter)
    for count, item in enumerate(_Walk(options).through(origins), 1):
        limits.check_records(count)
        if isinstance(item, Remark):
            remarks[item] = None
            continue
        if isinstance(item, Found) and item.draft.author is not None:
            authors[item.place.rpartition(", ")[0] or item.place][item.draft.author] += 1
        yield item
    yield from _about_speakers(authors, options)
    yield from remarks


def is_export(origin: Origin) -> bool:
    """Whether this is Cairn's own export, whose `export_lines` go to `Memory.restore`."""
    try:
        return formats.is_export(decode(_file(origin).head()))
    except OSError:  # a folder, or a file that `read` will report
        return False


def exported_at(origin: Origin) -> str:
    """When an export was made, as text that sorts by time."""
    found = re.search(r'"exported_at":\s*"([^"]+)"', decode(_file(origin).head()))
    return found[1] if found else ""


def export_lines(origin: Origin) -> Iterator[Record | Skip]:
    try:
        with formats.text_stream(_file(origin)) as stream:
            for where, line in json_stream.records(stream):
                yield line if isinstance(line, dict) else Skip(where, json_stream.flaw(line))
    except UNREADABLE as error:
        raise _refusal(origin, error) from None


class _Walk:
    """One import: what its files have held so far, and what the archive in hand, with those in it, unpacks to."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._unpacked = self._limit = 0
        self._budget = limits.Budget(0)
        self._earlier: Counter[tuple[object, ...]] = Counter()

    def through(self, origins: Sequence[Origin]) -> Iterator[Item]:
        dates = Dates(self._options.date_order, (origin.name for origin in origins))
        failures: list[tuple[Origin, Exception]] = []
        for origin in origins:
            try:
                if layouts.is_assistants(origin.name):
                    raise InvalidInput(
                        f"It is a part of a chat export with {layouts.NOT_OWN}. Import the conversations."
                    )
                if isinstance(origin, Path) and origin.is_dir():
                    errors: list[OSError] = []
                    files = containers.in_folder(origin, errors.append)
                    yield from (Skip(containers.shown(error.filename), _reason(error)) for error in errors)
                    yield from self._many(layouts.contents_of(files), _place(origin), depth=0)
                else:
                    yield from self._one(_file(origin), dates, depth=0)
            except UNREADABLE as error:
                failures.append((origin, error))
        if failures and len(failures) == len(origins):
            raise _refusal(*failures[0])
        yield from (Skip(_place(origin), _reason(error)) for origin, error in failures)

    def _many(self, contents: layouts.Contents, place: str, depth: int) -> Iterator[Item]:
        files = contents.wanted
        if not files and not contents.trash:
            seen = "".join(f" It has {what}." for what in contents.left_out)
            raise InvalidInput(f"It holds nothing to import.{seen} {formats.FORMATS}")
        dates = Dates(self._options.date_order, (file.stem for file in files))
        unknown = _unknown_records(contents, self._budget) if depth and any(map(_is_text, files)) else []
        refused = found = False
        for file in files:
            try:
                items: Iterable[Item] = self._one(file, dates, depth)
                if unknown and _is_text(file):
                    items = list(items)
                    if any(self._has_files_time(item, file) for item in items):
                        refused, items = True, [Skip(file.path, _undated_beside(unknown))]
                for item in items:
                    found |= isinstance(item, Found)
                    yield item
            except UNREADABLE as error:
                if len(files) == 1 and (file.size or isinstance(error, TooLarge)):
                    raise
                yield Skip(file.path, _reason(error))
        if refused and not found:
            raise InvalidInput(_undated_beside(unknown))
        yield from (Skip(file.path, IN_TRASH) for file in contents.trash)
        yield from (Remark(f"{place}: left out {what}.") for what in contents.left_out)

    def _one(self, file: File, dates: Dates, depth: int) -> Iterator[Item]:
        if file.suffix in containers.OTHER_WRITING:
            raise InvalidInput(f"Files of type {file.suffix} can't be imported. Save it as CSV or as plain text.")
        if not depth:
            self._budget = limits.Budget(file.size)
        head = file.head()
        if containers.is_archive(head):
            return self._archive(file, depth + 1)
        return self._once(formats.read(file, head, Source(file.path, self._options), dates, self._budget))

    def _once(self, items: Iterator[Item]) -> Iterator[Item]:
        """Two like entries in one file are two entries. In two files, the second is a copy."""
        here: Counter[tuple[object, ...]] = Counter()
        for item in items:
            self._budget.spend(1)
            if isinstance(item, Found) and item.stamp:
                key = (item.stamp, item.draft.author, item.draft.text, bool(item.draft.private))
                here[key] += 1
                if here[key] <= self._earlier[key]:
                    item = Skip(item.place, "It is a copy of an entry in an earlier file.")
            yield item
        for seen, count in here.items():
            self._earlier[seen] = max(count, self._earlier[seen])

    def _archive(self, file: File, depth: int) -> Iterator[Item]:
        if depth > limits.MAX_ZIP_DEPTH:
            raise TooLarge(f"Zips are nested over {limits.MAX_ZIP_DEPTH} deep. Unpack the outer one.")
        with file.open() as stream:
            contents = layouts.contents_of(containers.in_archive(stream, file))
            if depth == 1:
                self._unpacked = 0
                self._limit = limits.unpacked_limit(file.size)
            self._unpacked += sum(one.size for each in contents.wanted for one in (each, *each.copies))
            limits.check_size(self._unpacked, self._limit, "What it unpacks to", containers.UNPACK)
            yield from self._many(contents, file.path, depth)

    def _has_files_time(self, item: Item, file: File) -> bool:
        own = Source(file.path, self._options).local(file.modified)
        return isinstance(item, Found) and item.draft.occurred_at in (None, own)


def _is_text(file: File) -> bool:
    return file.suffix in (*containers.MARKDOWN, ".txt", ".text")


def _unknown_records(contents: layouts.Contents, budget: limits.Budget) -> list[str]:
    """The files in which an app that has no reader seems to keep the dates of its notes, or which are trashed."""
    names = []
    for file in [*(file for file in contents.wanted if file.suffix in containers.JSON), *contents.app_data]:
        try:
            is_dated = _KEEPS_DATES.search(decode(file.head(1 << 16)))
            if is_dated and (file.suffix not in containers.JSON or not formats.is_known(file, budget)):
                names.append(file.name)
        except UNREADABLE:
            names.append(file.name)
        if len(names) == 3:
            break
    return list(dict.fromkeys(names))


def _undated_beside(records: list[str]) -> str:
    return (
        f"Notes without a date lie beside {listed(records)}, of an app that Cairn does not know. They may be copies, "
        "or from its trash. To take them all the same, at their files' times, unpack it and import the folder."
    )


def _about_speakers(by_chat: dict[str, Counter[str]], options: Options) -> Iterator[Remark]:
    """Who was taken for the owner. `by_chat` counts each file's authors, and the owner has an empty name."""
    authors: Counter[str] = Counter()
    for own in by_chat.values():
        authors.update(own)
    names = listed([name for name, _ in authors.most_common()])
    if options.speakers and not authors:
        yield Remark("No entry has a speaker, so naming one changed nothing.")
    elif options.speakers and "" not in authors:
        raise InvalidInput(f"No speaker is named {listed(options.speakers)}. The speakers are {names}.")
    elif authors and "" not in authors:
        yield Remark(f"These authors were taken for other people: {names}. If one is you, give {_SPEAKER}.")
    elif options.speakers and (silent := [chat[-60:] for chat, own in by_chat.items() if "" not in own]):
        yield Remark(f"No message is yours in {listed(silent)}. If you have another name there, give that too.")


def _file(origin: Origin) -> File:
    if isinstance(origin, Path):
        return containers.on_disk(origin)
    return containers.borrowed(origin.stream, storable(origin.name), origin.modified)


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
