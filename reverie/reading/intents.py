"""What a short English sentence does to a matter, by a linear model over its runs of words.

Cues find the usual turns of phrase. This also knows unusual ones, and who owes whom. `model/fit/intents.py` fits it.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from reverie import fitted
from reverie.reading.cues import Scan
from reverie.reading.marks import Intent, Kind, Mark
from reverie.text.grammar import FUNCTION_WORDS
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon

TABLE = fitted.FOLDER / "intents.npz"

_TOKEN = re.compile(r"(\d+(?:[,.]\d+)*)|([^\W\d]+)|('[a-z]+|[,:?])")
_LONGEST = 140  # characters. The model knows only short sentences, and is too sure of long ones.
_WORTH_KEEPING = 0.1


def intents(scan: Scan) -> Iterator[Mark]:
    for sentence in scan.sentences if scan.language is ENGLISH else ():
        if sentence.end - sentence.start <= _LONGEST:
            rows, weights = _model()
            scores = weights[[rows[gram] for gram in grams(sentence.of(scan.lower)) if gram in rows]].sum(axis=0)
            odds = np.exp(scores - scores.max())
            for intent, chance in zip(Intent, (odds / odds.sum()).tolist(), strict=True):
                if intent is not Intent.NONE and chance >= _WORTH_KEEPING:
                    yield Mark(Kind.INTENT, *sentence, intent, round(100 * chance))


def grams(lower: str) -> list[str]:
    """Runs of up to three words, and pairs with a gap. Every number is "0", and every name or rare word "_"."""
    known = lexicon()
    found = ["^"] + [
        "0" if number else mark or (word if word in known or word in FUNCTION_WORDS else "_")
        for number, word, mark in _TOKEN.findall(lower)
    ]
    threes = list(zip(found, found[1:], found[2:], strict=False))
    gapped = (f"{first} * {last}" for first, _, last in threes)
    return list(dict.fromkeys([*found, *map(" ".join, pairwise(found)), *map(" ".join, threes), *gapped]))


@cache
def _model() -> tuple[dict[str, int], NDArray[np.float64]]:
    """The row of each gram, and the weights, with a column for each intent."""
    with np.load(TABLE) as table:
        return {gram: row for row, gram in enumerate(table["grams"].tolist())}, table["hundredths"] / 100
