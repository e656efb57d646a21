"""The recent mail in an .eml file, an mbox or a Maildir. Of the other messages, only the headers are read."""

import heapq
import mmap
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from cairn_api.briefing.items import LeftOut, Mail
from cairn_api.briefing.mail import header, headers_of, mail_from, sent_at
from reverie.errors import InvalidInput

MAX_MESSAGES = 100
MAX_AGE = timedelta(days=30)
_MESSAGE_BYTES = 2 << 20  # the text comes before the attachments
_HEADER_BYTES = 64 << 10

_FIELD = re.compile(rb"(?im)^(From|Subject|Date|To|Message-ID):")
# Thunderbird may write nothing after "From ", and Mailman a sender with spaces. A header always follows.
_SEPARATOR = re.compile(rb"From (?:-? *\r?|[^\n]* (?:\w{3} +\d\d? \d\d?:\d\d|\d\d? \w{3} \d{4})[^\n]*)\n[!-9;-~]+:")
_NOT_MAIL = "It is not mail. Give an .eml file, an mbox file or a Maildir folder."

_DELETED, _DRAFT, _SPAM = "Deleted, or in the trash.", "A draft.", "Marked as spam."
_GMAIL_LABELS = {"spam": _SPAM, "trash": _DELETED, "bin": _DELETED, "draft": _DRAFT, "drafts": _DRAFT}
_THUNDERBIRD_DELETED = {"X-Mozilla-Status": 0x0008, "X-Mozilla-Status2": 0x0020_0000}


@dataclass(frozen=True, slots=True)
class _Message:
    read: Callable[[int], bytes]  # gives at most so many bytes from its start
    maildir_flags: str = ""
    alone: bool = False  # it was handed over by itself, so it is wanted however old it is


def read_mail(path: Path, until: datetime, name: str = "the mail") -> list[Mail | LeftOut]:
    """The newest messages in a file or folder up to `until`, and then how many were left out for each reason."""
    path = path / "mbox" if (path / "mbox").is_file() else path  # Apple Mail exports a folder with the mbox inside
    if path.is_dir():
        return _recent(_in_folder(path), name, until)
    if not path.is_file() or not path.stat().st_size:  # neither a pipe nor an empty file can be mapped
        return parse_mail(path.read_bytes(), until, name)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return _recent(_in_bytes(data), name, until)


def parse_mail(data: bytes, until: datetime, name: str = "the mail") -> list[Mail | LeftOut]:
    """The same, from the bytes of an .eml or mbox file."""
    return _recent(_in_bytes(data), name, until)


def _in_folder(folder: Path) -> Iterator[_Message]:
    boxes = [box for box in (folder / "new", folder / "cur") if box.is_dir()]
    files = [file for box in boxes for file in box.iterdir()] if boxes else list(folder.glob("*.[eE][mM][lL]"))
    if not boxes and not files:
        raise InvalidInput(_NOT_MAIL)
    for file in sorted(file for file in files if file.is_file() and not file.name.startswith(".")):
        flags = re.search(r"[:;!]2,([A-Z]*)", file.name)
        yield _Message(partial(_start_of, file), flags[1] if flags else "")


def _start_of(file: Path, size: int) -> bytes:
    with file.open("rb") as stream:
        return stream.read(size)


def _in_bytes(data: bytes | mmap.mmap) -> Iterator[_Message]:
    def between(start: int, end: int, *, alone: bool = False) -> _Message:
        return _Message(lambda size: data[start : min(end, start + size)], alone=alone)

    head = data[:_HEADER_BYTES]
    if not head.strip():
        return
    start = len(head) - len(head.removeprefix(b"\xef\xbb\xbf").lstrip())
    if not _FIELD.search(headers_of(head[start:])):
        raise InvalidInput(_NOT_MAIL)
    is_mbox = head.startswith(b"From ", start)
    first = at = start
    while is_mbox and (at := data.find(b"\nFrom ", at) + 1) > 0:
        if _SEPARATOR.match(data[at : at + 1024]):
            yield between(start, at)
            start = at
    yield between(start, len(data), alone=start == first)


def _recent(messages: Iterable[_Message], name: str, until: datetime) -> list[Mail | LeftOut]:
    reasons: Counter[str] = Counter()
    wanted: list[tuple[float, int, _Message]] = []
    for position, message in enumerate(messages):
        headers = headers_of(message.read(_HEADER_BYTES))
        sent = sent_at(headers)
        if reason := _untimely(sent, until, alone=message.alone) or _discarded(headers, message.maildir_flags):
            reasons[reason] += 1
        else:
            wanted.append((sent.timestamp() if sent else float("-inf"), position, message))
    if len(wanted) > MAX_MESSAGES:
        reasons[f"Only the newest {MAX_MESSAGES} of a mailbox are read."] = len(wanted) - MAX_MESSAGES
    mails = [mail_from(message.read(_MESSAGE_BYTES)) for *_, message in heapq.nlargest(MAX_MESSAGES, wanted)]
    counted = {reason: f"{count:,} {'mail' if count == 1 else 'mails'}" for reason, count in reasons.items()}
    return [*mails, *(LeftOut(f"{count} in {name}", reason) for reason, count in counted.items())]


def _untimely(sent: datetime | None, until: datetime, *, alone: bool) -> str | None:
    if sent and sent > until:
        return "Dated after this day."
    return f"Over {MAX_AGE.days} days old." if sent and not alone and until - sent > MAX_AGE else None


def _discarded(headers: bytes, maildir_flags: str) -> str | None:
    """Mail programs keep such messages in the mailbox, and only mark them."""
    for label in header(headers, "X-Gmail-Labels").lower().split(","):
        if reason := _GMAIL_LABELS.get(label.strip()):
            return reason
    for name, bit in _THUNDERBIRD_DELETED.items():
        if re.fullmatch(r"[0-9a-fA-F]{1,8}", status := header(headers, name)) and int(status, 16) & bit:
            return _DELETED
    mbox_flags = header(headers, "X-Status")  # its D and T mean the opposite of a Maildir's
    if "T" in maildir_flags or "D" in mbox_flags:
        return _DELETED
    return _DRAFT if "D" in maildir_flags or "T" in mbox_flags or header(headers, "X-Unsent") == "1" else None
