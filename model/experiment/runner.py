"""Running an experiment into a folder, from the start or from where it was killed, and verifying such a folder."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from model.experiment.contexts import Planner
from model.experiment.dataset import Dataset, ExperimentError
from model.experiment.figures import RunSummary, summarize
from model.experiment.readers import Reader, prompt_for
from model.experiment.report import draw, render
from model.experiment.runs import (
    MANIFEST,
    ROWS,
    Attempt,
    Manifest,
    ReaderResult,
    Row,
    RowLog,
    SweepPoint,
    Swept,
    Trial,
    digest,
    read_manifest,
)
from reverie.recall.embedders import Embedder

FAILURES_IN_A_ROW = 3
Step = TypeVar("Step")

RESULT, REPORT, PLOT, LEGACY = "result.json", "report.md", "plot.png", "LEGACY"
OLDEST_DAYS = 180


class Runner:
    """Making one checks the folder, chooses every context and checks each prompt. It sends and writes nothing."""

    def __init__(self, folder: Path, manifest: Manifest, dataset: Dataset, reader: Reader, embedder: Embedder) -> None:
        self._folder, self._manifest, self._reader = folder, manifest, reader
        self._planner = Planner(manifest.design, dataset, embedder)
        earlier = self._earlier_rows()
        settled = [row for row in earlier if isinstance(row, Attempt) and not row.reading.failure]
        done = {attempt.key for attempt in settled}
        swept = {(row.method, row.k, row.entries) for row in earlier if isinstance(row, Swept)}
        planned = _shown(self._planner.trials(), "Choosing contexts", manifest.trials)
        self.trials = [trial for trial in planned if trial.key not in done]
        self._points: list[SweepPoint] = [p for p in manifest.design.sweep if (p.method, p.k, p.entries) not in swept]
        # A provider samples, so each trial is a request. The local reader would only repeat itself.
        self._deterministic = manifest.reader.kind == "local"
        self._known = {self._prompt(attempt): attempt.reading for attempt in settled if self._deterministic}
        self._protocols = {arm.name: arm.protocol for arm in manifest.design.arms}
        for trial in self.trials:
            reader.check(self._prompt(trial))

    @property
    def requests(self) -> int:
        """How many the reader is still to get, retries aside."""
        if self._manifest.reader.kind == "none":
            return 0
        if self._deterministic:
            return len({self._prompt(trial) for trial in self.trials} - set(self._known))
        return len(self.trials) + len(self._warm_ups())

    def run(self) -> None:
        if not (self._folder / MANIFEST).exists():
            self._manifest.write(self._folder)
        journal = RowLog(self._folder)
        for protocol in self._warm_ups():
            self._reader.read(prompt_for("Are you ready?", []), self._manifest.max_tokens, protocol)
        failures = 0
        for trial in _shown(self.trials, "Asking the reader", len(self.trials)):
            reading = self._read(trial)
            journal.append(Attempt(**trial.model_dump(), reading=reading))
            failures = failures + 1 if reading.failure else 0
            if failures == FAILURES_IN_A_ROW:
                return
        for row in _shown(self._planner.sweep(self._points), "Sweeping K and size", len(self._points)):
            journal.append(row)

    def _read(self, trial: Trial) -> ReaderResult:
        prompt = self._prompt(trial)
        if prompt in self._known:
            return self._known[prompt].model_copy(update={"reused": True})
        reading = self._reader.read(prompt, self._manifest.max_tokens, self._protocols[trial.arm])
        if self._deterministic:
            self._known[prompt] = reading
        return reading

    def _prompt(self, trial: Trial) -> str:
        return prompt_for(self._manifest.questions[trial.question].question, trial.context)

    def _warm_ups(self) -> list[str]:
        """A protocol's first request pays for importing its client, which is no part of its latency."""
        return [protocol for protocol in self._protocols.values() if protocol and self.trials]

    def _earlier_rows(self) -> Sequence[Row]:
        if not any((self._folder / name).exists() for name in (MANIFEST, ROWS)):
            return []
        if changed := read_manifest(self._folder).differences(self._manifest):
            raise ExperimentError(
                f"{self._folder} holds a run with another manifest (changed: {', '.join(changed)}), so it can't be "
                "resumed. Choose another --out."
            )
        return RowLog(self._folder).rows


def _shown(steps: Iterable[Step], description: str, total: int) -> Iterable[Step]:
    console = Console(stderr=True)
    return track(steps, description, total, console=console, transient=True, disable=not console.is_terminal)


@dataclass(frozen=True, slots=True)
class SavedRun:
    """A run as its own folder tells it. Nothing here looks at today's product or data."""

    manifest: Manifest
    rows: list[Row]
    summary: RunSummary

    @classmethod
    def read(cls, folder: Path) -> "SavedRun":
        manifest, rows = read_manifest(folder), RowLog(folder).rows
        files = [folder / name for name in (MANIFEST, ROWS, PLOT)]
        checksums = {path.name: digest(path.read_bytes()) for path in files if path.exists()}
        return cls(manifest, rows, summarize(manifest, rows, checksums))

    @property
    def report(self) -> str:
        return render(self.manifest, self.summary)

    def files(self) -> dict[str, bytes]:
        return {RESULT: self.summary.model_dump_json(indent=1).encode() + b"\n", REPORT: self.report.encode()}


def write_outputs(folder: Path) -> SavedRun:
    run = SavedRun.read(folder)
    figures = run.summary.figures
    if figures and figures.sweep and find_spec("matplotlib"):
        draw(run.manifest.design, figures.sweep, folder / PLOT)
        run = SavedRun.read(folder)  # now with the plot's checksum
    for name, content in run.files().items():
        (folder / name).write_bytes(content)
    return run


def verify(folder: Path, *, allow_old: bool = False) -> str:
    """Raise `ExperimentError` unless the run is whole, sound and recent. Gives a line that says how it stands."""
    run = SavedRun.read(folder)
    if run.summary.figures is None:
        raise ExperimentError(f"{folder} is partial: {run.summary.finished} of {run.summary.planned} steps are done.")
    for name, content in run.files().items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            raise ExperimentError(f"{folder / name} is missing, or a figure or checksum in it does not match the run.")
    verified = f"{folder}: verified, {len(run.rows)} rows."
    days = (datetime.now(UTC) - run.manifest.created).days
    if days <= OLDEST_DAYS or (folder / LEGACY).exists():
        return verified
    too_old = f"is {days} days old, over {OLDEST_DAYS}. Run it again, or mark it with an empty file named {LEGACY}."
    if not allow_old:
        raise ExperimentError(f"{folder} {too_old}")
    return f"{verified} Warning: it {too_old}"
