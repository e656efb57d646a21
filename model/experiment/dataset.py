"""What is asked: facts and questions, the diaries that hold the facts, and whether a reply is right.

Grading uses nothing of the product, so old runs grade the same after the product changes.
"""

import datetime as dt
import json
import random
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

UNKNOWN = "unknown"
_DIGIT_GROUPING = re.compile(r"(?<=\d)(?:[ -]|,(?=\d{3}\b))(?=\d)")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"\d+(?:[.,:]\d+)+|{_UNSPACED}|[\w--{_UNSPACED}]+", regex.V1)

DATA = Path(__file__).parent / "data"

FILLER = DATA / "filler.json"
REPEATS = 3
FIRST_DAY = dt.datetime(2023, 1, 1, tzinfo=dt.UTC)
TODAY = dt.datetime(2026, 1, 1, tzinfo=dt.UTC)


class ExperimentError(Exception):
    """The run can't go on, or can't be trusted. The message names the cause and the remedy."""


def first_fault(error: ValidationError) -> str:
    """Where a file departs from its format, without quoting it."""
    fault = error.errors()[0]
    place = ".".join(str(step) for step in fault["loc"])
    return f"{place}: {fault['msg']}" if place else fault["msg"]


def is_right(reply: str, answers: Sequence[str], outdated: Sequence[str] = ()) -> bool:
    """The reply gives an answer, and hedges neither with "unknown" nor with an outdated one.

    A question without answers is unanswerable: there, the reply must open with "unknown".
    """
    if not answers:
        return _graded_words(reply)[:1] == [UNKNOWN]
    return holds(reply, answers) and not holds(reply, [UNKNOWN, *outdated])


def holds(text: str, answers: Sequence[str]) -> bool:
    """Whether one of `answers` stands in `text` as whole words. Case, spacing and punctuation don't count."""
    found = _graded_words(text)
    joined, edges = "".join(found), {0, *accumulate(map(len, found))}
    wanted = ["".join(_graded_words(answer)) for answer in answers]
    return any(joined.startswith(answer, at) and at + len(answer) in edges for answer in wanted for at in edges)


def _graded_words(text: str) -> list[str]:
    # Digit groups are closed up first, so that "8411 2503 7" can't pass for 84112503.
    return list(_WORD.findall(_DIGIT_GROUPING.sub("", unicodedata.normalize("NFKC", text).casefold())))


def _with_words(text: str) -> str:
    if not _graded_words(text):
        raise ValueError("there is no word in it")
    return text


Text = Annotated[str, AfterValidator(_with_words)]


class FileModel(BaseModel):
    """Something read from or written to a file. A misspelt field is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class PlantedFact(FileModel):
    text: Text
    date: dt.date | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_bare_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class QuizQuestion(FileModel):
    """Any one of `answers` is right; with none, the question is unanswerable. `outdated` were right once."""

    question: Text
    answers: tuple[Text, ...]
    outdated: tuple[Text, ...] = ()

    @property
    def kind(self) -> str:
        return "unanswerable" if not self.answers else "changed" if self.outdated else "stable"


class Dataset(FileModel):
    note: str = ""
    subject: str = ""
    facts: list[PlantedFact] = Field(min_length=1)
    questions: list[QuizQuestion] = Field(min_length=1)

    def evidence(self, question: QuizQuestion) -> set[int]:
        """The numbers of the facts that hold its answer."""
        return {number for number, fact in enumerate(self.facts) if holds(fact.text, question.answers)}


def load_dataset(path: Path) -> Dataset:
    try:
        dataset = Dataset.model_validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except OSError as error:
        raise ExperimentError(f"{path} can't be read: {error.strerror}.") from None
    except ValidationError as error:
        raise ExperimentError(
            f"{path} is not a facts file ({first_fault(error)}). model/experiment/data/yusuf.json shows the format."
        ) from None
    for number, question in enumerate(dataset.questions, 1):
        if question.answers and not dataset.evidence(question):
            raise ExperimentError(
                f"{path}: no fact holds an answer to question {number}. For an unanswerable one, leave `answers` empty."
            )
    return dataset


@dataclass(frozen=True, slots=True)
class DiaryEntry:
    """An entry to be. `fact` is the number of the fact in it, if there is one."""

    text: str
    at: dt.datetime
    fact: int | None = None


def repeated(dataset: Dataset, seed: int) -> list[DiaryEntry]:
    """Each fact `REPEATS` times, one a day, in the seed's order."""
    order = list(enumerate(dataset.facts)) * REPEATS
    random.Random(seed).shuffle(order)
    return [
        DiaryEntry(fact.text, _own_time(fact) or TODAY - dt.timedelta(days=len(order) - place), number)
        for place, (number, fact) in enumerate(order)
    ]


def buried(dataset: Dataset, size: int) -> list[DiaryEntry]:
    """`size` entries over three years: each fact once among other sentences, and then filler.

    The diary is the same in every run, and a smaller one is the start of a larger one.
    """
    filler, dice = json.loads(FILLER.read_bytes()), random.Random(0)
    entries = []
    for number in range(size):
        fact = dataset.facts[number] if number < len(dataset.facts) else None
        sentences = [_sentence(filler, dice) for _ in range(dice.randint(1, 3))]
        at = FIRST_DAY + dt.timedelta(days=dice.randrange((TODAY - FIRST_DAY).days), hours=dice.randint(7, 22))
        if fact:
            sentences[dice.randrange(len(sentences))] = fact.text
            at = _own_time(fact) or at
        entries.append(DiaryEntry(" ".join(sentences), at, number if fact else None))
    return entries


def _own_time(fact: PlantedFact) -> dt.datetime | None:
    return dt.datetime.combine(fact.date, dt.time(12), dt.UTC) if fact.date else None


def _sentence(filler: dict[str, Any], dice: random.Random) -> str:
    slots = {
        "amount": [str(dice.randrange(20, 2000, 10))],
        "code": [str(dice.randrange(1000, 3000))],
        "reference": [f"{dice.choice('ACFNPR')}{dice.randrange(10_000, 100_000)}"],
        **filler["slots"],
    }
    return re.sub(r"\{(\w+)\}", lambda slot: dice.choice(slots[slot[1]]), dice.choice(filler["sentences"]))
