"""Kill, replicate and load the server: python -m model.scripts.drills --help, and docs/operations.md."""

import sys

from model.drills.cli import main

if __name__ == "__main__":
    sys.exit(main())
