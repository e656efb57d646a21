"""Fit the learned numbers anew, and write them to reverie/fitted.

    python -m model.scripts.fit --data ../shared/data [PART ...]

The default is every part, in order, since each stands on those before it.
"""

import argparse
import os
from importlib import import_module
from pathlib import Path

PARTS = ("intents", "people", "lens", "recall", "threads", "tuning", "answers", "topic_tuning", "topics")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=Path, required=True, help="the folder that docs/benchmarks.md describes")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts).difference(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    for part in (part for part in PARTS if part in (arguments.parts or PARTS)):
        import_module(f"model.fit.{part}").fit(arguments.data)


if __name__ == "__main__":
    main()
