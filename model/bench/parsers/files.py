"""The importers, and the readers of calendars, mail and typed events."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from datetime import timedelta
from zoneinfo import ZoneInfo

from cairn_api.briefing import calendars, mailboxes, quoting, typed_events
from model.bench.parsers.targets import NEXT, PLAIN, Shape, Target, repeats
from model.bench.storeless import FIRST
from reverie.importers import detect, html, markdown
from reverie.importers.source import Options

_DAY, _TIME, _SECONDS = FIRST.date(), FIRST.isoformat(), int(FIRST.timestamp())
_ZONE = ZoneInfo("UTC")

_RECORDS = [*PLAIN, Shape(f"Tea with Sam.{NEXT}"), Shape(f"Tea with §.{NEXT}")]
_HTML = [
    *repeats("<", "<a ", "<p>", "<ul><li>", "</b>", "<!--", "<![CDATA[", "&", "&#1", "<br>", "<blockquote>a", '<a b="'),
    *repeats("x=1&", " ", "a", before="<a "),
    *repeats(" ", "\n", "&nbsp;", before="<p>a", after="b"),
]
_MARKDOWN = [
    *repeats(
        "*", "*a ", "**a ", "_a ", "~~a ", "==a ", "`", "`a``", "```\n", "[", "[[", "![", "[a](", "[a]: ", "[^", "\\"
    ),
    *repeats("#", "#a ", "> ", "- ", "|", "|-", "%%a", "{{", "((", "a:: b\n", "$", "---\n", "^a "),
    Shape("~", after="`"),
    *(Shape(" ", before, "b") for before in ("# a", "- ", "[a](", "|", "```")),
]
_YAML = repeats("[", "{a: ", "- ", "a: b\n", "k§: b\n", "private ", "'", "&a ", " ", before="tags: ")
_CELLS = repeats(",", '"', '""', ";", "\t", "a,b\n")


def _importer(name: str, file: str, frame: Callable[[str], str], more: Sequence[Shape] = ()) -> Target:
    """A file goes in by the one door, so guessing its format is measured too. `name` starts with its module's."""
    return Target(name, lambda framed: _import(file, framed.encode()), [*_RECORDS, *more], frame)


def _import(name: str, data: bytes) -> object:
    return list(detect.read([detect.Upload(name, io.BytesIO(data))], Options()))


def _zipped(path: str, beside: dict[str, object]) -> Callable[[str], object]:
    """Imports a zip with a folder for each part of the text."""

    def run(text: str) -> object:
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for number, part in enumerate(text.split(NEXT)):
                archive.writestr(path.format(number), part)
                for other, content in beside.items():
                    archive.writestr(other.format(number), json.dumps(content))
        return _import("notes.zip", data.getvalue())

    return run


def _each(template: str, before: str = "", after: str = "") -> Callable[[str], str]:
    return lambda text: before + "".join(template.format(*part) for part in enumerate(text.split(NEXT))) + after


def _app(
    name: str,
    record: Callable[[int, str], object],
    whole: Callable[[list[object]], object] = list,
    more: Sequence[Shape] = (),
) -> Target:
    def frame(text: str) -> str:
        return json.dumps(whole([record(*part) for part in enumerate(text.split(NEXT))]))

    return _importer(name, "export.json", frame, more)


def _chatgpt_node(number: int, text: str) -> object:
    message = {"author": {"role": "user"}, "create_time": _SECONDS + number, "content": {"parts": [text]}}
    return {"parent": str(number - 1), "message": message}


_EVENT = f"BEGIN:VEVENT\nUID:{{0}}\nDTSTART:{_DAY:%Y%m%d}T090000Z\n"
_CALENDAR = ("BEGIN:VCALENDAR\nVERSION:2.0\n", "END:VCALENDAR\n")
_MAIL = f"From sam Mon Jan  1 00:00:00 2024\nMessage-ID: <{{0}}@example.org>\nDate: {FIRST:%a, %d %b %Y %H:%M:%S %z}\n"
_HEADER = repeats("(", "<", '"', "a@", "a, ", "=?utf-8?q?", "=?utf-8?q?a?= ", "\n a", "Re: ", ";", "a:")


def _calendar(name: str, lines: str, shapes: Sequence[Shape]) -> Target:
    frame = _each(f"{_EVENT}{lines}\nEND:VEVENT\n", *_CALENDAR)
    return Target(name, lambda framed: calendars.events_on(framed, _DAY, _ZONE), shapes, frame)


def _mail(name: str, rest: str, shapes: Sequence[Shape]) -> Target:
    until = FIRST + timedelta(hours=1)
    return Target(
        name, lambda framed: mailboxes.parse_mail(framed.encode(), until), shapes, _each(f"{_MAIL}{rest}\n\n")
    )


