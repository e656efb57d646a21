"""Putting other people's words into a prompt as data."""

import re
from math import ceil

from reverie.text import tokens

_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def one_line(text: str, longest: int | None = None) -> str:
    line = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return line if longest is None or len(line) <= longest else line[: longest - 1] + "…"


def quote(text: str, longest: int | None = None) -> str:
    """On one line and without `<`, so it can neither close a tag nor pose as another line. Nothing is filtered out."""
    return one_line(text, longest).replace("<", "&lt;")


def token_estimate(text: str) -> int:
    """A model's tokens, on the high side: Claude's tokenizer is not available without a network."""
    return sum(ceil((len(token.of(text).encode()) + 1) / 4) for token in tokens(text))
