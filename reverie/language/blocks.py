"""Text that hangs together beyond a sentence: what stands under a heading, and a quotation."""

import regex

from reverie.substrate import Span

_LINE = regex.compile(r"(?m)^(?P<indent>[ \t]*)(?P<mark>#{1,6} |[-*+•☐☑] |\d{1,2}[.)] )?(?P<words>.*?)[ \t\r]*$")
_QUOTATION = regex.compile(r'“(?:[^“”\n]|\n(?!\s*\n)){1,2000}”|(?<![\w"])"(?=\S)(?:[^"\n]|\n(?!\s*\n)){1,2000}"')
_HEADING_WORDS = 5


def sections(text: str) -> list[tuple[Span, Span]]:
    """Each heading, with what stands under it: a Markdown one, a short first line, or a line that ends in a colon."""
    lines = list(_LINE.finditer(text)) if "\n" in text else []
    found = []
    for index, line in enumerate(lines):
        if (end := _reach(lines, index)) > line.end():
            found.append((Span(*line.span("words")), Span(line.end(), end)))
    return found


def quotations(text: str) -> list[Span]:
    return [Span(*found.span()) for found in _QUOTATION.finditer(text)] if '"' in text or "“" in text else []


def _reach(lines: list[regex.Match[str]], index: int) -> int:
    """Where the lines under this one end; its own end, if it heads nothing."""
    heading = lines[index]
    mark, words = heading["mark"] or "", heading["words"]
    short = 0 < len(words.split()) <= _HEADING_WORDS and (words[-1].isalnum() or words[-1] == "*")
    opens = index == 0 or not lines[index - 1]["words"]
    end: int = heading.end()
    if not (mark.startswith("#") or words.endswith(":") or (short and (opens or mark))):
        return end
    for following in range(index + 1, len(lines)):
        line = lines[following]
        own_mark = line["mark"] or ""
        if mark.startswith("#"):
            ended = own_mark.startswith("#") and len(own_mark) <= len(mark)
        elif mark:  # an item of a list heads only what is indented below it
            ended = len(line["indent"]) <= len(heading["indent"])
        else:
            ended = not line["words"] and end > heading.end()
        if ended:
            break
        end = line.end() if line["words"] else end
    return end
