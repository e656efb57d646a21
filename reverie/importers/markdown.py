"""Markdown, with Obsidian's, Logseq's and Day One's additions, reduced to the words that the person wrote."""

import re
from collections.abc import Iterator
from html import unescape

from reverie.importers.html import html_text

_FENCE = re.compile(r"[ \t]*(?:- )?(```|~~~)[`~]*[ \t]*([^`]*)")
_QUERIES = {"dataview", "dataviewjs", "tasks", "query", "button", "base"}
_BOOKKEEPING = (
    r"id|collapsed|heading|title|tags|alias|public|icon|filters|background-color|created-at|updated-at"
    r"|(?:logseq\.|query-|card-|hl-|ls-)[\w.-]{1,40}"
)
_HTML_TAGS = "b|i|u|s|em|strong|span|div|p|font|mark|small|sub|sup|center|details|summary|img|a"
_HTML_ELEMENT = re.compile(rf"</(?:{_HTML_TAGS}|li)>|<br ?/?>")

# Every repeat is bounded or ends at its own opening mark, so that no line takes quadratic time.
_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"<!--(?:(?!<!--)[\s\S])*?-->|<%(?:(?!<%)[\s\S])*?%>|%%", ""),
        (r"^[ \t]*(?::LOGBOOK:|CLOCK: \[.*|:END:)[ \t]*(?:\n|\Z)", ""),
        (rf"^[ \t]*(?:- )?(?:(?:{_BOOKKEEPING})::.*|[\w-]+:: *(?:\d{{13}})?[ \t]*)(?:\n|\Z)", ""),
        (r"\[([\w -]{1,40}):: ?([^\[\]\n]*)\]", r"\1: \2"),
        (r"(?<=\w):: ", ": "),
        (r"!\[[^\[\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\)(?:\{:[^{}\n]*\})?|!\[\[[^\[\]\n]*\]\]", ""),
        (r"\{\{(?:query|embed|renderer|video)[^{}\n]*\}\}|\(\([0-9a-f-]{36}\)\)| \^[\w-]{6}$", ""),
        (r"#?\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]", r"\1"),
        (r"\[https?:[^\[\]\n]+\]\((https?://[^\s()]+)\)", r"\1"),
        (r"\[([^\[\]\n]+)\]\((https?://[^\s()]+)\)", r"\1 (\2)"),
        (r"\[([^\[\]\n]+)\]\([^\s()]*[:./#][^\s()]*\)", r"\1"),
        (r"<br ?/?>", "\n"),
        (rf"</?(?:{_HTML_TAGS})(?: [^<>\n]*=[^<>\n]*)?>", ""),
        (r"^[ \t]*(?:[-*_=][ \t]*){3,}$|^[ \t]*[-*+](?: \[.\])?[ \t]*(?:\n|\Z)", ""),
        (r"^([ \t]*)(?:> ?)+(?:\[![\w-]+\][-+]? ?)?", r"\1"),
        (r"^([ \t]*(?:- )?)#{1,6}(?: +|$)", r"\1"),
        (r"^([ \t]*)[-*+] (?:\[[xX]\]|DONE) ", r"\1☑ "),
        (r"^([ \t]*)[-*+] (?:\[ \]|TODO|DOING|NOW|LATER|WAITING) (?:\[#[ABC]\] )?", r"\1☐ "),
        (r"(?<![\w*])(\*{1,3})(?=[^\s*])([^*\n]*[^\s*])\1(?![\w*])", r"\2"),
        (r"\*\*(?=[^\s*\d])([^*\n]*[^\s*])\*\*", r"\1"),
        (r"(?<![\w/])(_{1,2})(?=[^\s_])([^_\n]*[^\s_])\1(?![\w/]|\.\w)", r"\2"),
        (r"(?<!\w)(==|\^\^)(?=[^\s=^])([^=^\n]*[^\s=^])\1", r"\2"),
        (r"\u200b", ""),
    )
]
_LITERAL = re.compile(r"\\([!-/:-@\[-`{-~])|`([^`\n]+)`")


def plain_text(markdown: str) -> str:
    """The words without markup. Code stays as it is; task boxes become ☐ and ☑."""
    parts = [text if is_code else _prose(text) for text, is_code in _parts(markdown)]
    lines = (line.rstrip() for line in "\n".join(parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def rich_text(text: str) -> str:
    """The words of a field that holds HTML in one version of an app, and plain lines in another."""
    return html_text(text.replace("\n", "<br>")) if _HTML_ELEMENT.search(text) else text


def hashtags(markdown: str) -> list[str]:
    prose = _LITERAL.sub("", "\n".join(text for text, is_code in _parts(markdown) if not is_code))
    listed = [tag for line in re.findall(r"(?m)^[ \t]*(?:- )?tags:: (.*)", prose) for tag in line.split(",")]
    return [tag.strip(" #[]") for tag in listed] + re.findall(r"(?<!\S)#([^\W\d][\w/-]{0,60})", prose)


def _parts(markdown: str) -> Iterator[tuple[str, bool]]:
    """Prose and fenced code in turn. Queries, which an app would run and not show, are left out."""
    lines: list[str] = []
    opening = None
    for line in markdown.replace("\0", "").replace("\r\n", "\n").split("\n"):
        fence = _FENCE.fullmatch(line)
        if not fence or (opening and (fence[1] != opening[1] or fence[2])):
            lines.append(line)
            continue
        if not opening or opening[2].strip() not in _QUERIES:
            yield "\n".join(lines), bool(opening)
        lines, opening = [], None if opening else fence
    yield "\n".join(lines), bool(opening)


def _prose(text: str) -> str:
    literals: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        inline_query = found[2] and re.match(r"\$?= ?\w", found[2])
        literals.append("" if inline_query else found[1] or found[2])
        return f"\0{len(literals) - 1}\0"

    text = _LITERAL.sub(set_aside, text)
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    text = re.sub(r"&(?:nbsp|amp|lt|gt|quot|#\d{2,6});", lambda entity: unescape(entity[0]), text)
    return re.sub(r"\0(\d+)\0", lambda found: literals[int(found[1])], text)
