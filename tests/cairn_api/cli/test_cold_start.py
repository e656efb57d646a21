"""What a command leaves unimported, which is most of what makes its start quick."""

import os
import subprocess
import sys

SLOW = ["reverie.life", "reverie.reading.reader", "cairn_api.briefing.builder", "huggingface_hub.file_download"]


def test_a_recall_imports_no_language_rules_no_briefing_and_no_downloader(embedded, folder):
    embedded.observe("Buried the cheese in the garden.")
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from cairn_api.cli import main; main()"
    environment = {**os.environ, "CAIRN_STORE": str(folder), "CAIRN_USER": embedded.user}

    ran = subprocess.run(
        [sys.executable, "-c", code, "recall", "cheese"], env=environment, capture_output=True, text=True
    )

    assert "Buried the cheese" in ran.stdout
    imported = ran.stdout.splitlines()[-1].split()
    assert "reverie.recall.index" in imported
    assert set(SLOW).isdisjoint(imported)
