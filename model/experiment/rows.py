"""results.jsonl: the append-only record of a run, from which every figure is computed."""

import hashlib
import json
import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from model.experiment.dataset import Record
from model.experiment.design import Point
from model.experiment.errors import ExperimentError

MANIFEST = "manifest.json"
ROWS = "results.jsonl"


class Trial(Record):
    """One question, with the context that one arm gave it under one seed.

    `retrieved`: a line came from a fact with the answer. `present`: that line still holds the answer.
    """

    arm: str
    seed: int
    question: int
    context: tuple[str, ...]
    context_tokens: int
    retrieved: bool
    present: bool

    @property
    def key(self) -> tuple[str, int, int]:
        return self.arm, self.seed, self.question


class Reading(Record):
    """What the reader made of a prompt. What is unknown is None, and is left out of the row.

    `unfinished`: it refused, was cut off or said nothing, which is a miss. `failure`: it could not be asked, which
    is not. `reused`: a deterministic reader had this prompt before. `request`: a digest of what was sent.
    """

    answer: str | None = None
    unfinished: str | None = None
    failure: str | None = None
    model: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float | None = None
    reused: bool | None = None
    request: str | None = None


class Attempt(Trial):
    kind: Literal["attempt"] = "attempt"
    reading: Reading


class Swept(Point):
    """`present` has a 1 or a 0 for each answerable question, in order."""

    kind: Literal["sweep"] = "sweep"
    present: str


Row = Attempt | Swept
_ROW: TypeAdapter[Row] = TypeAdapter(Annotated[Row, Field(discriminator="kind")])


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Journal:
    """Each row's `check` covers the row and the check before it, back to the manifest's bytes."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / ROWS
        self._check = digest((folder / MANIFEST).read_bytes())
        self.rows: list[Row] = []
        content = self._path.read_bytes() if self._path.exists() else b""
        self._whole_length = content.rfind(b"\n") + 1  # what follows is half a row, left by a kill
        for number, line in enumerate(content[: self._whole_length].splitlines(), 1):
            self.rows.append(self._read(line, number))

    def append(self, row: Row) -> None:
        fields = row.model_dump(mode="json", exclude_none=True)
        self._check = self._next_check(fields)
        line = json.dumps({**fields, "check": self._check}, separators=(",", ":")).encode() + b"\n"
        with self._path.open("ab") as file:
            file.truncate(self._whole_length)
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
        self._whole_length += len(line)
        self.rows.append(row)

    def _read(self, line: bytes, number: int) -> Row:
        try:
            fields = dict(json.loads(line))
            check = fields.pop("check", None)
            if check == self._next_check(fields):
                self._check = check
                return _ROW.validate_python(fields)
        except (ValueError, TypeError):
            pass
        raise ExperimentError(f"{self._path}: row {number} fails its checksum. The rows or the manifest were changed.")

    def _next_check(self, fields: dict[str, Any]) -> str:
        return digest((self._check + json.dumps(fields, sort_keys=True)).encode())[:12]
