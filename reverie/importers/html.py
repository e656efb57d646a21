"""The words of a piece of HTML, laid out in lines and paragraphs."""

import re
from html.parser import HTMLParser

_HIDDEN = {"script", "style", "title", "template"}
_PARAGRAPHS = {"p", "blockquote", "pre", "ul", "ol", "table", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"div", "li", "tr", "dt", "dd", "section", "article", "header", "footer"}

_MARKUP = re.compile(r'<!--.*?(?:-->|\Z)|<[!?][^<>]*>|<(/?[a-zA-Z][\w:-]*+)(?:"[^"<]*+"|[^<>])*+>|(<)', re.DOTALL)
_LONG_NUMBER = re.compile(
    r"&#0*([0-9]{1,8})[0-9]*"
)  # eight digits are past Unicode, and thousands are more than `int` takes


def html_text(html: str, *, quotes: bool = True) -> str:
    """Text as a browser shows it. Without `quotes`, what stands in a blockquote is left out."""
    reader = _Reader(_HIDDEN if quotes else _HIDDEN | {"blockquote"})
    reader.feed(_LONG_NUMBER.sub(r"&#\1", _MARKUP.sub(_bare, html)))
    reader.close()
    lines = (line.strip() for line in "".join(reader.pieces).replace("\xa0", " ").split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _bare(markup: re.Match[str]) -> str:
    """Tags without attributes, and nothing else: the parser takes quadratic time over what is left open."""
    return f"<{markup[1]}>" if markup[1] else "&lt;" if markup[2] else ""


class _Reader(HTMLParser):
    def __init__(self, hidden: set[str]) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = hidden
        self._hidden_depth = 0
        self._preformatted = False
        self._on_new_line = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden_depth += tag in self._hidden
        self._preformatted |= tag == "pre"
        self._break_at(tag)
        self._write({"br": "\n", "li": "- ", "td": " ", "th": " "}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._hidden_depth = max(0, self._hidden_depth - (tag in self._hidden))
        self._preformatted &= tag != "pre"
        self._break_at(tag)

    def handle_data(self, data: str) -> None:
        self._write(data if self._preformatted else re.sub(r"[ \t\r\n]+", " ", data))

    def _break_at(self, tag: str) -> None:
        if self.pieces[-1:] == ["- "]:
            return
        if tag in _PARAGRAPHS:
            self._write("\n\n")
        elif tag in _LINES and not self._on_new_line:
            self._write("\n")

    def _write(self, text: str) -> None:
        if text and not self._hidden_depth and not (text == " " and self._on_new_line):
            self.pieces.append(text)
            self._on_new_line = text.endswith("\n")
