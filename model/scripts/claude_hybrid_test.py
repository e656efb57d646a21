"""Compare no context, RAG and Reverie. See --help, and docs/experiment.md."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # model/ is in the checkout, not in the wheel
    try:
        from model.experiment.cli import main
    except ModuleNotFoundError as missing:
        sys.exit(f"{missing.name} is not installed. Run `make experiment`, or `pip install -e '.[models,experiment]'`.")
    sys.exit(main())
