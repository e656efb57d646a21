"""A note's properties: its front matter or Notion's block under the title, and any way of saying that it is private."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from reverie.importers import plain, yaml_values
from reverie.importers.markdown import plain_text
from reverie.importers.source import PRIVATE_WORDS, Record, is_private_label

CREATED = ("created", "created_at", "date_created", "creation_date", "created_date", "created_time")

_PRIVATE_KEYS = rf"(?:is[_ -]?)?(?:{PRIVATE_WORDS}|secret|sensitive)"
_VISIBILITY_KEYS = "visibility|privacy|access|status|sharing"
# A line is read for itself, so that front matter which is broken or never closed still counts.
_MARKING = re.compile(
    rf"""(?imx) (?: ^[ \t>*%+-]*+ | [\[({{,]\ ? | %%\ ? | <!--\ ? ) ["']?
    (?: (?P<flag>{_PRIVATE_KEYS}) | {_VISIBILITY_KEYS} ) ["'*]{{0,2}} [ \t]*+ (?: ::? | = )
    [ \t"'*\[]*+ (?P<value>[\w.]*+)"""
)
_OPENING = re.compile(r"\s*+(---|\+\+\+)[ \t]*+\n")
_CLOSINGS = {"---": re.compile(r"(?m)^(?:---|\.\.\.)[ \t]*+$"), "+++": re.compile(r"(?m)^\+\+\+[ \t]*+$")}
_PROPERTY = re.compile(r"(?m)^(\w[\w -]{0,60}(?=:[ \t])|[^\W\d][\w-]{0,60}) ?(?::(?!//):?|=)[ \t]*+(.*)")
_NOTION_BLOCK = re.compile(r"(# [^\n]*+\n\n)((?:[^\n:]{1,40}: [^\n]*+(?:\n|\Z))++)(?=\n|\Z)")
_USED = re.compile(rf"date|title|tags?|{'|'.join(CREATED)}|{_PRIVATE_KEYS}")
_BOOKKEEPING = re.compile(
    r"(?:date_|last_)?(?:modified|updated|edited)(?:_at|_date|_time|_by)?|lastmod|created_by|u?u?id|cssclass(?:es)?"
    r"|layout|template|publish|draft|share|public|permalink|slug|banner\w*|cover|icon|(?:dg|kanban|excalidraw|sr)_\w+"
)
_LONGEST_YAML = 400_000  # room for the most and the longest tags that an export can hold
_MOST_PROPERTIES = 100
_LONGEST_VALUE = 2_000


class Properties(NamedTuple):
    """`fields` are by their plain names, `written` is the block as it stood, and `rest` is the note without it."""

    fields: Record
    written: str
    rest: str
    is_readable: bool = True


def front_matter(text: str) -> Properties:
    opening = _OPENING.match(text)
    closing = opening and _CLOSINGS[opening[1]].search(text, opening.end())
    if not (opening and closing):
        return Properties({}, "", text, is_readable=not (opening and _PROPERTY.match(text, opening.end())))
    block, rest = text[opening.end() : closing.start()], text[closing.end() + 1 :]
    try:
        fields = (yaml_values.load(block) or {}) if len(block) <= _LONGEST_YAML else None
    except yaml.YAMLError:
        fields = None
    if isinstance(fields, dict):
        return Properties(_by_name(fields), block, rest)
    if lines := {key: value.strip("\"' ") for key, value in _PROPERTY.findall(block)}:
        return Properties(_by_name(lines), block, rest, is_readable=False)
    return Properties({}, "", text)  # a rule above the text, then


def under_the_title(text: str) -> Properties:
    """As Notion writes the columns of a page that is a row of a table."""
    found = _NOTION_BLOCK.match(text)
    if not found:
        return Properties({}, "", text)
    fields = dict(line.split(": ", 1) for line in found[2].split("\n") if line)
    return Properties(_by_name(fields), found[2], found[1] + text[found.end() :])


def says_private(text: str, tags: list[str]) -> bool:
    """Whether a line of `text` or one of the `tags` marks the note as private."""
    markings = _MARKING.finditer(text)
    is_marked = any(
        plain.is_private(one["value"]) if one["flag"] else is_private_label(one["value"]) for one in markings
    )
    return is_marked or any(map(is_private_label, tags))


def as_lines(fields: Record, subject: str) -> Iterator[tuple[str, str | None]]:
    """Each property that dates or labels nothing, with a line that can be read alone, or None if it is left out."""
    unused = [(name, value) for name, value in fields.items() if value and not _USED.fullmatch(name)]
    for number, (name, value) in enumerate(unused):
        words = "" if number >= _MOST_PROPERTIES or _BOOKKEEPING.fullmatch(name) else _words(value)
        line = f"{name.replace('_', ' ')}: {words}"
        yield name, (f"{subject}, {line}" if subject else line) if words else None


def _words(value: Any) -> str:
    """Of a text or a list of texts. YAML reads a link such as [[Ines]] as a list in a list."""
    values = value[:_MOST_PROPERTIES] if isinstance(value, list) else [value]
    for _ in range(2):
        values = [one[0] if isinstance(one, list) and len(one) == 1 else one for one in values]
    if not all(isinstance(one, str) for one in values) or sum(map(len, values)) > _LONGEST_VALUE:
        return ""
    return " ".join(plain_text(", ".join(values)).split())


def _by_name(fields: Record) -> Record:
    return {plain.field_name(key): value for key, value in fields.items()}