IMPORTERS = (
    _app("chatgpt", _chatgpt_node, lambda nodes: [{"id": "a", "mapping": dict(enumerate(nodes))}]),
    _app(
        "claude",
        lambda n, text: {"uuid": str(n), "parent_message_uuid": str(n - 1), "sender": "human", "text": text},
        lambda messages: [{"created_at": _TIME, "chat_messages": messages}],
    ),
    _app(
        "dayone",
        lambda n, text: {"uuid": str(n), "creationDate": _TIME, "text": text},
        more=repeats("`", "```a`", "\\"),
    ),
    _app("diarium", lambda _, text: {"date": _TIME, "html": text, "tags": ["a"]}),
    _app("journey", lambda n, text: {"id": str(n), "date_journal": _SECONDS * 1000, "text": text, "timezone": "UTC"}),
    _app("jrnl as JSON", lambda _, text: {"title": "A", "body": text, "date": str(_DAY), "time": "09:00"}),
    _app("keep", lambda _, text: {"createdTimestampUsec": _SECONDS * 10**6, "textContent": text, "labels": []}),
    _app("plain", lambda _, text: {"date": _TIME, "text": text, "tags": text[:9]}),
    _app(
        "roam",
        lambda _, text: {"title": "A", "create-time": _SECONDS * 1000, "children": [{"string": text}]},
        more=repeats("{{", "(("),
    ),
    _app("simplenote", lambda _, text: {"creationDate": _TIME, "content": text}, lambda notes: {"activeNotes": notes}),
    _app(
        "standard_notes",
        lambda n, text: {"uuid": str(n), "content_type": "Note", "created_at": _TIME, "content": {"text": text}},
        lambda items: {"items": items},
    ),
    _app(
        "telegram",
        lambda n, text: {"id": n, "date": _TIME, "from": "Sam", "text": text},
        lambda messages: {"type": "personal_chat", "messages": messages},
    ),
    _importer(
        "plain as JSON Lines", "a.jsonl", _each('{{"text": "{1}"}}\n'), repeats("\\", '"', "{", '"}{"a":"', "\n{")
    ),
    _importer("tables", "a.csv", _each(f"{_DAY},{{1}}\n", "date,text\n"), _CELLS),
    _importer("daylio", "a.csv", _each(f"{_DAY},09:00,good,a | b,{{1}}\n", "full_date,time,mood,activities,note\n")),
    _importer("notion", f"A {'0' * 32}.csv", _each(f"A,{_DAY},{{1}}\n", "Name,Date,More\n"), repeats(" (", "a (b")),
    _importer(
        "enex",
        "a.enex",
        _each(
            f"<note><title>A</title><content><![CDATA[{{1}}]]></content><created>{FIRST:%Y%m%dT%H%M%SZ}</created></note>",
            '<?xml version="1.0"?><en-export>',
            "</en-export>",
        ),
        repeats("<note>", "]]>", "<a "),
    ),
    _importer("jrnl", "a.txt", _each(f"[{_DAY} 09:00] {{1}}\n"), repeats("[", "@a ", "\n[")),
    _importer("whatsapp", "_chat.txt", _each("[31/01/2024, 09:00:00] Sam: {1}\n"), repeats("<", "<a ", "a.", "\u200e")),
    _importer("rednotebook", "2024-01.txt", _each("1: {{text: '{1}'}}\n"), repeats("[", '[""', "**a ", "//a ", "=")),
    _importer("notes", f"{_DAY}.md", str, repeats("[[", "#a ", "a: b\n", "%%", "<!--", "private ", "---\n", "1/")),
    _importer("notes under dates", "diary.txt", _each(f"{_DAY}\n{{1}}\n\n"), repeats("1 May\n", "Monday ", "# ")),
    _importer("notes with front matter", f"{_DAY}.md", _each("---\ntitle: A\n{1}\n---\nTea.\n"), _YAML),
    Target("notes in a zip", _zipped(f"{{0}}/{_DAY}.md", {}), _RECORDS),
    Target(
        "bear",
        _zipped(
            "{0}.textbundle/text.md", {"{0}.textbundle/info.json": {"net.shinyfrog.bear": {"creationDate": _TIME}}}
        ),
        _RECORDS,
    ),
)

TARGETS = (
    *IMPORTERS,
    Target(
        "any file",
        lambda text: _import("a.txt", text.encode()),
        [*PLAIN, *_CELLS, *repeats("[", '{"a":', "[{},", "1:\n")],
    ),
    Target("HTML", html.html_text, PLAIN + _HTML),
    Target("Markdown", markdown.plain_text, PLAIN + _MARKDOWN + _HTML),
    Target("rich text", markdown.rich_text, PLAIN + _HTML),
    Target("hashtags", markdown.hashtags, PLAIN + _MARKDOWN),
    _calendar(
        "calendar", "SUMMARY:{1}", [*_RECORDS, *repeats("\\", "\n a", "\nBEGIN:VEVENT", "\nBEGIN:VCALENDAR", "\nA:b")]
    ),
    _calendar("calendar's notes", "DESCRIPTION:{1}", PLAIN + _HTML),
    _calendar(
        "calendar's guests", "ATTENDEE;CN={1}:mailto:a@example.org", repeats("a", '"', ";a=b", ",", "\nATTENDEE:a")
    ),
    _calendar(
        "calendar's repeats",
        "RRULE:FREQ=DAILY{1}",
        [*repeats(";", ";COUNT=1", "\nEXDATE:20240102T090000Z", "\nRRULE:FREQ=YEARLY"), Shape(",MO", ";BYDAY=TU")],
    ),
    _mail(
        "mail",
        "From: Sam\nSubject: A\n\n{1}",
        [*_RECORDS, *repeats(">", "> a\n", "On ", "On a\n", "-", "_", "From: a\n")],
    ),
    _mail("mail in HTML", "From: Sam\nContent-Type: text/html\n\n{1}", _HTML),
    _mail("mail's headers", "From: {1}\nSubject: {1}\nContent-Type: text/plain; {1}\n\nTea.", PLAIN + _HEADER),
    _mail(
        "mail's parts", "From: Sam\nContent-Type: multipart/mixed; boundary=b\n\n{1}", repeats("--b\n\na\n", "--b", "-")
    ),
    Target(
        "typed events",
        lambda text: typed_events.typed_events(text, _DAY, _ZONE),
        [*PLAIN, *repeats("9-", "9:30 ", "9-10 Tea\n", "- "), *repeats(" ", before="9", after="x")],
    ),
    Target("quoting", quoting.quote, [*PLAIN, *repeats("<", "</", '"', "\\", "[1", "\u200b")]),
)
