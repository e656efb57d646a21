"""Finding a run of words in a text, in any case, accent and script, and only as whole words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from reverie.text.folding import Folded, fold
from reverie.text.grammar import IGNORED
from reverie.text.languages import in_any_language
from reverie.text.lexicon import lexicon
from reverie.text.tokens import UNSPACED, Span
from reverie.text.words import are_one_word

_GAP = regex.compile(r"[^\p{L}\p{N}]{0,3}?(?=[\p{L}\p{N}])|\s+")
_UNSPACED = regex.compile(UNSPACED)
_KATAKANA = regex.compile(r"[\p{Katakana}ー]")
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_HAN = regex.compile(r"\p{Han}")
_LONE_KANJI = regex.compile(r"(?r)(?<!\p{Han})\p{Han}")  # seldom a word by itself: 京都 is not in 東京都
_HANGUL = regex.compile(r"\p{Hangul}")
_SEMITIC = regex.compile(r"[\p{Arabic}\p{Hebrew}]")
_LETTERS = rf"[[\p{{L}}\p{{M}}]--{UNSPACED}]{{0,40}}"
_LETTERS_BEFORE = regex.compile(f"(?r){_LETTERS}", regex.V1)
_LETTERS_AFTER = regex.compile(_LETTERS, regex.V1)
_HANDLE_BEFORE = regex.compile(r"(?r)(?:[@#]|://|www\.)[\w./-]{0,60}")
_HANDLE_AFTER = regex.compile(r"[\w.-]{0,60}(?:@|\.(?:com|org|net)\b)")
_NEGATION = regex.compile(r"['’]t\b", regex.I)
_JOINED_BEFORE = regex.compile(r"(?r)(\p{Lu}\p{Ll}+)-|\b(O)['’]")
_JOINED_AFTER = regex.compile(r"-(\p{Lu}\p{Ll}+)")
# Arabic and Hebrew write "and", "for" and "the" onto the next word; Korean writes its particles onto the last.
_CLITICS, _PARTICLES = in_any_language("clitics"), in_any_language("particles")


class Place(NamedTuple):
    """Where the words stand. `doubt` says why they may be part of something else."""

    span: Span
    doubt: str | None


def places(words: Sequence[str], text: Folded) -> Iterator[Place]:
    """Every place where the folded `words` follow each other, whatever marks part them."""
    for start in text.find(words[0]):
        if (end := _end_of(words, text.plain, start)) is None:
            continue
        span = text.original(start, end)
        if not text.splits_a_character(start, end) and (place := _judge(text.text, span)):
            yield place
        elif _stands_alone(words, text.plain, start, end):
            yield Place(span, "may be part of a longer word")


def _stands_alone(words: Sequence[str], plain: str, start: int, end: int) -> bool:
    """Whether recall would take this for the word, as it does "won" in "won't". A preview must then offer it too."""
    sides = ((plain[start - 1 : start], plain[start]), (plain[end : end + 1], plain[end - 1]))
    return not IGNORED.issuperset(words) and not any(are_one_word(outside, inside) for outside, inside in sides)


def _end_of(words: Sequence[str], plain: str, start: int) -> int | None:
    end = start + len(words[0])
    for word in words[1:]:
        gap = _GAP.match(plain, end)
        if gap is None or not plain.startswith(word, gap.end()):
            return None
        end = gap.end() + len(word)
    return end


def _judge(text: str, span: Span) -> Place | None:
    written = span.of(text)
    before, after = text[span.start - 1 : span.start], text[span.end : span.end + 1]
    if not written[0].isalnum():
        return Place(span, None)
    if _UNSPACED.match(written) or _UNSPACED.match(written[-1]):
        return Place(span, _doubt_unspaced(text, span))
    if (before.isdigit() and written[0].isdigit()) or (after.isdigit() and written[-1].isdigit()):
        return None
    head = _LETTERS_BEFORE.match(text, 0, span.start)[0]
    tail = _LETTERS_AFTER.match(text, span.end)[0]
    if head or tail:
        return _inside_word(text, span, head, tail)
    if _NEGATION.match(text, span.end):
        return None
    if (before.isdigit() or after.isdigit()) and len(written) < 4:
        return Place(span, "is part of a longer word")
    return Place(span, _doubt_joined(text, span))


def _inside_word(text: str, span: Span, head: str, tail: str) -> Place | None:
    written = span.of(text)
    if _SEMITIC.match(written) and not tail and fold(head) in _CLITICS:
        is_clear = len(fold(written)) > 3 or (len(fold(written)) == 3 and fold(head) in ("و", "ו"))
        return Place(span, None if is_clear else "may be part of a longer word")
    if _HANGUL.match(written) and not head:
        return Place(span, None if tail in _PARTICLES and len(written) > 1 else "may be part of a longer word")
    is_set_off = written.istitle() and head[-1:] == head[-1:].lower() and tail[:1] == tail[:1].upper()
    if not (_HANDLE_BEFORE.match(text, 0, span.start) or _HANDLE_AFTER.match(text, span.end)):
        return Place(span, "is part of a longer name") if is_set_off else None  # MarkFairweather
    if is_set_off:
        return Place(span, None)  # #TeamMarieke
    return Place(span, "is part of a handle or an address") if len(written) > 4 else None


def _doubt_joined(text: str, span: Span) -> str | None:
    """Ann-Marie is not Ann, but an Ann-shaped hole is."""
    if not text[span.start].isupper():
        return None
    joined = _JOINED_BEFORE.match(text, max(0, span.start - 30), span.start) or _JOINED_AFTER.match(text, span.end)
    other = joined[joined.lastindex] if joined else ""
    is_name = other == "O" or (other and fold(other) not in lexicon() and lexicon().kind(other) != "place")
    return "is part of a longer name" if is_name and fold(other) not in ("anti", "ex", "non", "pre", "post") else None


def _doubt_unspaced(text: str, span: Span) -> str | None:
    """Scripts without spaces show a word's end only where the script changes."""
    written = span.of(text)
    sides = ((text[span.start - 1 : span.start], written[0]), (text[span.end : span.end + 1], written[-1]))
    fragile = [_KATAKANA, *([_HAN] if len(written) == 1 else []), *([_HIRAGANA] if len(written) < 3 else [])]
    runs_on = any(script.match(outside) and script.match(inside) for script in fragile for outside, inside in sides)
    runs_on = runs_on or (_HAN.match(written) and _LONE_KANJI.match(text, 0, span.start) and _is_japanese(text, span))
    return "may be part of a longer word" if runs_on else None


def _is_japanese(text: str, span: Span) -> bool:
    return _HIRAGANA.search(text, max(0, span.start - 30), span.end + 30) is not None
