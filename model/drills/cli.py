"""Run drills on stores of their own, which are made for the run and removed after it. Exits with 1 on any fault."""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from model.drills import crowd, kills, neighbours, replicas
from model.drills.common import Broken, Result, timed
from tests.support import postgres

_DRILLS = ("kills", "replicas", "crowd", "neighbours")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", nargs="*", metavar="DRILL", help=f"any of {', '.join(_DRILLS)}; all by default")
    parser.add_argument("--store", choices=("sqlite", "postgres"), help="both by default")
    for flag, default in {"seed": 1, "kills": 200, "users": 1000, "entries": 100, "cache-mb": 64}.items():
        parser.add_argument(f"--{flag}", type=int, default=default, help="%(default)s by default")
    options = parser.parse_args(arguments)
    if unknown := set(options.drills) - set(_DRILLS):
        parser.error(f"there is no drill named {min(unknown)}")
    if options.store != "sqlite" and not postgres.programs():
        parser.error("PostgreSQL is not installed; pass --store sqlite")
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CAIRN_"))]:
        del os.environ[name]  # no drill may see a real key or store
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

    faults = 0
    for store in [options.store] if options.store else ["sqlite", "postgres"]:
        with _stores(store) as new_store:
            for name in options.drills or _DRILLS:
                faults += _report(name, store, new_store, options)
    return int(faults > 0)


def _report(name: str, store: str, new_store: Callable[[], str], options: argparse.Namespace) -> int:
    print(f"{name}, on {store}, seed {options.seed}", flush=True)
    seconds, result = timed(lambda: _run(name, new_store, options))
    for figure, value in {**result.figures, "seconds": seconds}.items():
        print(f"  {figure:44}{round(value, 2):>10,g}")
    print(*(f"  FAULT {fault}" for fault in result.faults) if result.faults else ["  passed"], sep="\n", flush=True)
    return len(result.faults)


def _run(name: str, new_store: Callable[[], str], options: argparse.Namespace) -> Result:
    location, seed = new_store(), options.seed
    try:
        match name:
            case "kills":
                return kills.drill(location, seed, options.kills)
            case "replicas":
                return replicas.drill(location, seed)
            case "crowd":
                return crowd.drill(location, new_store(), seed, options.users, options.entries, options.cache_mb)
            case _:
                return neighbours.drill(location, seed)
    except Broken as broken:
        return Result(faults=[str(broken)])


@contextmanager
def _stores(kind: str) -> Iterator[Callable[[], str]]:
    if kind == "postgres":
        with postgres.Postgres() as server:
            yield server.new_database
    else:
        with tempfile.TemporaryDirectory(prefix="cairn-drill-") as scratch:
            yield lambda: tempfile.mkdtemp(dir=scratch)
