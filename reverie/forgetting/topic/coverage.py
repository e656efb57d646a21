"""Everything that a topic covers."""

from collections.abc import Sequence

import regex

from reverie.errors import InvalidInput
from reverie.forgetting.topic.finding import Finding
from reverie.language import Meaning, Note
from reverie.substrate import has_words, sentences


def cover(about: str, notes: Sequence[Note], meaning: Meaning | None) -> list[Finding]:
    """Every sentence, tag and author that `about` covers, in entry order."""
    if not has_words(about):
        raise InvalidInput("Name a topic to forget, such as a person, a place or a number.")
    topic = regex.compile(rf"(?<!\w){regex.escape(about.strip())}(?!\w)", regex.I)
    found = []
    for note in notes:
        if topic.search(note.text):
            for span in sentences(note.text):
                if topic.search(span.of(note.text)):
                    found.append(Finding(note.id, "sentence", span, span.of(note.text), "mentions it", True))
        found += [Finding(note.id, "tag", None, tag, "is its tag", True) for tag in note.tags if topic.search(tag)]
        if note.author and topic.search(note.author):
            found.append(Finding(note.id, "author", None, note.author, "is its author", True))
    return found
