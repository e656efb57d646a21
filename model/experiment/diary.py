"""The entries that a memory observes: facts said several times, or buried in a generated diary."""

import json
import random
import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Any

from model.experiment.dataset import DATA, Dataset, Fact

FILLER = DATA / "filler.json"
REPEATS = 3
FIRST_DAY = datetime(2023, 1, 1, tzinfo=UTC)
TODAY = datetime(2026, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Written:
    """An entry to be. `fact` is the number of the fact in it, if there is one."""

    text: str
    at: datetime
    fact: int | None = None


def repeated(dataset: Dataset, seed: int) -> list[Written]:
    """Each fact `REPEATS` times, one a day, in the seed's order."""
    order = list(enumerate(dataset.facts)) * REPEATS
    random.Random(seed).shuffle(order)
    return [
        Written(fact.text, _own_time(fact) or TODAY - timedelta(days=len(order) - place), number)
        for place, (number, fact) in enumerate(order)
    ]


def buried(dataset: Dataset, size: int) -> list[Written]:
    """`size` entries over three years: each fact once among other sentences, and then filler.

    The diary is the same in every run, and a smaller one is the start of a larger one.
    """
    filler, dice = json.loads(FILLER.read_bytes()), random.Random(0)
    entries = []
    for number in range(size):
        fact = dataset.facts[number] if number < len(dataset.facts) else None
        sentences = [_sentence(filler, dice) for _ in range(dice.randint(1, 3))]
        at = FIRST_DAY + timedelta(days=dice.randrange((TODAY - FIRST_DAY).days), hours=dice.randint(7, 22))
        if fact:
            sentences[dice.randrange(len(sentences))] = fact.text
            at = _own_time(fact) or at
        entries.append(Written(" ".join(sentences), at, number if fact else None))
    return entries


def _own_time(fact: Fact) -> datetime | None:
    return datetime.combine(fact.date, time(12), UTC) if fact.date else None


def _sentence(filler: dict[str, Any], dice: random.Random) -> str:
    slots = {
        "amount": [str(dice.randrange(20, 2000, 10))],
        "code": [str(dice.randrange(1000, 3000))],
        "reference": [f"{dice.choice('ACFNPR')}{dice.randrange(10_000, 100_000)}"],
        **filler["slots"],
    }
    return re.sub(r"\{(\w+)\}", lambda slot: dice.choice(slots[slot[1]]), dice.choice(filler["sentences"]))
