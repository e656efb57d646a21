"""Markdown, with Obsidian's, Logseq's and Day One's additions, reduced to the words that the person wrote.

markdown-it reads what stands within a line. The lines themselves are kept as they were typed, since a journal's
indents and list marks are part of what it says, and CommonMark would take an indented line for code.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reverie.importers.html import html_text

_QUERIES = {"dataview", "dataviewjs", "tasks", "query", "button", "base"}
_BOOKKEEPING = (
    r"id|collapsed|heading|title|tags|alias|public|private|icon|filters|background-color|created-at|updated-at"
    r"|(?:logseq\.|query-|card-|hl-|ls-)[\w.-]{1,40}"
)
_HTML_TAGS = "b|i|u|s|em|strong|span|div|p|font|mark|small|sub|sup|center|details|summary|img|a"
_HTML_ELEMENT = re.compile(rf"</(?:{_HTML_TAGS}|li)>|<br ?/?>")
_STYLING_TAG = re.compile(rf"</?(?:{_HTML_TAGS})(?:>| [^=]*+=)")
_CODE_SPAN = r"`[^`\n]++`"
_OPENING = re.compile(
    rf"^[ \t]*+(?:- )?(?P<fence>```|~~~)[`~]*+(?P<info>[^`\n]*+)$|{_CODE_SPAN}|(?P<comment>%%|<!--|<%)", re.MULTILINE
)
_FENCE_ENDS = {mark: re.compile(rf"^[ \t]*+(?:- )?{mark}[`~]*+[ \t]*+$", re.MULTILINE) for mark in ("```", "~~~")}
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->", "<%": "%>"}
_HAS_MARKUP = re.compile(r"[\\`*_<&]|\]\(")


def with_its_space(pattern: str) -> str:
    """A pattern for something that is dropped. Between two words, it takes one of its spaces along."""
    return rf"(?<=\S )(?:{pattern}) |{pattern}"


# Every repeat is bounded, possessive or ends at its own opening mark, so that no line takes quadratic time.
_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^[ \t]*+(?::LOGBOOK:|CLOCK: \[.*+|:END:)[ \t]*+(?:\n|\Z)", ""),
        (rf"^[ \t]*+(?:- )?(?:(?:{_BOOKKEEPING})::.*+|[\w-]++:: *+(?:\d{{13}})?[ \t]*+)(?:\n|\Z)", ""),
        (r"\[([\w -]{1,40}):: ?([^\[\]\n]*+)\]", r"\1: \2"),
        (r"(?<=\w):: ", ": "),
        (with_its_space(r"!\[[^\[\]\n]*+\]\([^()\n]*+\)|!\[\[[^\[\]\n]*+\]\]|\{:(?:height|width) [^{}\n]*+\}"), ""),
        (with_its_space(r"\{\{(?:query|embed|renderer|video)[^{}\n]*+\}\}|\(\([0-9a-f-]{36}\)\)| \^[\w-]{6}$"), ""),
        (r"#?\[\[(?:[^\[\]|\n]*+\|)?([^\[\]|\n]*+)\]\]", r"\1"),
        (r"^[ \t]*+(?:[-*_=][ \t]*+){3,}+$|^[ \t]*+[-*+](?: \[.\])?[ \t]*+(?:\n|\Z)", ""),
        (r"^([ \t]*+)(?:> ?)++(?:\[![\w-]++\][-+]? ?)?", r"\1"),
        (r"^([ \t]*+(?:- )?)#{1,6}(?: +|$)", r"\1"),
        (r"^([ \t]*+)[-*+] (?:\[[xX]\]|DONE) ", r"\1☑ "),
        (r"^([ \t]*+)[-*+] (?:\[-\]|CANCELL?ED) ", r"\1☒ "),
        (r"^([ \t]*+)[-*+] (?:\[[ /<>!?]\]|TODO|DOING|NOW|LATER|WAITING) (?:\[#[ABC]\] )?", r"\1☐ "),
        (r"(?<!\w)(==|\^\^)(?=[^\s=^])([^=^\n]*[^\s=^])\1", r"\2"),
        (r"\u200b", ""),
    )
]


class _Inline(MarkdownIt):
    """Nothing is rendered, so an address stays as it was written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


_INLINE = _Inline("commonmark").disable(["autolink", "text_join"])


