"""A function of text, and the repetitive texts to give it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

NEXT = "\f"
"""Parts one entry, record or message from the next, for a target that takes many."""

NUMBER, WORD = "№", "§"
"""In a shape's unit, these stand for a number and for three syllables that differ in each repeat."""

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Shape(NamedTuple):
    """A unit that is repeated, between two ends that are not."""

    unit: str
    before: str = ""
    after: str = ""

    def text(self, characters: int) -> str:
        numbers = range(max(1, characters // len(self._repeat(0))))
        return self.before + "".join(map(self._repeat, numbers)) + self.after

    def _repeat(self, number: int) -> str:
        if NUMBER not in self.unit and WORD not in self.unit:
            return self.unit
        word = "".join(_SYLLABLES[number * 7919 // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))
        return self.unit.replace(NUMBER, f"{number:05}").replace(WORD, word)


class Target(NamedTuple):
    """`frame` sets a text in the file that `function` reads. With `gives_spans`, each result has a start and an end."""

    name: str
    function: Callable[[str], Any]
    shapes: Sequence[Shape]
    frame: Callable[[str], str] = str
    gives_spans: bool = False

    def run(self, framed: str) -> Any:
        result = self.function(framed)
        return list(result) if isinstance(result, Iterator) else result


def repeats(*units: str, before: str = "", after: str = "") -> list[Shape]:
    return [Shape(unit, before, after) for unit in units]


PLAIN = [
    *repeats("a", "1", "a ", "Tea.\n", "§ "),
    *repeats(" ", "\n", before="Tea", after="time"),
]
