"""The stamps that format 1 gave to files which it took for plain notes, so that its tombstones still count."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from reverie.errors import InvalidInput
from reverie.importers import jrnl, notes
from reverie.importers.containers import File
from reverie.importers.decoding import decode
from reverie.importers.found import Found, with_former
from reverie.importers.headings import Heading, headings_in
from reverie.importers.source import Item, Source
from reverie.text.dates.stamps import Dates, find_date, tidy

_WORD = re.compile(r"(?i)[^\W\d_apm]")  # a letter that am and pm lack; most chats have none, and need no search


def of_note(text: str, file: File, source: Source) -> list[str]:
    """A file's stamps as a note, or as a diary with dated headings."""
    stamps = [notes.undated_stamp(file, source)]
    with suppress(InvalidInput):
        items = notes.read(text, file, source, Dates(source.options.date_order))
        stamps += [item.stamp for item in items if isinstance(item, Found) and item.stamp]
    return stamps


def with_copies(items: Iterable[Item], copies: Sequence[File], source: Source) -> Iterator[Item]:
    """Standard Notes names the copy of each note after its title and the first eight digits of its id."""
    by_id = {copy.stem[-8:]: copy for copy in copies}
    for item in items:
        own_id = (item.draft.source_id or "").partition(":")[2] if isinstance(item, Found) else ""
        copy = by_id.pop(own_id[:8], None)  # each is read once, however many records claim it
        yield with_former(item, of_note(decode(copy.head()), copy, source)) if copy else item


def of_messages(lines: list[str], file: File, source: Source, dates: Dates) -> Callable[[Heading, int], list[str]]:
    """Gives the stamps of a chat's message, from its heading and the line where it ends.

    Format 1 read a chat as jrnl's text, as a diary or as one note, and joined some messages to the one before.
    """
    sections = jrnl.headings_in(lines)
    is_jrnl = bool(sections) and _as_read_then(sections[0].date) == sections[0].date
    sections = sections if is_jrnl else headings_in(lines)
    starts = [section.line for section in sections]

    def stamps(message: Heading, end: int) -> list[str]:
        around = sections[max(bisect_right(starts, message.line) - 1, 0) : bisect_left(starts, end)]
        found = [] if is_jrnl else [notes.undated_stamp(file, source)]
        for written in {heading.date for heading in (*around, message)}:
            with suppress(InvalidInput):
                found.append(source.stamp("jrnl" if is_jrnl else "notes", dates.read(_as_read_then(written))))
        return found

    return stamps


def _as_read_then(written: str) -> str:
    """Format 1 stopped reading a time at a word for the part of the day, such as `abends`."""
    found = find_date(tidy(written)) if _WORD.search(written) else None
    word = found and next((name for name in ("period_before", "period") if found[name]), None)
    return found.string[: found.start(word)].rstrip(" ,.،") if found and word else written
