"""The files that follow from a run's rows: writing them, and checking that they still do."""

from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path

from model.experiment import manifest as manifests
from model.experiment import report
from model.experiment.errors import ExperimentError
from model.experiment.manifest import Manifest
from model.experiment.rows import MANIFEST, ROWS, Journal, Row, digest
from model.experiment.summary import Summary, summarize

RESULT, REPORT, PLOT, LEGACY = "result.json", "report.md", "plot.png", "LEGACY"
OLDEST_DAYS = 180


@dataclass(frozen=True, slots=True)
class Run:
    """A run as its own folder tells it. Nothing here looks at today's product or data."""

    manifest: Manifest
    rows: list[Row]
    summary: Summary

    @classmethod
    def read(cls, folder: Path) -> "Run":
        manifest, rows = manifests.read(folder), Journal(folder).rows
        files = [folder / name for name in (MANIFEST, ROWS, PLOT)]
        checksums = {path.name: digest(path.read_bytes()) for path in files if path.exists()}
        return cls(manifest, rows, summarize(manifest, rows, checksums))

    @property
    def report(self) -> str:
        return report.render(self.manifest, self.summary)

    def files(self) -> dict[str, bytes]:
        return {RESULT: self.summary.model_dump_json(indent=1).encode() + b"\n", REPORT: self.report.encode()}


def write(folder: Path) -> Run:
    run = Run.read(folder)
    figures = run.summary.figures
    if figures and figures.sweep and find_spec("matplotlib"):
        from model.experiment.plot import draw

        draw(run.manifest.design, figures.sweep, folder / PLOT)
        run = Run.read(folder)  # now with the plot's checksum
    for name, content in run.files().items():
        (folder / name).write_bytes(content)
    return run


def verify(folder: Path, *, allow_old: bool = False) -> str:
    """Raise `ExperimentError` unless the run is whole, sound and recent. Gives a line that says how it stands."""
    run = Run.read(folder)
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
