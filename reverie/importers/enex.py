"""Evernote's ENEX, read as a stream, since its attachments lie between the notes."""

import re
from collections.abc import Iterator
from typing import TextIO
from xml.parsers import expat

from reverie.errors import InvalidInput, TooLarge
from reverie.importers import limits
from reverie.importers.html import html_text
from reverie.importers.source import IN_TRASH, Item, Source, titled
from reverie.records import Remark
from reverie.text.dates.stamps import Dates

_FIELDS = {"title", "content", "created", "updated", "deleted", "active", "tag"}
_CHUNK = 1 << 20
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # Evernote writes them, though XML forbids it
_BOX = re.compile(r"<en-todo\b[^<>]*>|(<li\b(?=[^<>]*?--en-checked:)[^<>]*+>)(?:\s*<div>)?")
_ENCRYPTED = re.compile(r"<en-crypt\b[^<>]*>[^<]*")

Note = dict[str, list[str]]


def recognises(start: str) -> bool:
    return start.lstrip().startswith("<") and "<en-export" in start[:1000]


def read(stream: TextIO, source: Source) -> Iterator[Item]:
    reader = _Reader()
    try:
        yield from source.each(reader.notes(stream), _entry)
    except expat.ExpatError as error:
        if not reader.count:
            raise InvalidInput(f"Its XML is damaged at line {error.lineno}. Export it again.") from None
        yield source.at(f"line {error.lineno}").skip("From here on it is damaged or cut short.")
    if reader.has_more:
        yield Remark("Evernote's attachments, tasks and encrypted passages were left out.")


def _entry(note: Note, source: Source) -> Item:
    one = {name: values[0].strip() for name, values in note.items()}
    if one.get("deleted") or one.get("active") == "false":
        return source.skip(IN_TRASH)
    text = html_text(_BOX.sub(_box, _ENCRYPTED.sub("", one.get("content", ""))))
    title = "" if one.get("title", "").lower() in ("untitled", "untitled note") else one.get("title", "")
    when = Dates().read(one.get("created") or one.get("updated"))
    return source.entry("evernote", titled(title, text), when, tags=note.get("tag", ()))


def _box(found: re.Match[str]) -> str:
    box = "☑ " if re.search(r"checked(?:=.|: ?)true", found[0]) else "☐ "
    return f"<div>{box}" if found[1] else box


class _Reader:
    def __init__(self) -> None:
        self.count = 0
        self.has_more = False
        self._ready: list[tuple[str, Note]] = []
        self._note: Note = {}
        self._path: list[str] = []
        self._pieces: list[str] = []
        self._size = 0

    def notes(self, stream: TextIO) -> Iterator[tuple[str, Note]]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse
        fed, chunk = 0, stream.read(_CHUNK).lstrip()
        while True:
            try:
                parser.Parse(clean := _CONTROLS.sub("", chunk), not chunk)
            finally:  # the notes before any damage are whole
                ready, self._ready = self._ready, []
                yield from ready
            fed += len(clean.encode())
            if not chunk:
                return
            # The parser reads an unfinished tag again with each chunk. Its index may have only 32 bits.
            if (fed - max(parser.CurrentByteIndex, 0)) % (1 << 31) > 8 * _CHUNK:
                raise TooLarge("It has a tag or a comment of over 8 MB.")
            chunk = stream.read(_CHUNK)

    def _start(self, name: str, attributes: object) -> None:
        self._path.append(name)
        self.has_more |= name in ("resource", "task")
        if len(self._path) > 200:
            raise InvalidInput("Its XML is nested too deeply.")
        if len(self._path) > 3 and self._path[2] == "content":  # written as elements, not as CDATA
            self._text(f"<{name}>")

    def _text(self, text: str) -> None:
        if len(self._path) >= 3 and self._path[2] in _FIELDS:
            self._size += len(text) + 8
            limits.check_size(self._size, limits.MAX_TEXT_BYTES, "A note")
            self._pieces.append(text)

    def _end(self, name: str) -> None:
        if len(self._path) > 3 and self._path[2] == "content":
            self._text(f"</{name}>")
        elif len(self._path) == 3 and name in _FIELDS:
            self._note.setdefault(name, []).append("".join(self._pieces))
            self.has_more |= "<en-crypt" in self._note[name][-1]
            self._pieces = []
        elif len(self._path) == 2 and name == "note":
            self.count += 1
            self._ready.append((f"note {self.count}", self._note))
            self._note, self._size = {}, 0
        self._path.pop()

    def _refuse(self, *declared: object) -> None:
        raise InvalidInput("Its XML declares entities or attributes, which Evernote's never does.")
