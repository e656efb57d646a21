"""Running an experiment into a folder, from the start or from where it was killed."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from model.experiment import manifest as manifests
from model.experiment.dataset import Dataset
from model.experiment.design import Point
from model.experiment.errors import ExperimentError
from model.experiment.manifest import Manifest
from model.experiment.readers import Reader, prompt_for
from model.experiment.rows import MANIFEST, ROWS, Attempt, Journal, Reading, Row, Swept, Trial
from model.experiment.trials import Planner
from reverie.recall.embedders import Embedder

FAILURES_IN_A_ROW = 3
Step = TypeVar("Step")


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
        self._points: list[Point] = [p for p in manifest.design.sweep if (p.method, p.k, p.entries) not in swept]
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
        journal = Journal(self._folder)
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

    def _read(self, trial: Trial) -> Reading:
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
        if changed := manifests.read(self._folder).differences(self._manifest):
            raise ExperimentError(
                f"{self._folder} holds a run with another manifest (changed: {', '.join(changed)}), so it can't be "
                "resumed. Choose another --out."
            )
        return Journal(self._folder).rows


def _shown(steps: Iterable[Step], description: str, total: int) -> Iterable[Step]:
    console = Console(stderr=True)
    return track(steps, description, total, console=console, transient=True, disable=not console.is_terminal)
