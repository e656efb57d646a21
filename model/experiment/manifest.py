"""manifest.json: all that decides a run's outcome, frozen before its first request."""

import os
import platform
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from pydantic import AwareDatetime, ValidationError

from model.experiment import diary, readers
from model.experiment.dataset import Dataset, Question, Record
from model.experiment.design import Design
from model.experiment.errors import ExperimentError, first_fault
from model.experiment.readers import Identity
from model.experiment.rows import MANIFEST, digest
from reverie.recall.embedders import Embedder

ROOT = Path(__file__).parents[2]
_CODE = ("reverie", "cairn_api/llm", "model/experiment")
_PROBE = "Two embedders of one name are told apart by their vectors for this sentence."
_LIBRARIES = ("numpy", "onnxruntime", "faiss-cpu")
_READER_LIBRARIES = {"local": ("torch", "transformers"), "claude": ("anthropic",), "endpoint": ("anthropic",)}


class Manifest(Record):
    """It holds the questions with their answers, so that a run can be graded again from its own folder."""

    created: AwareDatetime
    machine: str
    code: str
    data: str
    libraries: dict[str, str]
    embedder: str
    reader: Identity
    system: str
    prompt: str
    max_tokens: int
    design: Design
    questions: list[Question]

    @property
    def trials(self) -> int:
        return len(self.design.arms) * self.design.seeds * len(self.questions)

    def differences(self, other: "Manifest") -> list[str]:
        """The fields that keep two runs from being one."""
        return [name for name, value in self if name != "created" and value != getattr(other, name)]

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{MANIFEST}.part"
        draft.write_bytes(self.model_dump_json(indent=1, exclude_defaults=True).encode() + b"\n")
        draft.replace(folder / MANIFEST)


def freeze(design: Design, dataset: Dataset, reader: Identity, embedder: Embedder, max_tokens: int) -> Manifest:
    filler = diary.FILLER.read_bytes() if design.entries else b""
    return Manifest(
        created=datetime.now(UTC).replace(microsecond=0),
        machine=f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        code=code_digest(),
        data=digest(dataset.model_dump_json().encode() + filler),
        libraries={name: version(name) for name in (*_LIBRARIES, *_READER_LIBRARIES.get(reader.kind, ()))},
        embedder=f"{embedder.name} {digest(embedder.embed([_PROBE]).tobytes())[:12]}",
        reader=reader,
        system=readers.SYSTEM,
        prompt=readers.PROMPT,
        max_tokens=max_tokens,
        design=design,
        questions=dataset.questions,
    )


def code_digest() -> str:
    files = [path for package in _CODE for path in (ROOT / package).rglob("*") if path.suffix in (".py", ".gz")]
    listing = sorted(f"{path.relative_to(ROOT).as_posix()} {digest(path.read_bytes())}" for path in files)
    return digest("\n".join(listing).encode())


def read(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except OSError:
        raise ExperimentError(f"{folder} holds no run: it has no readable {MANIFEST}.") from None
    except ValidationError as error:
        raise ExperimentError(f"{folder / MANIFEST} is damaged ({first_fault(error)}).") from None
