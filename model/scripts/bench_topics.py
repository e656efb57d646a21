"""Score forget previews and overviews on the model-labelled journals.

python -m model.scripts.bench_topics --data ../shared/data
"""

import argparse
from pathlib import Path

from model.bench.topics import report

JOURNALS = Path(__file__).parents[2] / "tests" / "journals"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, help="the folder with journal/; without it, that one is left out")
    data = parser.parse_args().data
    if data:
        print(*report("journal", data / "journal" / "entries.jsonl", data / "journal" / "cases.json"), sep="\n")
    for entries in sorted(JOURNALS.glob("*.jsonl")):
        print(*report(entries.stem, entries, entries.with_suffix(".cases.json")), sep="\n")


if __name__ == "__main__":
    main()
