"""What erasing one sentence costs, against the VACUUM that no scrub can do without."""

import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter

from model.bench.reporting import Results
from reverie import Reverie

_ROUNDS = 7


def measure(results: Results, folder: Path, user: str, topic: str) -> list[tuple[str, float]]:
    """Each round erases a sentence of another entry, with the index loaded, and then vacuums the same file."""
    [file] = folder.glob(f"users/u-{user}/*.db")
    erasures, vacuums = [], []
    with Reverie.open(folder) as reverie, closing(sqlite3.connect(file, isolation_level=None)) as bare:
        memory = reverie.memory(user)
        refs = {match.entry_id: match.ref for match in memory.plan_forget(topic).matches if match.certain}
        for ref in list(refs.values())[:_ROUNDS]:
            memory.recall(topic)
            start = perf_counter()
            scrubbed = memory.forget([ref]).scrubbed
            erased = perf_counter()
            bare.execute("VACUUM")
            vacuums.append(perf_counter() - erased)
            erasures.append(erased - start if scrubbed else float("inf"))
    erasure, vacuum = 1000 * median(erasures), 1000 * median(vacuums)
    results.at_most("Pepys, erasing a sentence, times a bare VACUUM", erasure / vacuum, 3)
    return [("Erasing a sentence, scrub included, ms", erasure), ("A bare VACUUM of that file, ms", vacuum)]
