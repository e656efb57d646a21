"""Claude's conversations.json. Only what the person typed is theirs."""

from collections.abc import Iterator

from reverie.importers.branches import live_branch
from reverie.importers.source import Item, Record, Source, numbered
from reverie.text.dates.stamps import Dates


def recognises(record: Record) -> bool:
    return "chat_messages" in record


def why_not_own(record: Record) -> str | None:
    """The other files of an export are known by their fields too, since they may be renamed or given alone."""
    if "data_files" in record:
        return "It only lists the parts of Claude's export. Download the conversations, and import those."
    if record.keys() & {"conversations_memory", "project_memories", "memory_files"}:
        return "It holds Claude's notes about you, which you did not write."
    return "It holds a project's uploads." if {"prompt_template", "docs"} <= record.keys() else None


def read(record: Record, source: Source) -> Iterator[Item]:
    def entry(message: Record, at: Source) -> Item:
        blocks = [block["text"] for block in message.get("content") or () if block.get("type") == "text"]
        when = Dates().read(message.get("created_at") or record.get("created_at"))
        return at.entry(
            "claude", "\n\n".join(blocks).strip() or message.get("text") or "", when, id=message.get("uuid")
        )

    own = [message for message in _live(record) if message.get("sender") == "human"]
    yield from source.each(numbered("message", own), entry)


def _live(record: Record) -> list[Record]:
    """Older exports are a flat list. Newer ones name each message's parent, and the latest ends the live branch."""
    messages = [message for message in record["chat_messages"] or () if isinstance(message, dict)]
    by_id = {str(message.get("uuid")): message for message in messages}
    parents = {key: message.get("parent_message_uuid") for key, message in by_id.items()}
    if not all(list(parents.values())[1:]) or not any(parent in by_id for parent in parents.values()):
        return messages
    leaf = record.get("current_leaf_message_uuid")
    if leaf not in by_id:
        leaf = max(reversed(by_id), key=lambda key: by_id[key].get("created_at") or "")
    return [by_id[key] for key in live_branch(parents, leaf)]
