"""What one message says, without the earlier ones that it quotes."""

import re
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import Message
from email.utils import parsedate_to_datetime

from cairn_api.briefing.items import Mail
from reverie.importers.decoding import decode
from reverie.importers.html import html_text

MAX_BODY_CHARACTERS = 20_000

_WROTE = r"wrote|schreef|schrieb|a écrit|escribió|ha scritto|escreveu|skrev|napisał|写道"
_ATTRIBUTION = re.compile(
    rf"(?im)^(?:(?:On|Op|Am|Le|El|Il|Em) .{{,200}}\n)?.{{,200}}(?:{_WROTE}).{{,120}}[:：]\n+(?=>|\Z)"
)
_EARLIER_MESSAGE = re.compile(
    r"(?im)^(?:-{3,20} ?(?:Original Message|Oorspronkelijk bericht|Ursprüngliche Nachricht|Message d'origine)"
    r"|(?:_{10,80}\n+)?\*?(?:From|Van|Von|De) ?:.*\n\*?(?:Sent|Date|Verzonden|Gesendet|Envoyé|Enviado)(?: el)? ?:)"
)
_MAILMAN_SENDER = re.compile(r"(\S+) at (\S+\.\w+) \((.+)\)")  # its archives hide addresses from harvesters


def headers_of(message: bytes) -> bytes:
    return re.split(rb"\n\r?\n", message, maxsplit=1)[0]


def header(headers: bytes, name: str) -> str:
    """One field, found without parsing the others, which would take minutes for a large mailbox."""
    field = re.search(rb"(?im)^%b:(.*(?:\n[ \t].*)*)" % name.encode(), headers)
    text = " ".join(decode(field[1][:2000]).split()) if field else ""
    return str(HeaderRegistry()("subject", text)).encode(errors="replace").decode().strip() if "=?" in text else text


def sent_at(headers: bytes) -> datetime | None:
    try:
        sent = parsedate_to_datetime(header(headers, "Date"))
    except (ValueError, OverflowError):
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)


def mail_from(data: bytes) -> Mail:
    try:
        # The older policy never raises on a malformed header.
        body = _body(message_from_bytes(data, policy=policy.compat32))
    except RecursionError:
        body = ""
    headers = headers_of(data)
    subject, sender = header(headers, "Subject"), header(headers, "From").replace('"', "")
    if hidden := _MAILMAN_SENDER.fullmatch(sender):
        sender = hidden.expand(r"\3 <\1@\2>")
    if not re.match(r"(?i)(fwd?|wg|tr):", subject):  # in a forwarded mail, the earlier message is the point
        body = _without_quotes(body)
    message_id = header(headers, "Message-ID").strip("<>") or None
    return Mail(subject, sender, body.strip()[:MAX_BODY_CHARACTERS], sent_at(headers), message_id)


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
