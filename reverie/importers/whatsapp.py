"""WhatsApp's exported chats: `[time] Name: text` from an iPhone, and `time - Name: text` from Android."""

import re
from collections.abc import Iterator

from reverie.importers import format_1
from reverie.importers.containers import File
from reverie.importers.found import with_former
from reverie.importers.headings import Heading
from reverie.importers.source import ABOVE_THE_FIRST, NOT_SAID, Item, Source
from reverie.records import Remark
from reverie.text.folding import fold
from reverie.text.languages import in_any_language

_MARK = "\u200e"  # an iPhone puts it before the app's own words, and before a line that has an attachment
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Looser than a date that can be read: a message with an unknown word for pm must not become part of the one before.
_TIME = r"\d{1,4}(?: ?[-/.] ?\d{1,4}){2}[^\d\[\]:]{1,20}\d\d?[:.]\d\d(?:[:.]\d\d)?[^\d\[\]:]{0,20}?"
_ANDROID = re.compile(rf"\s{{0,8}}({_TIME})\s[-–] ")
_IPHONE = re.compile(rf"\s{{0,8}}\[({_TIME})\] ")
_STYLES = (_IPHONE, _ANDROID, re.compile(rf"\s{{0,8}}({_TIME}): "))
_SPEAKER = re.compile(r'\u200e?(?:~\s)?([^:"“„«]{1,60}):(?:\s|$)')
_ATTACHMENT = re.compile(r"<[^\W\d]+(?:[ '’-][^\W\d]+){1,5}>|.{1,200}\.\w{2,4} \([^\W\d]+ [^\W\d]+\)")
_LABEL = re.compile(r"(\u200e?)<([^<>\n]{1,200})>")
_NOTICES = in_any_language("notices", "chats")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # left by a terminal
_TITLE_LINES = 4


def headings_in(lines: list[str], path: str) -> list[Heading]:
    """The line that opens each message, or nothing if this is no chat. A file has one style throughout."""
    first = [line for line in lines[:50] if line.strip()][:_TITLE_LINES]
    style = next((style for line in first for style in _STYLES if _heading(style, 0, line)), None)
    if not style:
        return []
    headings = [heading for number, line in enumerate(lines) if (heading := _heading(style, number, line))]
    spoken = sum(bool(_SPEAKER.match(heading.title)) for heading in headings)
    if re.search(r"(?i)whatsapp[^/]*(?:/[^/]*)?$|(?:^|/)_chat[^/]*$", path[-300:]) or _MARK in "".join(first):
        return headings if spoken else []
    # Without such a sign, the times must be a phone's and not jrnl's, and more than a few lines must have a label.
    time = headings[0].date
    is_phones = not re.match(r"\d{4}-\d\d-\d\d \d", time) and (
        style is _ANDROID or re.search(r"\d([:.])\d\d\1\d\d(?:$|\D)", time[8:])
    )
    return headings if is_phones and spoken >= max(0.7 * (len(headings) - 2), len(headings) / 2) else []


def read(lines: list[str], headings: list[Heading], file: File, source: Source) -> Iterator[Item]:
    if any(line.strip() for line in lines[: headings[0].line]):
        yield source.at("line 1").skip(ABOVE_THE_FIRST)
    places = [f"line {heading.line + 1}" for heading in headings]
    dates = source.dates([(where, heading.date) for where, heading in zip(places, headings, strict=True)])
    # Format 1 knows an iPhone's chat as jrnl's text, and what it has forgotten must stay forgotten.
    kind = "jrnl" if _heading(_IPHONE, 0, lines[headings[0].line]) else "whatsapp"
    former = format_1.of_messages(lines, file, source, dates)

    def entry(index: int, at: Source) -> Item:
        heading = headings[index]
        if not (speaker := _SPEAKER.match(heading.title)):
            return at.skip("It has no speaker, so it was taken for a notice of the chat.")
        end = headings[index + 1].line if index + 1 < len(headings) else len(lines)
        written = [heading.title[speaker.end() :], *lines[heading.line + 1 : end]]
        if not (text := _said("\n".join(map(str.rstrip, written)).strip(), lines[heading.line].startswith(_MARK))):
            return Remark(NOT_SAID)
        author = " ".join(_INVISIBLE.sub("", speaker[1]).split()) or "Unknown"
        return with_former(at.entry(kind, text, dates.read(heading.date), author=author), former(heading, end))

    yield from source.each(zip(places, range(len(headings)), strict=True), entry)


def _heading(style: re.Pattern[str], number: int, line: str) -> Heading | None:
    line = _COLOUR.sub("", line)
    # Marks and odd spaces each become one space, so that the match counts in the line's own characters.
    found = style.match(re.sub(rf"\s|{_INVISIBLE.pattern}", " ", line[:100]))
    return Heading(number, fold(line[found.start(1) : found.end(1)]), line[found.end() :]) if found else None


def _said(text: str, has_attachment: bool) -> str:
    """A message without the app's own words. The caption of an attachment stays."""
    if has_attachment or text.startswith(_MARK):
        text = text.partition(_MARK)[0]
    text = _LABEL.sub(lambda label: "" if label[1] or _is_notice(label[2]) else label[0], text)
    first, _, rest = _INVISIBLE.sub("", text).partition("\n")
    text = rest if _ATTACHMENT.fullmatch(first.strip()) else f"{first}\n{rest}"
    return "" if _is_notice(text.strip()) else text.strip()


def _is_notice(text: str) -> bool:
    return fold(text[:100]).rstrip(".") in _NOTICES