def plain_text(markdown: str) -> str:
    """The words without markup or comments. Code stays as it is; task boxes become ☐, ☑ and, if cancelled, ☒."""
    parts = [text if is_code else _prose(text) for text, is_code in _parts(markdown)]
    lines = (line.rstrip() for line in "".join(parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def rich_text(text: str) -> str:
    """The words of a field that holds HTML in one version of an app, and plain lines in another."""
    return html_text(text.replace("\n", "<br>")) if _HTML_ELEMENT.search(text) else text


def hashtags(markdown: str) -> list[str]:
    prose = without_code(markdown)
    listed = [tag for line in re.findall(r"(?m)^[ \t]*+(?:- )?tags:: (.*)", prose) for tag in line.split(",")]
    return [tag.strip(" #[]") for tag in listed] + re.findall(r"(?<!\S)#([^\W\d][\w/-]{0,60})", prose)


def without_code(markdown: str) -> str:
    """The prose with its markup, but without code or comments."""
    return re.sub(_CODE_SPAN, "", "".join(text for text, is_code in _parts(markdown) if not is_code))


def without_comments(markdown: str) -> str:
    """With the comments' line ends, so that every line keeps its number."""
    return "".join("\n" * text.count("\n") if kind == "comment" else text for text, kind in _stretches(markdown))


def comments_in(markdown: str) -> str:
    return "\n".join(text for text, kind in _stretches(markdown) if kind == "comment")


def _parts(markdown: str) -> Iterator[tuple[str, bool]]:
    """Prose and fenced code in turn, without what an app would not show."""
    shown = ((text, kind) for text, kind in _stretches(markdown) if kind != "comment")
    for kind, run in groupby(shown, key=itemgetter(1)):
        if kind != "markup":
            yield "".join(text for text, _ in run), kind == "code"


def _stretches(markdown: str) -> Iterator[tuple[str, Literal["prose", "code", "comment", "markup"]]]:
    """All of the text, in order. Markup is a fence's own lines, and a query that an app would run."""
    text = markdown.replace("\0", "").replace("\r\n", "\n")
    unclosed: set[str] = set()
    done = position = 0
    while found := _OPENING.search(text, position):
        start, position = found.span()
        if found["fence"]:
            end = _FENCE_ENDS[found["fence"]].search(text, position)
            last, after = (end.start(), end.end() + 1) if end else (len(text), len(text))
            yield text[done:start], "prose"
            yield text[start : position + 1], "markup"
            yield text[position + 1 : last], "markup" if found["info"].strip() in _QUERIES else "code"
            yield text[last:after], "markup"
            done = position = after
        elif (mark := found["comment"]) and mark not in unclosed:
            at = text.find(_COMMENT_ENDS[mark], position)
            # Obsidian hides the rest of a note after a `%%` that opens a line and is never closed.
            if at < 0 and not (mark == "%%" and text[start - 1 : start] in ("", "\n")):
                unclosed.add(mark)
                continue
            yield text[done:start], "prose"
            done = position = len(text) if at < 0 else at + len(_COMMENT_ENDS[mark])
            yield text[start:done], "comment"
    yield text[done:], "prose"


def _prose(text: str) -> str:
    literals: list[str] = []

    def set_aside(literal: str) -> str:
        literals.append(literal)
        return f"\0{len(literals) - 1}\0"

    text = "\n".join(_line(line, set_aside) if _HAS_MARKUP.search(line) else line for line in text.split("\n"))
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return re.sub(r"\0(\d+)\0", lambda found: literals[int(found[1])], text)


def _line(line: str, set_aside: Callable[[str], str]) -> str:
    """A line without CommonMark's markup. Code and escaped marks are set aside, out of the reach of `_RULES`."""
    tokens = _INLINE.parseInline(line)[0].children or []
    pieces: list[str] = []
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.nesting == 1:
            opened.append(index)
            pieces.append("")
        elif token.type == "link_close":
            first = opened.pop()
            pieces[first], closing = _link("".join(pieces[first:]), str(tokens[first].attrs["href"]))
            pieces.append(closing)
        elif token.nesting == -1:
            first = opened.pop()
            before, after = "".join(pieces[max(0, first - 2) : first]), _text_after(tokens, index)
            pieces[first] = "" if _is_emphasis(token.markup, before[-1:], after) else token.markup
            pieces.append(pieces[first])
        elif token.type in ("code_inline", "text_special"):
            is_query = token.type == "code_inline" and re.match(r"\$?= ?\w", token.content)
            pieces.append(set_aside("" if is_query else token.content))
        elif token.type == "html_inline" and re.fullmatch(r"<br ?/?>", token.content):
            pieces.append("\n")
        else:
            is_markup = token.type == "image" or (token.type == "html_inline" and _STYLING_TAG.match(token.content))
            pieces.append("" if is_markup else token.content)
    return _joined(pieces)


def _joined(pieces: list[str]) -> str:
    """Where an image or an empty link stood between two words, one space is left."""
    kept: list[str] = []
    for before, piece in pairwise(["", *pieces]):
        follows_gap = not before and kept and kept[-1].endswith(" ")
        if words := piece.removeprefix(" ") if follows_gap else piece:
            kept.append(words)
    return "".join(kept)


def _text_after(tokens: list[Token], index: int) -> str:
    return "".join(token.content[:2] for token in tokens[index + 1 : index + 3] if token.type == "text")


def _is_emphasis(mark: str, before: str, after: str) -> bool:
    """CommonMark also finds it in 2*3*4 and in __init__.py."""
    if mark.startswith("_"):
        return before != "/" and not re.match(r"/|\.\w", after)
    return not before.isdigit() and (mark == "**" or not (before.isalnum() or after[:1].isalnum()))


def _link(label: str, address: str) -> tuple[str, str]:
    """What stands before and after a link's label. A web address is kept, and a path within the vault is not."""
    if re.match("https?://", address):
        return "", "" if re.match("https?:", label) else f" ({address})" if label else address
    return ("", "") if re.search("[:./#]", address) else ("[", f"]({address})")
