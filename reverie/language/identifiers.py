"""Account numbers, phone numbers, addresses and codes, as they stand in a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reverie.language.grammar import any_of, word_set
from reverie.substrate import Span

_CUES = word_set(
    "number nr no id code pin password passcode passphrase account passport licence license plate policy reference "
    "ref serial membership ssn bsn iban card phone mobile nummer"
)
_SHAPES = re.compile(
    r"""
    (?<![\w.+/@-])
    (?: (?P<email>[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)
      | (?P<account>[A-Z]{2}\d\d(?:\ ?[A-Z\d]{4}){2,7}(?:\ ?[A-Z\d]{1,3})?)
      | (?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:]+Z?)? | \d\d?[-/.]\d\d?[-/.]\d{2,4} | (?:19|20)\d\d-(?:19|20)\d\d)
            (?![-/.]?\d)
      | (?P<phone>(?:\+\d{1,3}|\(\d{2,4}\))(?:[ .-]?\(?\d{1,10}\)?){1,6})
      | (?P<code>(?:[A-Z]{1,4}\ (?=\d\d))?[A-Za-z-]{0,20}\d[A-Za-z\d]{0,40}(?:[-/][A-Za-z\d]+|\ \d{2,}\b)*
            (?:(?<=[A-Z]\d\d)\ [A-Z]{3})?)
    )(?![\w@])
    """,
    re.X,
)
_WORTH_READING = re.compile(r"[\d@]")
_CUE = re.compile(rf"\b{any_of(_CUES)}\b[^.,;!?\d\n]{{0,25}}\.?[ #]*$", re.I)
_QUANTITY = re.compile(r"[\d -]+(?:-?[a-z]{1,5}|-[a-z-]+)|[a-z]+-\d+|\d+/\d+|\d{1,3}(?: 000)+", re.I)
_SHORTEST_CUED = 4
_SHORTEST_BARE = 7  # digits: fewer, with nothing to call them a code, are an amount or a year


@dataclass(frozen=True, slots=True)
class Identifier:
    kind: str
    span: Span


def identifiers(text: str) -> Iterator[Identifier]:
    reached = 0
    for sign in _WORTH_READING.finditer(text):
        if sign.start() < reached:
            continue
        # Trying the shapes only near a digit or an @ is what keeps years of prose quick.
        start = max(reached, text.rfind(" ", 0, max(0, sign.start() - 6)) + 1, sign.start() - 70)
        match = _SHAPES.search(text, start, sign.start() + 120)
        if match is None or match.start() > sign.start():
            reached = sign.end()
            continue
        reached = match.end()
        if match.lastgroup and _is_identifier(match, text):
            yield Identifier(match.lastgroup, Span(*match.span()))


def _is_identifier(match: re.Match[str], text: str) -> bool:
    value = match[0]
    digits = sum(character.isdigit() for character in value)
    if match.lastgroup == "date":
        return text.endswith("code ", 0, match.start())
    if match.lastgroup != "code":
        return match.lastgroup != "phone" or digits >= _SHORTEST_BARE
    if len(value) < _SHORTEST_CUED or text[match.start() - 1 : match.start()] in ("$", "€", "£", ","):
        return False
    if _QUANTITY.fullmatch(value) and digits < _SHORTEST_BARE and not value.isupper():
        return False
    is_year = value.isdigit() and len(value) == 4 and value.startswith(("1", "20"))
    if cue := _CUE.search(text, max(0, match.start() - 40), match.start()):
        return not is_year or cue[0].lower().startswith(("pin", "code", "pass"))
    return digits >= _SHORTEST_BARE or (digits >= _SHORTEST_CUED and value.isupper() and " " not in value)
