"""The experiment's command line: a run, a dry run or a verification."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from math import inf
from pathlib import Path
from typing import get_args

from cairn_api.llm.settings import PROTOCOLS
from model.experiment.dataset import DATA, Dataset, ExperimentError, load_dataset
from model.experiment.readers import Reader, choose_reader, usual_max_tokens
from model.experiment.report import render_answers
from model.experiment.runner import PLOT, Runner, verify, write_outputs
from model.experiment.runs import (
    DEFAULT_K,
    HAYSTACK_BUDGET,
    HAYSTACK_ENTRIES,
    ROOT,
    Design,
    Manifest,
    Suite,
    freeze,
    haystack_design,
    protocol_design,
    published_design,
)
from reverie import ReverieError
from reverie.recall.embedders import embedder_named

RUNS = ROOT / "runs"
INTERRUPTED = 130

_ONLY_FOR = {"budget": "haystack", "entries": "haystack", "prices": "protocol"}


def main(argv: Sequence[str] | None = None) -> int:
    asked = _parser().parse_args(argv)
    try:
        return _run(asked) if asked.verify is None else _verify(asked)
    except (ExperimentError, ReverieError, OSError) as error:
        _tell(f"Error: {error}")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(asked: argparse.Namespace) -> int:
    dataset = load_dataset(asked.facts or DATA / ("haystack.json" if asked.suite == "haystack" else "yusuf.json"))
    design, reader = _design_from(asked, dataset), _reader(asked)
    embedder = embedder_named(os.environ.get("CAIRN_EMBEDDER"))
    manifest = freeze(design, dataset, reader.identity, embedder, asked.max_tokens or usual_max_tokens(reader))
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
    run = write_outputs(folder)
    if asked.show_answers:
        print(render_answers(run.manifest, run.rows))
    print(run.report, end="")
    if run.summary.figures is None:
        raise ExperimentError(f"The run is partial. {resume}")
    if design.sweep:
        plot = folder / PLOT
        _tell(f"\nThe plot is {plot}" if plot.exists() else "\nFor the plot: pip install -e '.[experiment]'")
    return 0


def _reader(asked: argparse.Namespace) -> Reader:
    flags = {"CAIRN_LLM_BASE_URL": asked.base_url, "CAIRN_LLM_PROTOCOL": asked.protocol}
    flags = {name: value for name, value in flags.items() if value}
    needs_endpoint = asked.suite == "protocol" or flags
    if needs_endpoint and asked.reader not in ("auto", "endpoint"):
        raise ExperimentError(f"--base-url, --protocol and --suite protocol don't go with --reader {asked.reader}.")
    reader = choose_reader("endpoint" if needs_endpoint else asked.reader, {**os.environ, **flags}, asked.model)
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
            print(verify(folder, allow_old=asked.allow_old))
        except ExperimentError as error:
            _tell(f"Error: {error}")
            status = 1
    return status


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _parser() -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(
        description="Which context lets a reader answer questions about a person: none, RAG, or Reverie's?",
        epilog="docs/experiment.md has the method and the current results.",
    )
    add = flags.add_argument_group("what to measure").add_argument
    add("--suite", choices=get_args(Suite), default="published", help="default: published")
    add("--seeds", type=_positive, metavar="N", help="orders of observation (default: 3; haystack: 1)")
    add("--k", type=_positive, nargs="+", default=[], help="tokens per cell (default: 4 8 12 16; other suites: 16)")
    add("--top-k", type=_positive, metavar="N", help="most lines of context (default: 5 templates, 3 hybrid hits)")
    add("--facts", type=Path, metavar="FILE", help="your own facts and questions, as in model/experiment/data/")
    add("--budget", type=_positive, metavar="N", help=f"haystack: context tokens (default: {HAYSTACK_BUDGET})")
    add("--entries", type=_positive, metavar="N", help=f"haystack: its size (default: {HAYSTACK_ENTRIES})")
    add("--prices", type=_price, nargs=2, metavar=("IN", "OUT"), help="protocol: the price of a million tokens")

    add = flags.add_argument_group("who reads").add_argument
    readers = ("auto", "endpoint", "claude", "local", "none")
    add("--reader", choices=readers, default="auto", help="default: the first of the others that is set up")
    add("--model", help="default: claude-sonnet-4-6 for Claude, google/flan-t5-base locally")
    add("--base-url", metavar="URL", help="an endpoint (default: CAIRN_LLM_BASE_URL); its key is CAIRN_LLM_API_KEY")
    add("--protocol", choices=PROTOCOLS, help="the endpoint's (default: CAIRN_LLM_PROTOCOL, else the first)")
    add("--max-tokens", type=_positive, metavar="N", help="longest reply (default: 8192, or 64 for the local reader)")
    add("--allow-external", action="store_true", help="let the text of --facts leave this machine")

    add = flags.add_argument_group("runs").add_argument
    add("--out", type=Path, metavar="FOLDER", help="where the run goes, or is resumed (default: a new one in runs/)")
    add("--show-answers", action="store_true", help="print each reply with its grade")
    add("--dry-run", action="store_true", help="check the manifest and count the requests; send and write nothing")
    add("--verify", type=Path, nargs="*", metavar="FOLDER", help="check finished runs (default: --out)")
    add("--allow-old", action="store_true", help="with --verify: age only warns")
    return flags


def _design_from(asked: argparse.Namespace, dataset: Dataset) -> Design:
    for flag, suite in _ONLY_FOR.items():
        if getattr(asked, flag) and asked.suite != suite:
            raise ExperimentError(f"--{flag} is for --suite {suite}.")
    if asked.suite == "published":
        return published_design(asked.seeds or 3, asked.k, asked.top_k, own_facts=asked.facts is not None)
    if len(asked.k) > 1:
        raise ExperimentError(f"--suite {asked.suite} takes one --k.")
    k = asked.k[0] if asked.k else DEFAULT_K
    if asked.suite == "protocol":
        return protocol_design(asked.seeds or 3, k, asked.top_k, asked.prices)
    entries, facts = asked.entries or HAYSTACK_ENTRIES, len(dataset.facts)
    if entries < facts:
        raise ExperimentError(f"--entries must be at least the number of facts, {facts}.")
    budget = asked.budget or HAYSTACK_BUDGET
    return haystack_design(asked.seeds or 1, k, asked.top_k, budget=budget, entries=entries, facts=facts)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1 up")
    return int(text)


def _price(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < inf:
            return float(text)
    raise argparse.ArgumentTypeError("must be a number from 0 up")
