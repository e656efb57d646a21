"""Score forget previews and overviews on the labelled journals, and time them on the Pepys diary.

python -m model.scripts.bench_topics --data ../shared/data
"""

import argparse
from pathlib import Path

from model.bench.topics import report, timings

JOURNALS = Path(__file__).parents[2] / "tests" / "journals"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--data", type=Path, help="the folder with journal/ and pepys.jsonl; without it, both are left out"
    )
    data = parser.parse_args().data
    if data:
        print(*report("journal", data / "journal" / "entries.jsonl", data / "journal" / "cases.json"), sep="\n")
    for entries in sorted(JOURNALS.glob("*.jsonl")):
        print(*report(entries.stem, entries, entries.with_suffix(".cases.json")), sep="\n")
    if data:
        print(*timings(data / "pepys.jsonl"), sep="\n")


if __name__ == "__main__":
    main()
