"""Telegram Desktop's result.json, of one chat or of a whole account."""

from collections.abc import Iterator

from reverie.importers.source import NOT_SAID, Item, Record, Source, identifier, numbered, opaque
from reverie.records import Remark
from reverie.text.dates.stamps import Dates


def recognises(record: Record) -> bool:
    return _is_chat(record) or (isinstance(record.get("chats"), dict) and "list" in record["chats"])


def read(record: Record, source: Source) -> Iterator[Item]:
    if _is_chat(record):
        yield from _chat(record, None, source)
        return
    owner = (record.get("personal_information") or {}).get("user_id")
    chats = [*record["chats"]["list"], *(record.get("left_chats") or {}).get("list", ())]
    for where, chat in numbered("chat", chats):
        yield from _chat(chat, owner and f"user{identifier(owner)}", source.at(where))


def _is_chat(record: Record) -> bool:
    kinds = ("_chat", "group", "_channel", "saved_messages")
    return isinstance(record.get("messages"), list) and str(record.get("type")).endswith(kinds)


def _chat(chat: Record, owner: str | None, source: Source) -> Iterator[Item]:
    namespace = opaque(identifier(chat.get("id") or chat.get("name")))  # its id is the other person's account number

    def entry(message: Record, at: Source) -> Item:
        parts = message["text"] if isinstance(message["text"], list) else [message["text"]]
        if message.get("type") == "service" or not any(parts):
            return Remark(NOT_SAID)
        is_own = chat.get("type") == "saved_messages" or (owner is not None and message.get("from_id") == owner)
        # A deleted account has no name, and its words must not pass for the owner's.
        author = "" if is_own else message.get("from") or "Deleted Account"
        if "forwarded_from" in message and message["forwarded_from"] != message.get("from"):
            author = message["forwarded_from"] or "Deleted Account"
        when = Dates().read(message.get("date_unixtime") or message["date"])
        own_id = f"{namespace}/{identifier(message['id'])}"
        return at.entry("telegram", "".join(map(_words, parts)), when, id=own_id, author=author)

    return source.each(numbered("message", chat.get("messages")), entry)


def _words(part: str | Record) -> str:
    if isinstance(part, str):
        return part
    return f"{part['text']} ({part['href']})" if part.get("href") else str(part["text"])
