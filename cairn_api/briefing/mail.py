"""The newest messages of an .eml file, an mbox or a Maildir, without what they quote."""

import heapq
import mmap
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path

from cairn_api.briefing.items import Mail
from reverie.errors import InvalidInput
from reverie.importers.decoding import decode
from reverie.importers.html import html_text

MAX_MESSAGES = 50
MAX_BODY_CHARACTERS = 20_000
_MESSAGE_BYTES = 2 << 20  # the text comes before the attachments
_HEADER_BYTES = 64 << 10

_Read = Callable[[int], bytes]  # gives at most so many bytes from the start of one message

_FIELD = re.compile(rb"(?im)^(From|Subject|Date|To|Message-ID):")
_SEPARATOR = re.compile(rb"From \S+ +(?:\w{3},? )?(?:\w{3} +\d|\d+ \w{3} )[^\n]*\n")
_WROTE = r"wrote|schreef|schrieb|a écrit|escribió|ha scritto|escreveu|skrev|napisał|写道"
_ATTRIBUTION = re.compile(
    rf"(?im)^(?:(?:On|Op|Am|Le|El|Il|Em) .{{,200}}\n)?.{{,200}}(?:{_WROTE}).{{,120}}[:：]\n+(?=>|\Z)"
)
_EARLIER_MESSAGE = re.compile(
    r"(?im)^(?:-{3,20} ?(?:Original Message|Oorspronkelijk bericht|Ursprüngliche Nachricht|Message d'origine)"
    r"|(?:_{10,80}\n+)?\*?(?:From|Van|Von|De) ?:.*\n\*?(?:Sent|Date|Verzonden|Gesendet|Envoyé|Enviado)(?: el)? ?:)"
)
_NOT_MAIL = "This is not mail. Give an .eml file, an mbox file or a Maildir folder."


def read_mail(path: Path) -> list[Mail]:
    """The newest messages in a file or folder. Of the others, only the headers are read."""
    try:
        if path.is_dir():
            return _newest(partial(_start_of, file) for file in _message_files(path))
        if not path.is_file() or not path.stat().st_size:
            return parse_mail(path.read_bytes())
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return _newest(_messages(data))
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}.") from None


def parse_mail(data: bytes) -> list[Mail]:
    """The newest messages in the bytes of an .eml or mbox file."""
    return _newest(_messages(data))


def _message_files(folder: Path) -> list[Path]:
    boxes = [box for box in (folder / "new", folder / "cur") if box.is_dir()]
    files = [file for box in boxes for file in box.iterdir()] if boxes else list(folder.glob("*.[eE][mM][lL]"))
    if not boxes and not files:
        raise InvalidInput(_NOT_MAIL)
    # Maildir flags a trashed message with a T.
    return sorted(file for file in files if file.is_file() and not re.search(r"^\.|[:;!]2,[A-Z]*T", file.name))


def _start_of(file: Path, size: int) -> bytes:
    with file.open("rb") as stream:
        return stream.read(size)


def _messages(data: bytes | mmap.mmap) -> Iterator[_Read]:
    def between(start: int, end: int) -> _Read:
        return lambda size: data[start : min(end, start + size)]

    head = data[:_HEADER_BYTES]
    if not head.strip():
        return
    start = len(head) - len(head.removeprefix(b"\xef\xbb\xbf").lstrip())
    if not _FIELD.search(_headers(head[start:])):
        raise InvalidInput(_NOT_MAIL)
    at = start if head.startswith(b"From ", start) else len(data)
    while (at := data.find(b"\nFrom ", at) + 1) > 0:
        if _SEPARATOR.match(data[at : at + 1024]):
            yield between(start, at)
            start = at
    yield between(start, len(data))


def _newest(messages: Iterable[_Read]) -> list[Mail]:
    dated = ((_sent_at(read(_HEADER_BYTES)), position, read) for position, read in enumerate(messages))
    newest = heapq.nlargest(
        MAX_MESSAGES, dated, key=lambda each: (each[0] or datetime.min.replace(tzinfo=UTC), each[1])
    )
    return [_mail(read(_MESSAGE_BYTES), sent_at) for sent_at, _, read in newest]


def _headers(start: bytes) -> bytes:
    return re.split(rb"\n\r?\n", start, maxsplit=1)[0]


def _sent_at(start: bytes) -> datetime | None:
    field = re.search(rb"(?im)^Date:(.*(?:\n[ \t].*)?)", _headers(start))
    try:
        sent_at = parsedate_to_datetime(field[1].decode("ascii", "ignore") if field else "")
    except (ValueError, OverflowError):
        return None
    return sent_at if sent_at.tzinfo else sent_at.replace(tzinfo=UTC)


def _mail(data: bytes, sent_at: datetime | None) -> Mail:
    try:
        # The older policy never raises on a malformed header.
        message = message_from_bytes(data, policy=policy.compat32)
        body = _body(message)
    except RecursionError:
        message, body = message_from_bytes(_headers(data), policy=policy.compat32), ""
    subject = _header(message, "subject")
    if not re.match(r"(?i)(fwd?|wg|tr):", subject):  # in a forwarded mail, the earlier message is the point
        body = _without_quotes(body)
    return Mail(subject, _header(message, "from").replace('"', ""), body.strip()[:MAX_BODY_CHARACTERS], sent_at)


def _header(message: Message, name: str) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    text = " ".join(decode(raw.encode("ascii", "surrogateescape")[:2000]).split())
    return str(HeaderRegistry()("subject", text)).encode(errors="replace").decode().strip()


def _body(message: Message) -> str:
    texts: dict[str, str] = {}
    for part in message.walk():
        kind = part.get_content_type()
        if kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
            payload = part.get_payload(decode=True)
            if isinstance(payload, bytes) and payload.strip():
                texts.setdefault(kind, decode(payload, part.get_content_charset()))
    return texts.get("text/plain") or html_text(texts.get("text/html", ""), quotes=False)


def _without_quotes(body: str) -> str:
    body = re.sub(r"(?m)^>From ", "From ", body[: 5 * MAX_BODY_CHARACTERS])  # mbox's escape, not a quotation
    if earlier := _EARLIER_MESSAGE.search(body):
        body = body[: earlier.start()]
    body = re.sub(r"(?m)^>.*\n?", "", _ATTRIBUTION.sub("", body.rstrip() + "\n"))
    return re.sub(r"\n{3,}", "\n\n", body)
