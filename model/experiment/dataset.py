"""Facts and the questions about them: the built-in sets, or a researcher's own file."""

import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from model.experiment.errors import ExperimentError, first_fault
from model.experiment.grader import holds, words

DATA = Path(__file__).parent / "data"


def _with_words(text: str) -> str:
    if not words(text):
        raise ValueError("there is no word in it")
    return text


Text = Annotated[str, AfterValidator(_with_words)]


class Record(BaseModel):
    """Something read from or written to a file. A misspelt field is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Fact(Record):
    text: Text
    date: datetime.date | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_bare_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class Question(Record):
    """Any one of `answers` is right; with none, the question is unanswerable. `outdated` were right once."""

    question: Text
    answers: tuple[Text, ...]
    outdated: tuple[Text, ...] = ()

    @property
    def kind(self) -> str:
        return "unanswerable" if not self.answers else "changed" if self.outdated else "stable"


class Dataset(Record):
    note: str = ""
    subject: str = ""
    facts: list[Fact] = Field(min_length=1)
    questions: list[Question] = Field(min_length=1)

    def evidence(self, question: Question) -> set[int]:
        """The numbers of the facts that hold its answer."""
        return {number for number, fact in enumerate(self.facts) if holds(fact.text, question.answers)}


def load(path: Path) -> Dataset:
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
