"""The embedded store writes nothing outside its folder, and reads a folder in which it can't write."""

import os
import shutil
import subprocess
import sys

from reverie import Draft, Reverie

_SCRUB = """
import sys
from pathlib import Path
from reverie.store.scrubbing import scrub_file
assert scrub_file(Path(sys.argv[1]), 5)
"""

_READ = """
import sys
from pathlib import Path
from reverie import Reverie
from reverie.admin.backup import back_up
from reverie.errors import StoreUnavailable
with Reverie.open(sys.argv[1]) as reverie:
    memory = reverie.memory("yusuf")
    print(memory.recall("Where is the spare key?")[0].text)
    print(sum(line["type"] == "entry" for line in memory.export()), back_up(reverie.store, Path(sys.argv[2])).users)
    try:
        memory.observe("More.")
    except StoreUnavailable as error:
        print(error)
"""


def test_a_scrub_makes_no_temporary_file(folder, embedder, tmp_path):
    with Reverie.open(folder, embedder=embedder) as reverie:
        # SQLite would spill only what outgrows its cache, so the file must be several megabytes.
        labels = [f"{number:0>256}" for number in range(100)]
        reverie.memory("yusuf").observe_many(Draft("Tea.", tags=labels) for _ in range(200))
    (elsewhere := tmp_path / "temporary").mkdir()
    os.utime(elsewhere, (0, 0))

    command = [sys.executable, "-c", _SCRUB, next(folder.glob("users/*/*.db"))]
    subprocess.run(command, env=os.environ | {"SQLITE_TMPDIR": str(elsewhere)}, check=True)

    assert elsewhere.stat().st_mtime == 0  # a file that is made and at once unlinked still changes this


def test_a_read_only_store_can_be_recalled_exported_and_backed_up(folder, embedder, tmp_path):
    with Reverie.open(folder, embedder=embedder) as reverie:
        memory = reverie.memory("yusuf")
        memory.forget_cell(memory.observe("The spare key is with Ilse. The code is 7xk41q.").cells[1].id)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o500 if path.is_dir() else 0o400)
    # Permissions bind root only once it has given up the power to override them.
    bound = [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    command = [*bound, sys.executable, "-c", _READ, folder, tmp_path / "backup"]
    said = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()

    assert said[0].startswith("The spare key is with Ilse.") and said[1] == "1 1" and "read-only" in said[2]
    with Reverie.open(tmp_path / "backup", embedder=embedder) as restored:
        assert restored.memory("yusuf").observe("More.")
