"""One long text, cut where a line gives a date."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from reverie.importers.source import Item, Source
from reverie.text.dates.stamps import Dates, find_date, lacks_only_year, tidy

_DECORATION = " #*_=~-–—[]()<>|:.,"
_LABEL = re.compile(r"(?i)(?:date|datum|day \d+|entry(?: \d+)?)?")
_SEPARATOR = re.compile(r"[\])*_]* ?[:|–—-]|\*\*|\]")


@dataclass(frozen=True, slots=True)
class Heading:
    """The line that opens an entry: its index, its date as written, and any words beside that."""

    line: int
    date: str
    title: str


def headings_in(lines: list[str], year: int | None = None) -> list[Heading]:
    """The dated headings. A sentence that begins with a date counts only in a file that opens with one."""
    clear: list[Heading] = []
    loose: list[Heading] = []
    years = _Years(year)
    fenced = False
    for number, line in enumerate(lines):
        fenced ^= line.startswith("```") and line.count("```") == 1
        text = "" if fenced else tidy(line)
        if found := find_date(text[:200]):
            before, after = text[: found.start()], text[found.end() :]
            heading = Heading(number, found[0], _title(before, after))
            opens = bool(_LABEL.fullmatch(before.strip(_DECORATION)))
            is_bullet = re.match(r"[-*] (?![-*])", text) and not text.endswith(("-", "*"))
            follows_gap = number == 0 or not lines[number - 1].strip(_DECORATION + "\t")
            stands_out = not heading.title or (follows_gap and _SEPARATOR.match(after))
            if re.match(r"#{1,6} ", text) or (opens and stands_out and not is_bullet):
                clear.append(heading)
                years.saw(heading.date)
            elif opens:
                loose.append(heading)
        elif len(text) < 40 and (date := years.complete(text)):
            clear.append(Heading(number, date, ""))
    marked = [heading for heading in clear if lines[heading.line].startswith("#")]
    if len(marked) > 1:  # then a bare date is part of an entry, as under a letter
        return marked
    first_lines = [number for number, line in enumerate(lines[:50]) if line.strip()][:2]
    every = sorted(clear + loose, key=lambda heading: heading.line)
    is_log = loose and every[0].line in first_lines and all(heading.title for heading in every)
    return every if is_log and not marked else clear


def sections(
    lines: list[str], headings: list[Heading], source: Source, entry: Callable[[str, str, datetime, Source], Item]
) -> Iterator[Item]:
    """An entry for each heading, from its title, the lines below it, and its date."""
    dates = source.dates([(f"line {heading.line + 1}", heading.date) for heading in headings])

    def section(bounds: tuple[Heading, int], at: Source) -> Item:
        heading, end = bounds
        body = [line.rstrip() for line in lines[heading.line + 1 : end]]
        return entry(heading.title, "\n".join(_trimmed(body, end < len(lines))), dates.read(heading.date), at)

    ends = [*(heading.line for heading in headings[1:]), len(lines)]
    places = (f"line {heading.line + 1}" for heading in headings)
    return source.each(zip(places, zip(headings, ends, strict=True), strict=True), section)


def _title(before: str, after: str) -> str:
    before = before.strip(_DECORATION)
    after = after.lstrip(" #*_=~-–—])>|:.,") if after.strip(_DECORATION) else ""
    return " ".join(filter(None, ("" if _LABEL.fullmatch(before) else before, after.rstrip(" #*="))))


def _trimmed(body: list[str], more_follows: bool) -> list[str]:
    """Without the rules around it, or the name of the year or month that the next entry opens."""

    def is_period(line: str) -> bool:
        words = line.strip(_DECORATION)
        return bool(re.fullmatch(r"(?:19|20)\d\d", words)) or lacks_only_year(f"1 {re.sub(r' [0-9]{4}$', '', words)}")

    start = next((number for number, line in enumerate(body) if line.strip("-=_*~ ")), len(body))
    end = len(body)
    while end > start and (
        not body[end - 1].strip("-=_*~ ") or (more_follows and end > start + 1 and is_period(body[end - 1]))
    ):
        end -= 1
    return body[start:end]


class _Years:
    """Supplies the year that a heading such as `4 March` leaves out: the one named above, or the nearest."""

    def __init__(self, year: int | None) -> None:
        self._year = year
        self._last: datetime | None = None

    def saw(self, written: str) -> None:
        self._last = _date_or_none(written) or self._last

    def complete(self, line: str) -> str | None:
        words = line.strip(_DECORATION)
        if named := re.fullmatch(r"(?:[^\W\d]+ )?((?:19|20)\d\d)", words):
            self._year, self._last = int(named[1]), None
        if line.startswith(("- ", "* ")) or not lacks_only_year(words):
            return None
        if last := self._last:
            near = filter(None, (_date_or_none(f"{words} {last.year + step}") for step in (0, 1, -1)))
            # Months may pass between entries, but a diary in reverse steps back only a little at a time.
            self._year = min(near, key=lambda date: max(date - last, 2 * (last - date)), default=last).year
        if not self._year:
            return None
        self.saw(f"{words} {self._year}")
        return f"{words} {self._year}"


def _date_or_none(written: str) -> datetime | None:
    try:
        return Dates().read(written).replace(tzinfo=None)
    except ValueError:
        return None
