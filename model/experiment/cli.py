"""The experiment's command line: a run, a dry run or a verification."""

import argparse
import os
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from model.experiment import arguments, outputs, readers, report
from model.experiment.dataset import DATA, load
from model.experiment.errors import ExperimentError
from model.experiment.manifest import ROOT, Manifest, freeze
from model.experiment.runner import Runner
from reverie import ReverieError
from reverie.recall.embedders import embedder_named

RUNS = ROOT / "runs"
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    asked = arguments.parser().parse_args(argv)
    try:
        return _run(asked) if asked.verify is None else _verify(asked)
    except (ExperimentError, ReverieError, OSError) as error:
        _tell(f"Error: {error}")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(asked: argparse.Namespace) -> int:
    dataset = load(asked.facts or DATA / ("haystack.json" if asked.suite == "haystack" else "yusuf.json"))
    design, reader = arguments.design_from(asked, dataset), _reader(asked)
    embedder = embedder_named(os.environ.get("CAIRN_EMBEDDER"))
    manifest = freeze(design, dataset, reader.identity, embedder, asked.max_tokens)
    folder = asked.out or _new_folder(manifest)
    runner = Runner(folder, manifest, dataset, reader, embedder)
    plan = f"{len(runner.trials)} of {manifest.trials} trials to do, in {runner.requests} requests"
    plan += f" to {reader.identity.model}." if reader.identity.model else "."
    if asked.dry_run:
        print(f"The manifest is valid: code {manifest.code[:12]}, data {manifest.data[:12]}.")
        print(f"{plan} Nothing was sent or written.")
        return 0
    _tell(f"{plan} The run goes to {folder}\n")
    resume = f"To resume, give the same command with --out {folder}"
    try:
        runner.run()
    except KeyboardInterrupt:
        _tell(f"Stopped. {resume}")
        raise
    run = outputs.write(folder)
    if asked.show_answers:
        print(report.answers(run.manifest, run.rows))
    print(run.report, end="")
    if run.summary.figures is None:
        raise ExperimentError(f"The run is partial. {resume}")
    if design.sweep:
        plot = folder / outputs.PLOT
        _tell(f"\nThe plot is {plot}" if plot.exists() else "\nFor the plot: pip install -e '.[experiment]'")
    return 0


def _reader(asked: argparse.Namespace) -> readers.Reader:
    flags = {"CAIRN_LLM_BASE_URL": asked.base_url, "CAIRN_LLM_PROTOCOL": asked.protocol}
    flags = {name: value for name, value in flags.items() if value}
    needs_endpoint = asked.suite == "protocol" or flags
    if needs_endpoint and asked.reader not in ("auto", "endpoint"):
        raise ExperimentError(f"--base-url, --protocol and --suite protocol don't go with --reader {asked.reader}.")
    reader = readers.choose("endpoint" if needs_endpoint else asked.reader, {**os.environ, **flags}, asked.model)
    if asked.facts and reader.external_host and not asked.allow_external:
        raise ExperimentError(
            f"Your facts would be sent to {reader.external_host}. Pass --allow-external to agree, "
            "or keep them here with --reader local."
        )
    return reader


def _new_folder(manifest: Manifest) -> Path:
    stem = f"{manifest.design.suite}-{manifest.created:%Y%m%d-%H%M%S}"
    folders = (RUNS / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def _verify(asked: argparse.Namespace) -> int:
    if not (asked.verify or asked.out):
        raise ExperimentError("Name the run to verify: --verify FOLDER.")
    status = 0
    for folder in asked.verify or [asked.out]:
        try:
            print(outputs.verify(folder, allow_old=asked.allow_old))
        except ExperimentError as error:
            _tell(f"Error: {error}")
            status = 1
    return status


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
