"""Measure recall's quality, speed and memory beside its peers, and print the results as Markdown.

    python -m model.scripts.bench --data ../shared/data [--mem0 VENV/bin/python] [PART ...]

locomo and lifebench compare quality and speed with the peers; ablation leaves out one signal at a time; journals runs
the labelled cases; lives scores briefings, answers, topics and people on labelled lives, and times cold briefings;
pepys times a long diary; tenfold does that and then ten times as much; growth times every parser on
repetitive input of two lengths, and needs no data. The default is all of them.
"""

import argparse
import os
from pathlib import Path

from model.bench import cases, datasets, diary, growth, lives, noticing, quality
from model.bench.reporting import Results

PARTS = ("locomo", "lifebench", "ablation", "journals", "lives", "pepys", "tenfold", "growth")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=Path, help="holds locomo/, lifebench/, lives/ and the rest")
    parser.add_argument(
        "--mem0", type=Path, help="the Python of an environment with mem0; without it, mem0 is left out"
    )
    arguments = parser.parse_args()
    parts, data = set(arguments.parts or PARTS), arguments.data
    if unknown := parts.difference(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    needs = {"locomo": {"locomo", "ablation"}, "lifebench": {"lifebench", "ablation"}, "journal": {"journals"}}
    for name, users in {**needs, "lives": {"lives"}, "pepys.jsonl": {"pepys", "tenfold"}}.items():
        if parts & users and data is None:
            parser.error("--data is needed for every part but growth.")
        if parts & users and not (data / name).exists():
            parser.error(f"{data / name} is missing. docs/benchmarks.md says where the data comes from.")
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

    results = Results()
    if parts & {"locomo", "lifebench", "ablation"}:
        sets = {"LoCoMo": datasets.locomo(data / "locomo"), "LifeBench": datasets.lifebench(data / "lifebench")}
    if "locomo" in parts:
        quality.speed_targets(results, quality.compare(results, "LoCoMo", sets["LoCoMo"], arguments.mem0))
    if "lifebench" in parts:
        quality.compare(results, "LifeBench", sets["LifeBench"], arguments.mem0)
    if "ablation" in parts:
        quality.ablate(results, sets)
    if "journals" in parts:
        cases.journals(results, data / "journal")
    if "lives" in parts:
        noticing.compare(results, "Held-out lives", lives.lives_in(lives.HELD_OUT), arguments.mem0)
        noticing.compare(results, "The lives of the data folder", lives.lives_in(data / "lives"), arguments.mem0)
        noticing.cold_briefings(results, lives.lives_in(data / "lives"))
    if parts & {"pepys", "tenfold"}:
        diary.measure(results, datasets.diary(data / "pepys.jsonl"), grow="tenfold" in parts)
    if "growth" in parts:
        growth.measure(results)
    results.finish()


if __name__ == "__main__":
    main()
