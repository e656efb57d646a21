"""The experiment's flags, and the design that they ask for."""

import argparse
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import get_args

from cairn_api.llm.settings import PROTOCOLS
from model.experiment import design
from model.experiment.dataset import Dataset
from model.experiment.errors import ExperimentError
from model.experiment.readers import MAX_TOKENS

_ONLY_FOR = {"budget": "haystack", "entries": "haystack", "prices": "protocol"}


def parser() -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(
        description="Which context lets a reader answer questions about a person: none, RAG, or Reverie's?",
        epilog="docs/experiment.md has the method and the current results.",
    )
    add = flags.add_argument_group("what to measure").add_argument
    add("--suite", choices=get_args(design.Suite), default="published", help="default: published")
    add("--seeds", type=_positive, metavar="N", help="orders of observation (default: 3; haystack: 1)")
    add("--k", type=_positive, nargs="+", default=[], help="tokens per cell (default: 4 8 12 16; other suites: 16)")
    add("--top-k", type=_positive, metavar="N", help="most lines of context (default: 5 templates, 3 hybrid hits)")
    add("--facts", type=Path, metavar="FILE", help="your own facts and questions, as in model/experiment/data/")
    add("--budget", type=_positive, metavar="N", help=f"haystack: context tokens (default: {design.HAYSTACK_BUDGET})")
    add("--entries", type=_positive, metavar="N", help=f"haystack: its size (default: {design.HAYSTACK_ENTRIES})")
    add("--prices", type=_price, nargs=2, metavar=("IN", "OUT"), help="protocol: the price of a million tokens")

    add = flags.add_argument_group("who reads").add_argument
    readers = ("auto", "endpoint", "claude", "local", "none")
    add("--reader", choices=readers, default="auto", help="default: the first of the others that is set up")
    add("--model", help="default: claude-sonnet-4-6 for Claude, google/flan-t5-base locally")
    add("--base-url", metavar="URL", help="an endpoint (default: CAIRN_LLM_BASE_URL); its key is CAIRN_LLM_API_KEY")
    add("--protocol", choices=PROTOCOLS, help="the endpoint's (default: CAIRN_LLM_PROTOCOL, else the first)")
    add("--max-tokens", type=_positive, default=MAX_TOKENS, metavar="N", help="longest reply (default: %(default)s)")
    add("--allow-external", action="store_true", help="let the text of --facts leave this machine")

    add = flags.add_argument_group("runs").add_argument
    add("--out", type=Path, metavar="FOLDER", help="where the run goes, or is resumed (default: a new one in runs/)")
    add("--show-answers", action="store_true", help="print each reply with its grade")
    add("--dry-run", action="store_true", help="check the manifest and count the requests; send and write nothing")
    add("--verify", type=Path, nargs="*", metavar="FOLDER", help="check finished runs (default: --out)")
    add("--allow-old", action="store_true", help="with --verify: age only warns")
    return flags


def design_from(asked: argparse.Namespace, dataset: Dataset) -> design.Design:
    for flag, suite in _ONLY_FOR.items():
        if getattr(asked, flag) and asked.suite != suite:
            raise ExperimentError(f"--{flag} is for --suite {suite}.")
    if asked.suite == "published":
        return design.published(asked.seeds or 3, asked.k, asked.top_k, own_facts=asked.facts is not None)
    if len(asked.k) > 1:
        raise ExperimentError(f"--suite {asked.suite} takes one --k.")
    k = asked.k[0] if asked.k else design.DEFAULT_K
    if asked.suite == "protocol":
        return design.protocol(asked.seeds or 3, k, asked.top_k, asked.prices)
    entries, facts = asked.entries or design.HAYSTACK_ENTRIES, len(dataset.facts)
    if entries < facts:
        raise ExperimentError(f"--entries must be at least the number of facts, {facts}.")
    budget = asked.budget or design.HAYSTACK_BUDGET
    return design.haystack(asked.seeds or 1, k, asked.top_k, budget=budget, entries=entries, facts=facts)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1 up")
    return int(text)


def _price(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < inf:
            return float(text)
    raise argparse.ArgumentTypeError("must be a number from 0 up")
