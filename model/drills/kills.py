"""SIGKILL at random moments of writes, edits and forgets. Each next start is checked against what was acknowledged."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

import httpx2

from model.drills.common import Broken, Result, connect
from model.drills.diarist import MARK, Diarist
from model.drills.forking import forked_server
from reverie import Reverie
from reverie.admin.doctor import examine
from tests.support.disk import every_byte

_LONGEST_LIFE = 0.6  # seconds of work, from the round's first acknowledged change


def drill(location: str, seed: int, kills: int = 200) -> Result:
    chance = random.Random(seed)
    diarists = [Diarist(seed, number, user, alone=user > 0) for number, user in enumerate((0, 0, 1, 2))]
    folder = None if "://" in location else Path(location)
    result, done, owed = Result(), 0, 0
    try:
        for done in range(kills + 1):
            with forked_server(location) as (process, url), connect(url) as client:
                _check(diarists, client, folder)
                if done < kills:
                    _work_until_killed(diarists, client, process, chance.uniform(0, _LONGEST_LIFE))
            owed += bool(folder and any((folder / "scrub").iterdir()))
        _check_derived(location)
    except Broken as broken:
        result.faults.append(f"After kill {done}: {broken}")
    result.figures = {
        "kills": done,
        "acknowledged changes": sum(diarist.acknowledged for diarist in diarists),
        "changes cut off": sum(diarist.unanswered for diarist in diarists),
        "of those, done whole": sum(diarist.unanswered_but_done for diarist in diarists),
        "words forgotten": sum(len(diarist.forgotten) for diarist in diarists),
    } | ({"kills with a scrub owed": owed} if folder else {})
    return result


def _check(diarists: list[Diarist], client: httpx2.Client, folder: Path | None) -> None:
    for diarist in diarists:
        diarist.check_entries(client)
    on_disk = set(MARK.findall(every_byte(folder).decode("latin-1"))) if folder else set()
    if left := {mark for diarist in diarists for mark in diarist.forgotten & on_disk}:
        raise Broken(f"{sorted(left)} was forgotten, and is still on the disk.")


def _work_until_killed(diarists: list[Diarist], client: httpx2.Client, process: BaseProcess, life: float) -> None:
    def work(diarist: Diarist) -> None:
        with suppress(httpx2.TransportError):
            while True:
                diarist.change(client)

    before = sum(diarist.acknowledged for diarist in diarists)
    with ThreadPoolExecutor(len(diarists)) as pool:
        workers = [pool.submit(work, diarist) for diarist in diarists]
        try:
            while sum(diarist.acknowledged for diarist in diarists) == before and not any(w.done() for w in workers):
                time.sleep(0.005)
            time.sleep(life)
            crashed = not process.is_alive()
        finally:
            process.kill()
    for worker in workers:
        worker.result()
    if crashed:
        raise Broken("The server died before it was killed.")


def _check_derived(location: str) -> None:
    with Reverie.open(location) as reverie:
        for user in reverie.users():
            if any(repairs := examine(reverie.scope(user))):
                raise Broken(f"The doctor had to mend {user}: {repairs}.")
