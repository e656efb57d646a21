"""Two servers on one store, under mixed clients. Each change goes to one server, and the next read to the other."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx2

from model.drills.common import Broken, Result, connect, percentiles, timed
from model.drills.diarist import Diarist
from tests.support.server import Server


def drill(location: str, seed: int, clients: int = 32, changes: int = 40) -> Result:
    """Three quarters of the clients share users, four to one; the others have a user each, and sometimes erase it."""
    sharing = clients * 3 // 4
    diarists = [Diarist(seed, n, n // 4 if n < sharing else n, alone=n >= sharing) for n in range(clients)]
    result, seconds = Result(), list[float]()
    with ExitStack() as stack, ThreadPoolExecutor(clients) as pool:
        servers = list(pool.map(lambda _: stack.enter_context(Server(location, "--no-sign-in")), range(2)))
        doors = [stack.enter_context(connect(server.url)) for server in servers]
        for door in doors:
            door.event_hooks = {"request": [_note_start], "response": [lambda reply: seconds.append(_since(reply))]}

        def work(number: int) -> None:
            try:
                _mix(diarists[number], doors, random.Random(f"{seed} door {number}"), changes)
            except (Broken, httpx2.TransportError) as broken:
                result.faults.append(f"Client {number}: {broken!r}")

        elapsed, _ = timed(lambda: list(pool.map(work, range(clients))))
        result.faults += [line for server in servers for line in server.log.splitlines() if '"level"' in line]
    result.figures = {
        "clients": clients,
        "acknowledged changes": sum(diarist.acknowledged for diarist in diarists),
        "requests": len(seconds),
        "requests a second": len(seconds) / elapsed,
        **percentiles("any request", seconds),
    }
    return result


def _mix(diarist: Diarist, doors: list[httpx2.Client], chance: random.Random, changes: int) -> None:
    for _ in range(changes):
        one, other = chance.sample(doors, 2)
        if changed := diarist.change(one):
            diarist.check_recall(other, min(changed))
        diarist.check_entries(other)
        if chance.random() < 0.2:
            diarist.browse(other)


def _note_start(request: httpx2.Request) -> None:
    request.extensions["began"] = time.perf_counter()


def _since(response: httpx2.Response) -> float:
    return time.perf_counter() - float(response.request.extensions["began"])
