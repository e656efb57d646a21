"""The records of a JSON or JSON Lines file, one at a time: a chat export can be larger than memory."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TextIO

from reverie.errors import TooLarge
from reverie.importers.limits import MAX_JSON_RECORD, MAX_JSON_VALUES, check_size

_CHUNK = 1 << 16
_MAX_BROKEN_IN_A_ROW = 1000
_LISTS = ("entries", "notes", "conversations", "memories", "items", "records", "results", "data")
_DECODER = json.JSONDecoder(strict=False)  # hand-edited files have raw tabs and line breaks in strings
# Between records: commas, the brackets of a list, comments, and the fence of a code block.
_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff\x1e]+|(?://|#|```)[^\n]*)*+")
_WRAPPER = re.compile(rf'\{{(?:(?!\n\{{).)*?"(?:{"|".join(_LISTS)})"\s*:\s*(?=\[\s*\{{)', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Broken:
    """Stands where a record could not be parsed."""

    reason: str


def is_json(head: str) -> bool:
    """Whether a file that starts like this is JSON. A jrnl file starts with a bracket too."""
    return bool(re.match(r'(?:\s+|(?://|```json)[^\n]*\n|```\n)*+(?:\[\s*)?(?:\{\s*["}]|\]\s*$)', head))


def flaw(value: object) -> str:
    return value.reason if isinstance(value, Broken) else "It is not an object."


def records(
    stream: TextIO, is_record: Callable[[Any], object] = lambda _: False, most_values: int = MAX_JSON_VALUES
) -> Iterator[tuple[str, Any]]:
    """Each record with its place. After a broken one, reading goes on at the next that starts a line.

    An object that only wraps a list of records gives those, unless `is_record` claims it whole. One with more
    than `most_values` objects and lists in it is refused before it is parsed whole.
    """
    reader = _Reader(stream, min(most_values, MAX_JSON_VALUES))
    broken_in_a_row = 0
    for number, (line, value) in enumerate(reader, 1):
        broken_in_a_row = broken_in_a_row + 1 if isinstance(value, Broken) else 0
        if broken_in_a_row > _MAX_BROKEN_IN_A_ROW:
            yield f"line {line}", Broken("Nothing from here on is valid JSON.")
            return
        if isinstance(value, dict) and not is_record(value) and (inner := _wrapped(value)) is not None:
            yield from ((f"record {position}", each) for position, each in enumerate(inner, 1))
            unread = (name for name, each in value.items() if each is not inner and _holds_records(each))
            yield from (
                (f"list {name[:40]!a}", Broken("Only one list of records in a file is read.")) for name in unread
            )
        else:
            yield f"record {number}" if line == 1 and number > 1 else f"line {line}", value


def _wrapped(value: Any) -> list[Any] | None:
    """The records in `{"entries": [...]}`, or in an object keyed by date."""
    if not isinstance(value, dict) or value.keys() & {"text", "content", "body", "mapping", "chat_messages", "type"}:
        return None
    lists = [each for name, each in value.items() if _holds_records(each) and not re.search("(?i)trash|deleted", name)]
    for name in _LISTS:
        if isinstance(inner := value.get(name), list) and (_holds_records(inner) or (name == "entries" and not inner)):
            return inner
        if isinstance(inner, dict) and name == "entries":
            return _wrapped(inner)
    if value and all(re.match(r"\d{4}-\d\d-\d\d", key) for key in value):
        return [{"date": key} | (each if isinstance(each, dict) else {"text": each}) for key, each in value.items()]
    has_own_fields = any(re.search(r"(?i)note|entry|message|timestamp|creat|title", key) for key in value)
    return lists[0] if len(lists) == 1 and not has_own_fields else None


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


class _Reader:
    def __init__(self, stream: TextIO, most_values: int) -> None:
        self._stream = stream
        self._most_values = most_values
        self._text = ""
        self._at = 0
        self._line = 1
        self._is_first = True

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        while self._skip_between():
            line = self._line
            try:
                value, end = self._parse()
                self._advance(end)
                yield line, value
            except json.JSONDecodeError as error:
                if self._is_first and (wrapper := _WRAPPER.match(self._text, self._at, error.pos)):
                    self._advance(wrapper.end())  # the records of a damaged wrapper can still be read one by one
                elif not re.fullmatch(r"[\s}\]`]*", self._text[self._at : self._at + _CHUNK]):
                    yield line, Broken("It is not valid JSON, or is cut short.")
                    self._skip_record()
                else:
                    return
            except (RecursionError, ValueError) as error:
                if isinstance(error, TooLarge):
                    raise
                yield line, Broken("It is nested too deeply, or has a number of thousands of digits.")
                self._skip_record()
            self._is_first = False

    def _parse(self) -> tuple[Any, int]:
        for _ in range(100):
            try:
                return _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 16
                if not (self._drop_trailing_comma(error.pos) or (is_cut and self._read_more())):
                    raise
        return _DECODER.raw_decode(self._text, self._at)

    def _drop_trailing_comma(self, near: int) -> bool:
        comma = self._text.rfind(",", self._at, near + 1)
        found = re.compile(r",\s*[}\]]").match(self._text, comma) if comma >= 0 else None
        if found and near < found.end():
            self._text = f"{self._text[:comma]} {self._text[comma + 1 :]}"
            return True
        return False

    def _skip_between(self) -> bool:
        while True:
            between = _BETWEEN.match(self._text, self._at)
            end = between.end() if between else self._at
            if end < len(self._text) - 16 or not self._read_more():
                self._advance(end)
                return end < len(self._text)

    def _skip_record(self) -> None:
        """Move to the next object that is indented as this one was, or on one long line, opens with the same key."""
        margin = self._text[self._text.rfind("\n", 0, self._at) + 1 : self._at]
        first_key = re.compile(r'\{"[^"\n]{1,40}"').match(self._text, self._at)
        starts = rf"\n{margin if margin.isspace() else ''}(?=\{{)|\n{margin if margin.isspace() else ''}\}}, ?(?=\{{)"
        if first_key and margin.strip():
            starts += rf"|\}}, ?(?={re.escape(first_key[0])})"
        pattern = re.compile(starts)
        while not (found := pattern.search(self._text, self._at)) and self._read_more():
            pass
        self._advance(found.end() if found else len(self._text))

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        pending = len(self._text) - self._at
        check_size(pending, MAX_JSON_RECORD, "A record")
        if sum(self._text.count(mark, self._at) for mark in "{[") > self._most_values:
            raise TooLarge(f"A record has over {self._most_values:,} objects and lists. Unpack or split it.")
        more = self._stream.read(max(_CHUNK, pending))
        if more:
            kept = min(self._at, 200)  # the indentation before the record
            self._text, self._at = self._text[self._at - kept :] + more, kept
        return bool(more)
