"""Many users on one server: its memory, its throughput, and a warm user's recall beside that of a user alone."""

import random
import re
import statistics
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx2

from model.drills.common import Result, answer, connect, percentiles, sentence, timed, timed_recall
from model.embedding import CachingEmbedder
from reverie import Draft, Reverie
from tests.support.server import Server

BASE_MB = 500
"""The process may take this and twice its cache: FAISS doubles the room of an index that grows."""

MOST_RATIO = 1.5

_TEXTS = 500
_CLIENTS = 8


def drill(
    location: str, lonely: str, seed: int, users: int = 1000, entries: int = 100, cache_mb: int = 64, recalls: int = 300
) -> Result:
    """`lonely` is a second store, for the user alone. The two are asked in turn, so noise reaches both alike."""
    chance = random.Random(seed)
    names = [f"user{number}" for number in range(users)]
    embedder = CachingEmbedder()
    for store, own in ((lonely, names[:1]), (location, names)):
        _fill(store, own, entries, embedder, random.Random(seed))
    settings = {"CAIRN_CACHE_MB": str(cache_mb)}
    with (
        Server(location, "--no-sign-in", **settings) as server,
        Server(lonely, "--no-sign-in", **settings) as other,
        connect(server.url) as crowded,
        connect(other.url) as alone,
    ):
        timed_recall(crowded, names[0], "warming up")
        figures = _load("cold recall", crowded, names, chance)
        figures |= _load("warm recall", crowded, chance.choices(names[-_CLIENTS:], k=3 * recalls), chance)
        figures |= _load("write", crowded, chance.choices(names[1:], k=recalls), chance, write=True)
        questions = [sentence(chance) for _ in range(recalls + 10)]
        pairs = [[timed_recall(client, names[0], question) for client in (alone, crowded)] for question in questions]
        single, among = zip(*pairs[10:], strict=True)
        metrics = crowded.get(f"{server.url}/metrics").text
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    bound = BASE_MB + 2 * cache_mb
    ratio = statistics.median(among) / statistics.median(single)
    peak, cache = _number("VmHWM:", status) / 1024, _number("cairn_cache_bytes", metrics) / 2**20
    figures |= percentiles("one client, user alone", single) | percentiles("one client, in the crowd", among)
    figures |= {"ratio of those medians": ratio, "users cached": _number("cairn_cache_users", metrics)}
    figures |= {"cache MB": cache, "peak resident MB": peak, "bound MB": bound}
    checks = {
        "The process went over its bound.": peak > bound,
        "The cache went over its bound.": cache > cache_mb,
        f"A warm recall is over {MOST_RATIO} times as slow in the crowd.": ratio > MOST_RATIO,
    }
    return Result({"users": users, "entries each": entries, **figures}, [fault for fault in checks if checks[fault]])


def _fill(location: str, users: list[str], entries: int, embedder: CachingEmbedder, chance: random.Random) -> None:
    texts = [f"{sentence(chance)} {sentence(chance)}" for _ in range(_TEXTS)]
    days = [datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=day) for day in range(entries)]
    with Reverie.open(location, embedder=embedder) as reverie:
        for user in users:
            for first in range(0, entries, 1000):
                reverie.memory(user).observe_many(Draft(chance.choice(texts), day) for day in days[first:][:1000])


def _load(
    name: str, client: httpx2.Client, users: list[str], chance: random.Random, *, write: bool = False
) -> dict[str, float]:
    def ask(user: str, text: str) -> float:
        if write:
            return timed(lambda: answer(client.post(f"{user}/entries", json={"text": text})))[0]
        return timed_recall(client, user, text)

    with ThreadPoolExecutor(_CLIENTS) as pool:
        elapsed, seconds = timed(lambda: list(pool.map(ask, users, [sentence(chance) for _ in users])))
    label = f"{_CLIENTS} clients, {name}"
    return {f"{label}, a second": len(users) / elapsed, **percentiles(label, seconds)}


def _number(name: str, text: str) -> float:
    return float(re.findall(rf"(?m)^{name}\s+(\S+)", text)[0])
