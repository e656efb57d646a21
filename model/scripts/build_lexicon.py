"""Rebuild reverie/language/lexicon.tsv.gz from Debian's wordnet-base and wamerican-small.

python -m model.scripts.build_lexicon /usr/share/wordnet /usr/share/dict/american-english-small
"""

import argparse
from pathlib import Path

from model.lexicon import build
from reverie.text.lexicon import TABLE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun and index.noun")
    parser.add_argument("word_list", type=Path, help="SCOWL's everyday words, one a line")
    arguments = parser.parse_args()
    TABLE.write_bytes(build(arguments.wordnet, arguments.word_list))


if __name__ == "__main__":
    main()
