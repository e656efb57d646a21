"""Account numbers, phone numbers, addresses and codes: where they stand, and finding one however it is spaced."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from reverie.text.folding import Folded, fold
from reverie.text.grammar import IGNORED, any_of
from reverie.text.languages import in_any_language
from reverie.text.phrases import Place
from reverie.text.tokens import Span

Shape = Literal["email", "link", "account", "phone", "code"]

_SHAPES = re.compile(
    r"""
    (?<![\w.+/@-])
    (?: (?P<link>(?:https?://|www\.)\S{1,100}[\w/])
      | (?P<email>[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)
      | (?P<account>[A-Z]{2}\d\d(?:\ ?[A-Z\d]{4}){2,7}(?:\ ?[A-Z\d]{1,3})?
          | [a-z]{2}\d\d\ ?[a-z\d]{4}(?:\ ?\d{4}){2,6}(?:\ ?\d{1,3})?)
      | (?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:]+Z?)? | \d\d?[-/.]\d\d?[-/.]\d{2,4} | (?:19|20)\d\d-(?:19|20)\d\d)
            (?![-/.]?\d)
      | (?P<phone>(?:\+\d{1,3}|\(\d{2,4}\))(?:[ .-]?\(?\d{1,10}\)?){1,6})
      | (?P<code>(?:[A-Z]{1,4}\ (?=\d\d))?[A-Za-z-]{0,20}\d[A-Za-z\d]{0,40}(?:[-/][A-Za-z\d]+|\ \d{2,}\b)*
            (?:(?<=[A-Z]\d\d)\ [A-Z]{3})?)
    )(?![\w@])
    """,
    re.X,
)
_WORTH_READING = re.compile(r"[\d@]|://|www\.")
_CUE = re.compile(rf"\b{any_of(in_any_language('codes'))}\b[^.,;!?\d\n]{{0,25}}\.?[ #]*$", re.I)
_QUANTITY = re.compile(r"[\d -]+(?:-?[a-z]{1,5}|-[a-z-]+)|[a-z]+-\d+|\d+/\d+|\d{1,3}(?: 000)+", re.I)
_SHORTEST = 4
_SHORTEST_BARE = 7  # digits: fewer, with nothing to call them a code, are an amount or a year

_SEPARATORS = " -–_./:(),\n\t"
_WIDEST_GAP = 3
_PART = re.compile(r"[^\W_]+")
_ATOM = re.compile(r"\d+|\D+")
_GAP = re.compile(rf"[{re.escape(_SEPARATORS)}]{{1,{_WIDEST_GAP}}}(?<![,\n\t])(?<!, )")
_LONGEST, _MOST_ATOMS = 40, 12
_SHORT = 6  # a shorter number with a point or a slash in it is an amount or a date
_SUBSCRIBER = 9  # the digits of a phone number that stay the same with and without its country code


class Identifier(NamedTuple):
    shape: Shape
    span: Span


def identifiers(text: str) -> Iterator[Identifier]:
    """Those whose form, or a word such as "code" before them, gives them away."""
    reached = 0
    for sign in _WORTH_READING.finditer(text):
        if sign.start() < reached:
            continue
        # Trying the shapes only near a digit or an @ is what keeps years of prose quick.
        earliest = max(reached, sign.start() - 70)
        start = max(earliest, text.rfind(" ", earliest, max(0, sign.start() - 6)) + 1)
        match = _SHAPES.search(text, start, sign.start() + 120)
        if match is None or match.start() > sign.start():
            reached = sign.end()
            continue
        reached = match.end()
        if _is_identifier(match, text):
            yield Identifier(cast(Shape, "code" if match["date"] else match.lastgroup), Span(*match.span()))


def is_iban(code: str) -> bool:
    """A parcel number can have the same shape, but not the check digits (ISO 7064, modulo 97)."""
    plain = code.replace(" ", "")
    if not (plain.isascii() and plain.isalnum()):
        return False
    return int("".join(str(int(character, 36)) for character in plain[4:34] + plain[:4])) % 97 == 1


def spellings(text: str) -> Iterator[tuple[str, range]]:
    """Every stretch that may be an identifier, without its spacing and case, and where it stands in the folded text.

    Nobody can tell where `NL20 INGB 0001` begins or ends, so each run of neighbouring parts counts.
    """
    if not re.search(r"\d", text):
        return
    for run in _runs(fold(text)):
        for first, (start, _) in enumerate(run):
            code = ""
            for at, atom in run[first : first + _MOST_ATOMS]:
                code += atom
                if _SHORTEST <= len(code) <= _LONGEST and not code.isalpha():
                    yield code, range(start, at + len(atom))


def is_code(spelling: str) -> bool:
    """Whether a topic, with its spaces and marks taken out, is a number or a code."""
    digits = sum(character.isdigit() for character in spelling)
    is_long = spelling.isascii() and len(spelling) >= _SHORTEST
    return is_long and (digits >= 5 or (digits >= 2 and 3 * digits >= len(spelling)))


def code_places(spelling: str, text: Folded) -> Iterator[Place]:
    """Every place where a code stands, whatever parts its characters."""
    ending = spelling[-_SUBSCRIBER:] if spelling.isdigit() else spelling
    if not all(character in text.plain for character in ending):
        return
    squeezed = text.plain
    for separator in _SEPARATORS:
        squeezed = squeezed.replace(separator, "")
    if ending not in squeezed:
        return
    offsets = [offset for offset, character in enumerate(text.plain) if character not in _SEPARATORS]
    found = squeezed.find(ending)
    while found >= 0:
        end = found + len(ending)
        is_whole = squeezed.endswith(spelling, 0, end)
        if place := _place(text, offsets[end - len(spelling) if is_whole else found : end], is_whole=is_whole):
            yield place
        found = squeezed.find(ending, found + 1)


def _is_identifier(match: re.Match[str], text: str) -> bool:
    value = match[0]
    digits = sum(character.isdigit() for character in value)
    if match.lastgroup == "date":
        return text.endswith("code ", 0, match.start())
    if match.lastgroup != "code":
        return match.lastgroup != "phone" or digits >= _SHORTEST_BARE
    if len(value) < _SHORTEST or text[match.start() - 1 : match.start()] in ("$", "€", "£", ","):
        return False
    if _QUANTITY.fullmatch(value) and digits < _SHORTEST_BARE and not value.isupper():
        return False
    is_year = value.isdigit() and len(value) == 4 and value.startswith(("1", "20"))
    if cue := _CUE.search(text, max(0, match.start() - 40), match.start()):
        return not is_year or cue[0].lower().startswith(("pin", "code", "pass"))
    return digits >= _SHORTEST_BARE or (digits >= _SHORTEST and value.isupper() and " " not in value)


def _runs(plain: str) -> Iterator[list[tuple[int, str]]]:
    """Runs of digits and short groups of letters, with the place of each."""
    run: list[tuple[int, str]] = []
    end = 0
    for part in _PART.finditer(plain):
        gap = plain[end : part.start()]
        end = part.end()
        glued = plain.startswith(("-", "_"), end) or gap in ("-", "_")
        is_prose = part[0].isalpha() and not glued and (len(part[0]) > 4 or part[0] in IGNORED)
        if is_prose or not _GAP.fullmatch(gap):
            yield run
            run = []
        if not is_prose:
            run += [(part.start() + atom.start(), atom[0]) for atom in _ATOM.finditer(part[0])]
    yield run


def _place(text: Folded, offsets: list[int], *, is_whole: bool) -> Place | None:
    start, end = offsets[0], offsets[-1] + 1
    span, written = text.original(start, end), text.plain[start:end]
    if any(after - before > _WIDEST_GAP + 1 for before, after in pairwise(offsets)):
        return None
    if not is_whole:
        return Place(span, "ends in the same digits")
    runs_on = any(
        side.isascii() and side.isalnum() for side in (text.plain[start - 1 : start], text.plain[end : end + 1])
    )
    if len(offsets) < _SHORT and (runs_on or any(mark in written for mark in "./:")):
        return None
    if runs_on:
        return Place(span, "is part of a longer number")
    return Place(span, "has the same digits" if ", " in written or ". " in written else None)
