"""Standard Notes' decrypted backup: notes, tags and the app's settings in one list of items."""

import json
from collections import defaultdict
from collections.abc import Iterator

from reverie.errors import InvalidInput
from reverie.importers.html import html_text
from reverie.importers.markdown import plain_text
from reverie.importers.source import IN_TRASH, Item, Record, Source, is_trashed, numbered, titled
from reverie.records import Remark
from reverie.text.dates.stamps import Dates

_INLINE = {"text", "link", "autolink", "hashtag", "code-highlight", "tab", "mark"}


def recognises(record: Record) -> bool:
    items = record.get("items")
    return isinstance(items, list) and any(
        isinstance(item, dict) and item.get("content_type") == "Note" for item in items
    )


def read(record: Record, source: Source) -> Iterator[Item]:
    items = [(where, item) for where, item in numbered("item", record["items"]) if isinstance(item, dict)]
    tags = defaultdict(list)
    for _, item in items:
        if item.get("content_type") == "Tag" and isinstance(tag := item.get("content"), dict):
            for reference in tag.get("references") or ():
                tags[reference.get("uuid")].append(tag.get("title") or "")

    def entry(note: Record, at: Source) -> Item:
        content = note.get("content")
        if is_trashed(note) or (isinstance(content, dict) and is_trashed(content)):
            return at.skip(IN_TRASH)
        if not isinstance(content, dict):
            return at.skip("It is encrypted. Export a decrypted backup.")
        return at.entry(
            "standardnotes",
            titled(content.get("title") or "", _text(content)),
            Dates().read(note["created_at"]),
            id=note["uuid"],
            tags=tags[note["uuid"]],
            private=True if content.get("protected") else None,
        )

    yield from source.each(((where, item) for where, item in items if item.get("content_type") == "Note"), entry)
    if others := sum(item.get("content_type") not in ("Note", "Tag") for _, item in items):
        yield Remark(
            f"Items of Standard Notes that are no notes, such as files and settings, were left out: {others:,}."
        )


def _text(content: Record) -> str:
    text, editor = content.get("text") or "", content.get("noteType")
    if editor == "super" and text:
        return _shown(json.loads(text)["root"])
    # Older notes name no editor, so the JSON of a spreadsheet or of two-factor secrets is known by its start.
    if editor in ("spreadsheet", "authentication") or text.startswith(('{"', '[{"', "[\n  {")):
        raise InvalidInput("It holds a spreadsheet, sign-in codes or other data, not writing.")
    return html_text(text) if editor == "rich-text" else plain_text(text) if editor in ("markdown", "task") else text


def _shown(node: Record) -> str:
    """The words of a tree of the Super editor."""
    box = {True: "☑ ", False: "☐ ", None: ""}[node.get("checked")]
    words = f"{box}{node.get('text', '')}{''.join(map(_shown, node.get('children', ())))}"
    return words if node.get("type") in _INLINE else words.removesuffix("\n") + "\n"
