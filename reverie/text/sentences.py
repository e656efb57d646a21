"""Sentences: what a cell stays inside, and what a topic is forgotten by."""

from collections.abc import Iterator

import regex

from reverie.text.folding import fold
from reverie.text.grammar import any_of
from reverie.text.languages import LANGUAGES, in_any_language
from reverie.text.tokens import Span, stretches, tokens_within

STOPS = frozenset(".!?…。！？؟।॥։።")
CLOSERS = frozenset("\"'”’»)]}」』）")

_CONTINUERS = frozenset(",;:—–")
_ABBREVIATIONS = in_any_language("abbreviations")
_CONTRACTED = regex.compile(r"[B-DF-HJ-NP-TV-Z][hmr]")  # Ph., Wm., Fr.
_INITIALISM = regex.compile(r"\p{Lu}(?:\.\p{Lu})*")  # J., U.S.
_MAY_CLOSE = in_any_language("closing_abbreviations")  # "on Main St." as well as "St. Paul's"
_OPENER = regex.compile(rf"(?=\p{{Lu}})(?i:{any_of(in_any_language('openers'))})\b(?!\.)")
_NEXT_WORD = regex.compile(r"[\p{L}\p{M}]{1,12}")
_MONTHS_AFTER_A_STOP = frozenset(
    month
    for language in LANGUAGES.values()
    if "." in language.words("ordinals", "dates")
    for month in language.words("months", "dates")
)
_WRAPPED_LINE = 50  # a line this long that stops in mid-sentence was wrapped, not ended
_NARROWEST, _COLUMN = 64, 100  # the widths that text is wrapped at
_DANGLING = regex.compile(rf"\b{any_of(in_any_language('dangling'))}$")
_SENTENCE_END = regex.compile(r"\p{Ll}[.!?](?:\s|$)")

_STOP, _CLOSER = (f"[{regex.escape(''.join(sorted(marks)))}]" for marks in (STOPS, CLOSERS))
# Only the places where a sentence could end are looked at, which is several times faster than reading every token.
_PAUSE = regex.compile(rf"(?P<stop>{_STOP}(?:{_STOP}|[ \t]{{1,2}}(?={_STOP}))*+){_CLOSER}*+(?P<gap>\s*+)|\n\s*+")
_WORD_BEFORE = regex.compile(r"(?r)(?:[\p{L}\p{M}\p{N}]++[-_./@+'’:])*[\p{L}\p{M}\p{N}]++")
_FIRST_MARK = regex.compile(r"\S")
_LAST_MARK = regex.compile(r"(?r)\S")
_GOES_ON = regex.compile(r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}]")
_SPACED_SCRIPT = regex.compile(r"(?![\p{Han}\p{Hiragana}\p{Katakana}ー])[\p{L}\p{M}\p{N}\u00ad\u200c\u200d]")


def sentences(text: str) -> list[Span]:
    """Every sentence of `text`, in order. Together they hold all its tokens."""
    return [sentence for stretch in stretches(text) for sentence in _sentences_within(text, stretch)]


def tokens_by_sentence(text: str) -> Iterator[list[Span]]:
    return (tokens_within(text, sentence) for sentence in sentences(text))


def _sentences_within(text: str, stretch: Span) -> Iterator[Span]:
    first = _FIRST_MARK.search(text, *stretch)
    if first is None:
        return
    start, end = first.start(), _LAST_MARK.search(text, *stretch).end()
    for pause in _PAUSE.finditer(text, start, end):
        if pause.end() == end:
            break
        so_far = Span(start, _LAST_MARK.search(text, start, pause.end()).end())
        if _line_ends(text, so_far.end, pause.end()) or (pause["stop"] and _stop_ends(text, start, pause)):
            yield so_far
            start = pause.end()
    yield Span(start, end)


def _line_ends(text: str, before: int, after: int) -> bool:
    breaks = text.count("\n", before, after)
    if breaks != 1:
        return breaks > 1
    line = text[max(0, before - _WRAPPED_LINE) : before]
    wrapped = len(line) == _WRAPPED_LINE and "\n" not in line
    if not wrapped or text[after].islower() or line.endswith(","):
        return not wrapped
    return not (text[after].isalnum() and (_DANGLING.search(line) or _fills_a_column(text, before, after)))


def _fills_a_column(text: str, before: int, after: int) -> bool:
    """Whether the line stops where its paragraph's lines do, with no room for the next word, as a wrapped one does."""
    start = max(0, before - _COLUMN * 3)
    above = text[start:before].split("\n")[-2:]
    below = text[after : after + _COLUMN * 3].split("\n")[:2]
    line, word = above[-1], below[0].split()[0]
    width = max(len(one.rstrip()) for one in (*above, *below))
    # A list of long lines looks the same, but its lines all start with capitals, and none holds the end of a sentence.
    prose = any(one[:1].islower() or _SENTENCE_END.search(one) for one in (*above, *below))
    return line[-1].isalnum() and prose and width <= _COLUMN and len(line) + 1 + len(word) > max(width, _NARROWEST)


def _stop_ends(text: str, start: int, pause: regex.Match[str]) -> bool:
    """Whether the sentence that began at `start` ends with the stops and closing marks of `pause`."""
    mark, following = pause["stop"], text[pause.end()]
    if pause.start() == start or following in STOPS or following in _CONTINUERS:
        return False
    closed = pause.end("stop") < pause.start("gap")
    if not pause["gap"] and (_GOES_ON.match(following) or (not closed and _inside_word(text, pause))):
        return False
    if following.islower() and (closed or mark.endswith(("…", ".."))):
        return False  # “Why?” she asked; and then... nothing
    before = _WORD_BEFORE.match(text, max(start, pause.start() - 40), pause.start())
    if before is None:
        return True
    if mark == "!":
        return not (following.islower() and before[0].istitle())  # But, Lord! how it rained
    return mark != "." or not _is_abbreviation(before[0], text, pause.end(), opens=before.start() == start)


def _inside_word(text: str, pause: regex.Match[str]) -> bool:
    """As in 3.5, example.org and the query of a link."""
    before, after = text[pause.start() - 1], text[pause.end()]
    if pause["stop"] == "?":
        return after.isascii() and after.isalnum() and "=" in text[pause.end() : pause.end() + 30]
    return pause["stop"] == "." and bool(_SPACED_SCRIPT.match(before) and _SPACED_SCRIPT.match(after))


def _is_abbreviation(word: str, text: str, after: int, *, opens: bool) -> bool:
    initial = _INITIALISM.fullmatch(word) is not None
    if (initial or word.lower() in _MAY_CLOSE) and not opens and _OPENER.match(text, after):
        return False  # vitamin D. She said
    if initial:
        return word != "I"
    if (word.lower() in _ABBREVIATIONS and not word.isupper()) or _CONTRACTED.fullmatch(word):
        return True
    if word.isdigit() and len(word) <= 2:
        following = _NEXT_WORD.match(text, after)
        # The number of a list item, or a day as in "am 12. März".
        return opens or (following is not None and fold(following[0]) in _MONTHS_AFTER_A_STOP)
    shortened = word == "etc" or "." in word or (word.istitle() and len(word) <= 4)
    return shortened and not text[after].isupper() and text[after].isascii()
