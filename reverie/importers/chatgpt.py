"""ChatGPT's conversations.json. Only what the person typed or said is theirs."""

from collections.abc import Iterator

from reverie.importers.branches import live_branch
from reverie.importers.source import Item, Record, Source, numbered
from reverie.text.dates.stamps import Dates


def recognises(record: Record) -> bool:
    return isinstance(record.get("mapping"), dict)


def read(record: Record, source: Source) -> Iterator[Item]:
    nodes = {key: node for key, node in record["mapping"].items() if isinstance(node, dict)}
    messages = {key: node["message"] for key, node in nodes.items() if isinstance(node.get("message"), dict)}
    leaf = record.get("current_node")
    if leaf not in nodes:
        leaf = max(reversed(messages), key=lambda key: messages[key].get("create_time") or 0, default=None)
    branch = live_branch({key: node.get("parent") for key, node in nodes.items()}, leaf)

    def entry(key: str, at: Source) -> Item:
        when = Dates().read(messages[key].get("create_time") or record.get("create_time"))
        # Ids that are not UUIDs are numbered afresh in each conversation.
        conversation = record.get("conversation_id") or record.get("id") or record.get("create_time")
        return at.entry("chatgpt", _text(messages[key]), when, id=key if len(key) >= 32 else f"{conversation}/{key}")

    own = [key for key in branch if key in messages and _is_own(messages[key])]
    yield from source.each(numbered("message", own), entry)


def _is_own(message: Record) -> bool:
    """Custom instructions and other context are filed under the user's role, but hidden."""
    hidden = (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
    return (message.get("author") or {}).get("role") == "user" and not hidden


def _text(message: Record) -> str:
    content = message["content"]
    parts = content.get("parts") or [content.get("text")]
    # A part that is an object is an image, or the transcript of speech.
    return "\n\n".join(filter(None, (part.get("text") if isinstance(part, dict) else part for part in parts)))
