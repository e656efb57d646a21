"""Text that hangs together beyond a sentence: what stands under a heading, and a quotation."""

import regex

from reverie.text.tokens import Span

_LINE = regex.compile(r"(?m)^(?P<indent>[ \t]*+)(?P<mark>#{1,6} |[-*+•☐☑] |\d{1,2}[.)] )?(?P<words>(?:.*\S)?).*")
_QUOTATION = regex.compile(r'“(?:[^“”\n]|\n(?!\s*\n)){1,2000}”|(?<![\w"])"(?=\S)(?:[^"\n]|\n(?!\s*\n)){1,2000}"')
_HEADING_WORDS = 5


def sections(text: str) -> list[tuple[Span, Span]]:
    """Each heading, with what stands under it: a Markdown one, a short first line, or a line that ends in a colon."""
    lines = list(_LINE.finditer(text)) if "\n" in text else []
    found = []
    paragraph_end = 0  # of the next paragraph below the line, or the rest of its own
    for index in reversed(range(len(lines))):
        line = lines[index]
        if _is_heading(lines, index) and (end := _reach(lines, index) if line["mark"] else paragraph_end) > line.end():
            found.append((Span(*line.span("words")), Span(line.end(), end)))
        if line["words"] and (index + 1 == len(lines) or not lines[index + 1]["words"]):
            paragraph_end = line.end()
    return found[::-1]


def quotations(text: str) -> list[Span]:
    return [Span(*found.span()) for found in _QUOTATION.finditer(text)] if '"' in text or "“" in text else []


def _is_heading(lines: list[regex.Match[str]], index: int) -> bool:
    mark, words = lines[index]["mark"] or "", lines[index]["words"]
    short = 0 < len(words.split()) <= _HEADING_WORDS and (words[-1].isalnum() or words[-1] == "*")
    opens = index == 0 or not lines[index - 1]["words"]
    return bool(mark.startswith("#") or words.endswith(":") or (short and (opens or mark)))


def _reach(lines: list[regex.Match[str]], index: int) -> int:
    """Where the lines under a Markdown heading end, or those that are indented below an item of a list."""
    heading = lines[index]
    end: int = heading.end()
    for following in range(index + 1, len(lines)):
        line = lines[following]
        if heading["mark"].startswith("#"):
            ended = (line["mark"] or "").startswith("#") and len(line["mark"]) <= len(heading["mark"])
        else:
            ended = len(line["indent"]) <= len(heading["indent"])
        if ended:
            break
        end = line.end() if line["words"] else end
    return end
