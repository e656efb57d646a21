"""Rebuild the tables in reverie/text from Debian's wordnet-base and wamerican-small, and from Faker (pip install it).

python -m model.scripts.build_lexicon /usr/share/wordnet /usr/share/dict/american-english-small
"""

import argparse
from pathlib import Path

from model.lexicon import build, build_names
from reverie.text import given_names
from reverie.text.lexicon import TABLE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun and index.noun")
    parser.add_argument("word_list", type=Path, help="SCOWL's everyday words, one a line")
    arguments = parser.parse_args()
    TABLE.write_bytes(build(arguments.wordnet, arguments.word_list))
    given_names.TABLE.write_bytes(build_names())


if __name__ == "__main__":
    main()
