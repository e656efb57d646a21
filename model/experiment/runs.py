"""What a run keeps: its design and manifest, frozen before the first request, and its append-only rows."""

import hashlib
import json
import os
import platform
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from cairn_api.llm.settings import PROTOCOLS
from model.experiment.dataset import FILLER, Dataset, ExperimentError, FileModel, QuizQuestion, first_fault
from reverie.recall.embedders import Embedder

Suite = Literal["published", "haystack", "protocol"]
Method = Literal["naive", "all", "dense", "keywords", "hybrid", "answer"]

ROOT = Path(__file__).parents[2]
SYSTEM = (
    "Answer the question from the context, in a few words. "
    'If the context does not contain the answer, answer "unknown".'
)
PROMPT = "Context:\n{context}\n\nQuestion: {question}\nAnswer:"
DEFAULT_K = 16
TEMPLATES_TOP_K = 5
HYBRID_TOP_K = 3
HAYSTACK_BUDGET = 96
HAYSTACK_ENTRIES = 4000
SWEEP_KS = (4, 8, 12, 16, 32)
# Accuracy in the publication, with Claude Sonnet 4.6 as the reader; templates go by K and top_k.
_PUBLISHED_NAIVE, _PUBLISHED_RAG = 0.0, 1.0
_PUBLISHED_TEMPLATES = {(4, 5): 0.125, (8, 5): 0.625, (12, 5): 0.75, (16, 15): 0.875}

_CODE = ("reverie", "cairn_api/llm", "model/experiment")
# Weights and word lists decide a ranking as much as code does.
_SUFFIXES = (".py", ".gz", ".json", ".npz", ".toml")
_PROBE = "Two embedders of one name are told apart by their vectors for this sentence."
_LIBRARIES = ("numpy", "onnxruntime", "faiss-cpu")
_READER_LIBRARIES = {"local": ("torch", "transformers"), "claude": ("anthropic",), "endpoint": ("anthropic",)}

MANIFEST = "manifest.json"
ROWS = "results.jsonl"


class Arm(FileModel):
    """One way to choose a context. `protocol` is set where arms differ in nothing else."""

    name: str
    method: Method
    k: int = DEFAULT_K
    top_k: int | None = None
    protocol: str | None = None
    published: float | None = None


class SweepPoint(FileModel):
    """One point of the plot: a method at one K and one size of memory."""

    method: Method
    k: int
    entries: int


class Design(FileModel):
    """The last arm is compared with each of the others. `budget` is in Reverie's tokens, whoever reads."""

    suite: Suite
    seeds: int
    arms: list[Arm]
    budget: int | None = None
    entries: int | None = None
    sweep: list[SweepPoint] = []  # noqa: RUF012 (pydantic copies it)
    prices: tuple[float, float] | None = None


def published_design(seeds: int, ks: Sequence[int], top_k: int | None, *, own_facts: bool) -> Design:
    """The six published rows and the hybrid. A published figure stands only beside the setting that it had."""
    settings = [(k, TEMPLATES_TOP_K) for k in ks] or list(_PUBLISHED_TEMPLATES)
    arms = [
        Arm(name="none (naive)", method="naive", published=_PUBLISHED_NAIVE),
        Arm(name="all facts (RAG)", method="all", published=_PUBLISHED_RAG),
    ]
    for k, usual in dict(settings).items():
        top = top_k or usual
        figure = _PUBLISHED_TEMPLATES.get((k, top))
        arms.append(Arm(name=f"templates, K={k}, top {top}", method="keywords", k=k, top_k=top, published=figure))
    top = top_k or HYBRID_TOP_K
    arms.append(Arm(name=f"hybrid recall, top {top}", method="hybrid", top_k=top))
    if own_facts:
        arms = [arm.model_copy(update={"published": None}) for arm in arms]
    return Design(suite="published", seeds=seeds, arms=arms)


def haystack_design(seeds: int, k: int, top_k: int | None, *, budget: int, entries: int, facts: int) -> Design:
    arms = [
        Arm(name="naive", method="naive"),
        Arm(name="dense RAG", method="dense", k=k, top_k=top_k),
        Arm(name="Reverie keywords", method="keywords", k=k, top_k=top_k),
        Arm(name="Reverie's answer", method="answer", k=k, top_k=top_k),
        Arm(name="hybrid recall", method="hybrid", k=k, top_k=top_k),
    ]
    swept = [arm.method for arm in arms if arm.method not in ("naive", "answer")]
    smaller = [(k, size) for size in (entries // 16, entries // 8, entries // 4, entries // 2) if size >= facts]
    places = smaller + [(other, entries) for other in sorted({k, *SWEEP_KS})]
    sweep = [SweepPoint(method=method, k=at, entries=size) for at, size in places for method in swept]
    return Design(suite="haystack", seeds=seeds, arms=arms, budget=budget, entries=entries, sweep=sweep)


def protocol_design(seeds: int, k: int, top_k: int | None, prices: tuple[float, float] | None) -> Design:
    arms = [Arm(name=name, method="hybrid", k=k, top_k=top_k or HYBRID_TOP_K, protocol=name) for name in PROTOCOLS]
    return Design(suite="protocol", seeds=seeds, arms=arms, prices=prices)


class ReaderIdentity(FileModel):
    """Who reads. Only a reader at Anthropic's own API is of the kind `claude`."""

    kind: Literal["claude", "endpoint", "local", "none"]
    model: str | None = None
    revision: str | None = None
    url: str | None = None
    protocol: str | None = None


class Manifest(FileModel):
    """It holds the questions with their answers, so that a run can be graded again from its own folder."""

    created: AwareDatetime
    machine: str
    code: str
    data: str
    libraries: dict[str, str]
    embedder: str
    reader: ReaderIdentity
    system: str
    prompt: str
    max_tokens: int
    design: Design
    questions: list[QuizQuestion]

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


def freeze(design: Design, dataset: Dataset, reader: ReaderIdentity, embedder: Embedder, max_tokens: int) -> Manifest:
    filler = FILLER.read_bytes() if design.entries else b""
    return Manifest(
        created=datetime.now(UTC).replace(microsecond=0),
        machine=f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        code=code_digest(),
        data=digest(dataset.model_dump_json().encode() + filler),
        libraries={name: version(name) for name in (*_LIBRARIES, *_READER_LIBRARIES.get(reader.kind, ()))},
        embedder=f"{embedder.name} {digest(embedder.embed([_PROBE]).tobytes())[:12]}",
        reader=reader,
        system=SYSTEM,
        prompt=PROMPT,
        max_tokens=max_tokens,
        design=design,
        questions=dataset.questions,
    )


def code_digest() -> str:
    files = [path for package in _CODE for path in (ROOT / package).rglob("*") if path.suffix in _SUFFIXES]
    listing = sorted(f"{path.relative_to(ROOT).as_posix()} {digest(path.read_bytes())}" for path in files)
    return digest("\n".join(listing).encode())


def read_manifest(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except OSError:
        raise ExperimentError(f"{folder} holds no run: it has no readable {MANIFEST}.") from None
    except ValidationError as error:
        raise ExperimentError(f"{folder / MANIFEST} is damaged ({first_fault(error)}).") from None


class Trial(FileModel):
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


class ReaderResult(FileModel):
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
    reading: ReaderResult


class Swept(SweepPoint):
    """`present` has a 1 or a 0 for each answerable question, in order."""

    kind: Literal["sweep"] = "sweep"
    present: str


Row = Attempt | Swept
_ROW: TypeAdapter[Row] = TypeAdapter(Annotated[Row, Field(discriminator="kind")])


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class RowLog:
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
